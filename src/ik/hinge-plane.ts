import { vec3 } from 'gl-matrix';
import { clamp, newVec3, TAU, type Vec3 } from '../math/core.js';
import { angleAbout, between, cross, unit } from '../math/vector.js';
import { bendCosine, hockShare, isStraight, MAX_STRETCH } from './bend.js';
import type { LegLayout } from './leg-solver.js';
import { Angle } from './angle.js';
import type { JointAxis } from '../rig/rest-pose.js';
import type { JointChain } from './joint-chain.js';

/** Radians: the bends between which a knee or hock is kept, clear of snapping straight and of folding shut. */
const LEAST_BEND = 0.1;
const MOST_BEND = 2.8;
/** A leg with a lift joint stands at no more than this share of its length, so that its knee shows. */
const LIFTED_STRETCH = 0.95;
/** The share of a change in span that a lift joint takes from the knee. */
const LIFT_SHARE = 0.6;

/** The hinges of a leg that share an axis: hip, knee and perhaps hock. Solved in closed form in their plane. */
export class HingePlane {
  readonly normal: Vec3;
  readonly hip: Vec3;
  readonly length: number;
  /** How much further from the hip the last target was than the leg could stretch. */
  overreach = -0;
  private readonly along: Vec3;
  private readonly across: Vec3;
  /** Per hinge: the bone after it as (along, across), the sense of its axis, and the way it bends. */
  private readonly bones: Vec3[];
  private readonly senses: number[];
  private readonly bends: number[];
  private readonly restSpan: number;
  private readonly restLowerSpan: number;
  private readonly hockShare: number;
  /** What `fold` is to span. */
  private span = -0;

  /** `hinges` and `lift` index the chain's screws, whose limits are narrowed so that no knee turns inside out. */
  constructor(
    private readonly chain: JointChain,
    readonly hinges: number[],
    private readonly lift: number,
    tip: Vec3,
    layout: LegLayout,
  ) {
    const screws = hinges.map((index) => chain.screws[index]);
    this.normal = screws[0].axis;
    this.hip = screws[0].pivot;
    this.across = unit(cross(this.normal, between(this.hip, tip)));
    this.along = cross(this.across, this.normal);
    this.senses = screws.map((screw) => Math.sign(vec3.dot(screw.axis, this.normal)));
    this.bones = screws.map((screw, index) =>
      this.flatten(between(screw.pivot, screws[index + 1]?.pivot ?? tip), newVec3()),
    );
    const lengths = this.bones.map((bone) => vec3.length(bone));
    this.length = lengths.reduce((sum, bone) => sum + bone, 0);
    this.restSpan = vec3.dot(between(this.hip, tip), this.along);
    const lower = this.flatten(between((screws[1] ?? screws[0]).pivot, tip), newVec3());
    this.restLowerSpan = vec3.length(lower);
    this.hockShare = hockShare(this.length, this.restSpan, this.length - lengths[0], this.restLowerSpan);
    const least =
      screws.length === 2
        ? Math.acos(bendCosine(lengths[0], lengths[1], MAX_STRETCH * this.length))
        : LEAST_BEND;
    this.bends = screws.map((screw, index) => (index > 0 ? this.confine(screw, index, least, layout) : 0));
    // With a hock, the knee is solved against the line from knee to tip, which may lie on its other side.
    const lowerBend = bendBetween(this.bones[0], lower);
    if (screws.length > 2 && !isStraight(lowerBend)) this.bends[1] = Math.sign(lowerBend);
  }

  /** Sets the lift joint for a target in the hip's rest space. It comes first, since it may carry the hip. */
  setLift(target: Vec3): void {
    const { axis } = this.chain.screws[this.lift];
    const hasKnee = this.hinges.length > 1;
    const preferred = hasKnee ? Math.min(this.restSpan, LIFTED_STRETCH * this.length) : this.restSpan;
    const span = vec3.length(this.flatten(vec3.subtract(goal, target, this.hip), goal));
    const wanted = this.restSpan - preferred + (hasKnee ? LIFT_SHARE : 1) * (span - this.restSpan);
    this.chain.values[this.lift] = wanted / vec3.dot(axis, this.along);
    this.chain.limit(this.lift);
  }

  /** Sets the hinges for a target from which every joint above the hip has been undone. */
  solve(target: Vec3): void {
    const count = this.hinges.length;
    this.flatten(vec3.subtract(goal, target, this.hip), goal);
    const span = Math.sqrt(goal[0] ** 2 + goal[1] ** 2);
    vec3.zero(lower);
    for (let hinge = count - 1; hinge >= 0; hinge--) {
      this.liftedBone(hinge);
      this.span = hinge === 0 ? span : this.restLowerSpan + this.hockShare * (span - this.restSpan);
      if (hinge < count - 1 && hinge < 2) this.fold(hinge + 1);
      vec3.add(lower, lower, upper);
    }
    this.overreach = Math.max(0, span - Math.sqrt(lower[0] ** 2 + lower[1] ** 2));
    angle.between(OUT_OF_PLANE, lower, goal);
    this.turn(0);
  }

  /** Turns `lower` at its hinge so that, with `upper`, it spans `span`. */
  private fold(hinge: number): void {
    const upperSquare = upper[0] ** 2 + upper[1] ** 2;
    const lowerSquare = lower[0] ** 2 + lower[1] ** 2;
    const surplus = Math.max(0, this.span) ** 2 - upperSquare - lowerSquare;
    const bend = Math.acos(Math.max(-1, Math.min(1, surplus / (2 * Math.sqrt(upperSquare * lowerSquare)))));
    angle.radians = this.bends[hinge] * bend - angle.between(OUT_OF_PLANE, upper, lower).radians;
    this.turn(hinge);
    const cosine = Math.cos(angle.radians);
    const sine = Math.sin(angle.radians);
    const along = lower[0];
    lower[0] = along * cosine - lower[1] * sine;
    lower[1] = along * sine + lower[1] * cosine;
  }

  /** Turns a hinge by `angle`, which is left as what its limits allowed. */
  private turn(hinge: number): void {
    const { chain } = this;
    const index = this.hinges[hinge];
    chain.values[index] = this.senses[hinge] * (angle.radians - TAU * Math.round(angle.radians / TAU));
    chain.limit(index);
    angle.radians = this.senses[hinge] * chain.values[index];
  }

  /** Leaves in `upper` the bone after `hinge`, lengthened by the lift joint if that lies on it. */
  private liftedBone(hinge: number): void {
    const { lift, hinges, chain } = this;
    vec3.copy(upper, this.bones[hinge]);
    if (lift < hinges[hinge] || (hinge + 1 < hinges.length && lift > hinges[hinge + 1])) return;
    vec3.scaleAndAdd(upper, upper, this.flatten(chain.screws[lift].axis, slide), chain.values[lift]);
  }

  private flatten(offset: Vec3, out: Vec3): Vec3 {
    const { along, across } = this;
    const ahead = offset[0] * along[0] + offset[1] * along[1] + offset[2] * along[2];
    out[1] = offset[0] * across[0] + offset[1] * across[1] + offset[2] * across[2];
    out[0] = ahead;
    out[2] = 0;
    return out;
  }

  /** Chooses the way a hinge bends, 1 or -1 about the normal, and narrows its limits to that side. */
  private confine(screw: JointAxis, hinge: number, least: number, layout: LegLayout): number {
    const sense = this.senses[hinge];
    const atRest = sense * bendBetween(this.bones[hinge - 1], this.bones[hinge]);
    const room = (way: number): number => way * (atRest + (way > 0 ? screw.max : screw.min));
    let way = Math.sign(atRest);
    if (isStraight(atRest, layout)) {
      // A knee that points along `across` bends negatively; a hock zigzags against it.
      way = sense * (vec3.dot(layout.knee, this.across) > 0 ? -1 : 1) * (hinge % 2 ? 1 : -1);
      if (layout.insists ? room(way) < 2 * least : room(-way) > 1.25 * room(way)) way = -way;
    }
    const ends = [way * least - atRest, way * MOST_BEND - atRest].map((end) =>
      clamp(end, screw.min, screw.max),
    );
    screw.min = Math.min(ends[0], ends[1]);
    screw.max = Math.max(ends[0], ends[1]);
    return way * sense;
  }
}

const OUT_OF_PLANE = newVec3(0, 0, 1);

function bendBetween(from: Vec3, to: Vec3): number {
  return angleAbout(OUT_OF_PLANE, from, to);
}

const angle = new Angle();
const goal = newVec3();
const upper = newVec3();
const lower = newVec3();
const slide = newVec3();
