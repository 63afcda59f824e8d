import { vec3 } from 'gl-matrix';
import { clamp, newVec3, wrapRadians, type Vec3 } from '../math/core.js';
import { between, cross, unit } from '../math/vector.js';
import { bendCosine, hockFraction, isStraight, maxStretchOf, ROUNDING_BEND } from './bend.js';
import type { HingeRoles } from './hinge-roles.js';
import type { JointChain } from './joint-chain.js';
import type { LegLayout } from './leg-solver.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Radians: the bends between which a knee or hock is kept, clear of snapping straight and of folding shut. */
const LEAST_BEND = 0.1;
const MOST_BEND = 2.8;
/** A leg with a lift joint stands at no more than this fraction of its length, so that its knee shows. */
const LIFTED_STRETCH = 0.95;
/** The fraction of a change in span that a lift joint takes from the knee. */
const LIFT_FRACTION = 0.6;

/**
 * The hinges of a leg that share an axis: hip, knee and perhaps hock, solved in closed form. Vectors in their
 * plane have x along the line from the hip to the end effector, y across it, and a z of 0.
 */
export class HingePlane {
  readonly normal: Vec3;
  readonly length: number;
  /** Where the knee points at the start. */
  readonly kneeDirection: Vec3;
  /** How much further from the hip the last target was than the leg could stretch. */
  overreach = 0;
  private readonly hip: Vec3;
  private readonly along: Vec3;
  private readonly across: Vec3;
  /** Per hinge: the bone after it, the sign of its axis, and the side to which it bends, both about the normal. */
  private readonly bones: Vec3[];
  private readonly signs: number[];
  private readonly sides: number[];
  private readonly startSpan: number;
  private readonly startLowerSpan: number;
  private readonly hockFraction: number;

  /**
   * Narrows the limits of the chain's joints so that no knee turns inside out. `atRest` is given when the chain
   * is in an animated pose, which then stays within the limits and keeps the sides to which it bends.
   */
  constructor(
    private readonly chain: JointChain,
    private readonly roles: HingeRoles,
    effector: Vec3,
    layout: LegLayout,
    private readonly atRest?: HingePlane,
  ) {
    const joints = roles.hinges.map((index) => chain.joints[index]);
    this.normal = joints[0].axis;
    this.hip = joints[0].pivot;
    this.across = unit(cross(this.normal, between(this.hip, effector)));
    this.along = cross(this.across, this.normal);
    this.signs = joints.map(({ axis }) => Math.sign(vec3.dot(axis, this.normal)));
    this.bones = joints.map(({ pivot }, hinge) =>
      this.project(newVec3(), between(pivot, joints[hinge + 1]?.pivot ?? effector)),
    );
    const toEffector = joints.map(({ pivot }) => this.project(newVec3(), between(pivot, effector)));
    const lengths = this.bones.map((bone) => vec3.length(bone));
    this.length = lengths.reduce((sum, bone) => sum + bone, 0);
    this.startSpan = toEffector[0][0];
    this.startLowerSpan = vec3.length(toEffector[1] ?? toEffector[0]);
    this.hockFraction = hockFraction(
      this.length,
      this.startSpan,
      this.length - lengths[0],
      this.startLowerSpan,
    );
    const least =
      joints.length === 2
        ? Math.acos(bendCosine(lengths[0], lengths[1], maxStretchOf(layout) * this.length))
        : LEAST_BEND;
    this.sides = joints.map((joint, hinge) => {
      if (hinge === 0) return 0;
      const side = this.narrowLimits(joint, hinge, least, layout);
      // A joint is solved against the line from it to the end effector, which with a hock may be on its other side.
      const bend = angleBetween(this.bones[hinge - 1], toEffector[hinge]);
      const isClear = atRest
        ? Math.abs(bend) > ROUNDING_BEND
        : hinge === 1 && joints.length > 2 && !isStraight(bend);
      return isClear ? Math.sign(bend) : side;
    });
    this.kneeDirection = vec3.scale(newVec3(), this.across, -(this.sides[1] ?? 0));
  }

  /** Sets the lift joint for a target. It comes first, since it may carry the hip. */
  solveLift(target: Vec3): void {
    const { chain, roles, startSpan } = this;
    const hasKnee = roles.hinges.length > 1;
    const excess = hasKnee && !this.atRest ? Math.max(0, startSpan - LIFTED_STRETCH * this.length) : 0;
    const span = vec3.length(this.project(goal, vec3.subtract(goal, target, this.hip)));
    const wanted = excess + (hasKnee ? LIFT_FRACTION : 1) * (span - startSpan);
    chain.set(roles.lift, wanted / vec3.dot(chain.joints[roles.lift].axis, this.along) || 0);
  }

  /** Sets the hinges, from the foot up, for a target from which every joint above the hip has been undone. */
  solve(target: Vec3): void {
    const count = this.bones.length;
    const span = vec3.length(this.project(goal, vec3.subtract(goal, target, this.hip)));
    const lowerSpan = this.startLowerSpan + this.hockFraction * (span - this.startSpan);
    vec3.zero(lower);
    for (let hinge = count - 1; hinge >= 0; hinge--) {
      this.liftedBone(upper, hinge);
      if (hinge < count - 1 && hinge < 2) this.fold(hinge + 1, hinge === 0 ? span : lowerSpan);
      vec3.add(lower, lower, upper);
    }
    this.overreach = Math.max(0, span - vec3.length(lower));
    this.rotate(0, angleBetween(lower, goal));
  }

  /** Rotates `lower` at its hinge so that, with `upper`, it spans `span`. */
  private fold(hinge: number, span: number): void {
    const bend = Math.acos(bendCosine(vec3.length(upper), vec3.length(lower), Math.max(0, span)));
    const angle = this.rotate(hinge, this.sides[hinge] * bend - angleBetween(upper, lower));
    const cosine = Math.cos(angle);
    const sine = Math.sin(angle);
    vec3.set(lower, lower[0] * cosine - lower[1] * sine, lower[0] * sine + lower[1] * cosine, 0);
  }

  /** Sets a hinge to an angle about the normal, and returns what its limits allowed. */
  private rotate(hinge: number, angle: number): number {
    const sign = this.signs[hinge];
    return sign * this.chain.set(this.roles.hinges[hinge], sign * wrapRadians(angle));
  }

  /** The bone after `hinge`, lengthened by the lift joint if that lies on it. */
  private liftedBone(out: Vec3, hinge: number): Vec3 {
    const { lift, hinges } = this.roles;
    const { joints, values } = this.chain;
    if (lift < hinges[hinge] || (hinge + 1 < hinges.length && lift > hinges[hinge + 1]))
      return vec3.copy(out, this.bones[hinge]);
    return vec3.scaleAndAdd(out, this.bones[hinge], this.project(out, joints[lift].axis), values[lift]);
  }

  private project(out: Vec3, offset: Vec3): Vec3 {
    return vec3.set(out, vec3.dot(offset, this.along), vec3.dot(offset, this.across), 0);
  }

  /** Chooses the side to which a hinge bends, 1 or -1 about the normal, and narrows its limits to that side. */
  private narrowLimits(joint: JointAxis, hinge: number, least: number, layout: LegLayout): number {
    const sign = this.signs[hinge];
    const bend = sign * angleBetween(this.bones[hinge - 1], this.bones[hinge]);
    const room = (side: number): number => side * (bend + (side > 0 ? joint.max : joint.min));
    let side = Math.sign(bend);
    if (this.atRest) {
      if (Math.abs(bend) <= ROUNDING_BEND) side = sign * this.atRest.sides[hinge];
    } else if (isStraight(bend, layout)) {
      // A knee that points along `across` bends negatively, and a hock the other way.
      side = sign * (vec3.dot(layout.poleVector, this.across) > 0 ? -1 : 1) * (hinge % 2 ? 1 : -1);
      if (layout.forcePole ? room(side) < 2 * least : room(-side) > 1.25 * room(side)) side = -side;
    }
    const ends = [least, Math.max(MOST_BEND, side * bend)].map((end) =>
      clamp(side * end - bend, joint.min, joint.max),
    );
    if (this.atRest) ends.push(0);
    joint.min = Math.min(...ends);
    joint.max = Math.max(...ends);
    return side * sign;
  }
}

/** Radians from one vector of the plane to another. */
function angleBetween(from: Vec3, to: Vec3): number {
  return Math.atan2(from[0] * to[1] - from[1] * to[0], from[0] * to[0] + from[1] * to[1]);
}

const goal = newVec3();
const upper = newVec3();
const lower = newVec3();
