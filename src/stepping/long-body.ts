import { quat, vec3 } from 'gl-matrix';
import { HingeAnkle } from '../ik/hinge-ankle.js';
import {
  between,
  compose,
  dot,
  movePoint,
  newMotion,
  pin,
  relativeTo,
  rotation,
  shortestArc,
  vector,
  type Motion,
} from '../ik/motion.js';
import { clamp, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { Station, type Bearer } from './bearer.js';
import { Follower, type Body } from './body.js';
import { sizeOf, type Build } from './build.js';
import type { Pilot } from './pilot.js';
import { findSpine, type Vertebra } from './spine.js';
import { Trail } from './trail.js';

/** In leg lengths, between the stations of the trail. */
const SPACING = 0.1;
/** The trail starts this many half-stances ahead of the first hips, so that their footholds can be foreseen. */
const LEAD = 4;

interface Segment extends Vertebra {
  motion: Motion;
  /** Absent on a rig whose nodes turn freely. */
  hinges?: HingeAnkle;
  /** How much further back along the trail its end lies than at rest, since chords are shorter than arcs. */
  slip: number;
}

/** A body whose segments lie along the trail of its head. */
export class LongBody implements Body {
  readonly placement = newMotion();
  readonly leader: Motion;
  readonly frames: Motion[];
  readonly carriers: Motion[];
  readonly centre = vector();
  private readonly segments: Segment[];
  private readonly legSegments: Segment[];
  private readonly follower: Follower;
  private readonly trail: Trail;
  /** How far ahead of the middle of the body the trail starts. */
  private readonly front: number;
  /** The nodes above feet that hang off something other than their legs, which need their world matrices. */
  private readonly holders: number[];

  constructor(
    private readonly build: Build,
    private readonly pilot: Pilot,
    bearer: Bearer,
    private readonly pose: Pose,
  ) {
    const { limbs, rest, rig } = build.figure;
    this.segments = findSpine(build).map((vertebra) => ({
      ...vertebra,
      motion: newMotion(),
      hinges: rig.joints.length > 0 ? new HingeAnkle(rest.screws(vertebra.node)) : undefined,
      slip: -0,
    }));
    const byNode = new Map(this.segments.map((segment) => [segment.node, segment]));
    this.legSegments = limbs.map(({ solver }) => byNode.get(solver.carrier) ?? this.segments[0]);
    this.frames = this.carriers = this.legSegments.map(({ motion }) => motion);
    this.leader = this.frames[0];
    this.holders = [...new Set(limbs.flatMap(({ solver }) => rest.path(-1, solver.footHolder)))];
    this.front = this.segments.reduce(
      (most, { end }) => Math.max(most, end),
      build.stance[1][2] + LEAD * build.halfStance,
    );

    // The head walks in from behind the tail, which leaves a trail to stand on.
    const { now } = pilot;
    const spacing = SPACING * build.legLength;
    const behind = spacing - build.body[0][2] + 0.1 * sizeOf(build.body, 2);
    now.roller.roll(Math.PI, behind);
    bearer.place(now, station);
    this.trail = new Trail(behind + this.front, spacing, station);
    const count = Math.ceil((behind + this.front) / spacing);
    for (let index = 0; index < count; index++) {
      now.roller.roll(0, (behind + this.front) / count);
      bearer.place(now, station);
      this.trail.extend(station);
    }
    this.follower = new Follower(pilot, bearer);
  }

  step(): void {
    const { segments, centre } = this;
    this.trail.extend(this.follower.step());
    vec3.zero(centre);
    for (let index = 0; index < segments.length; index++) {
      const segment = segments[index];
      this.lay(segment, index === 0);
      vec3.scaleAndAdd(centre, centre, movePoint(segment.motion, segment.pivot, pivot), 1 / segments.length);
    }
    this.pose.updateWorld(this.holders);
  }

  foresee(leg: number, seconds: number, out: Motion): void {
    const { pilot, build } = this;
    const along = dot(between(build.middle, build.homes[leg], pivot), build.figure.forward);
    const { speed } = pilot.now;
    const travel =
      pilot.speed * seconds +
      (speed - pilot.speed) * pilot.response * (1 - Math.exp(-seconds / pilot.response));
    const behind = this.front - along + this.legSegments[leg].slip - travel;
    this.trail.sample(behind, station);
    quat.copy(out.rotation, station.rotation);
    // Beyond the head, the way is taken to run straight on.
    vec3.scaleAndAdd(pivot, build.middle, build.figure.forward, along + Math.min(0, behind));
    pin(out, pivot, station.position);
  }

  /** Points a segment from where its parent leaves its pivot to where its end belongs on the trail. */
  private lay(segment: Segment, isRoot: boolean): void {
    const { motion, start, end, hinges, node } = segment;
    const parent: Segment | undefined = this.segments[segment.parent];
    const slip = parent?.slip ?? 0;
    if (parent) movePoint(parent.motion, segment.pivot, pivot);
    else this.onTrail(segment, this.front - start, pivot);
    this.onTrail(segment, this.front - end + slip, aim);
    between(pivot, aim, aim);
    const length = end - start;
    segment.slip =
      slip +
      clamp(vec3.length(aim) * Math.sign(length) - length, -Math.abs(length) / 2, Math.abs(length) / 2);
    vec3.transformQuat(direction, vec3.scale(direction, this.build.figure.forward, length), station.rotation);
    quat.multiply(motion.rotation, shortestArc(direction, aim, turn), station.rotation);
    if (isRoot) {
      pin(motion, segment.pivot, pivot);
      quat.copy(this.placement.rotation, motion.rotation);
      vec3.copy(this.placement.shift, motion.shift);
      return;
    }
    const above = parent?.motion ?? this.placement;
    quat.multiply(turn, quat.conjugate(turn, above.rotation), motion.rotation);
    if (hinges) {
      hinges.turn(turn);
      compose(above, hinges.place(), motion);
      for (let index = 0; index < hinges.screws.length; index++) {
        this.pose.jointValues[hinges.screws[index].joint] = hinges.screws[index].rest + hinges.values[index];
      }
      return;
    }
    const { rest } = this.build.figure;
    pin(motion, segment.pivot, pivot);
    rest.turn(this.pose, node, turn);
    if (parent) return;
    movePoint(relativeTo(above, motion, local), segment.pivot, aim);
    rest.shift(this.pose, node, between(segment.pivot, aim, aim));
  }

  /** Where the trail puts a point as high and as far aside as the segment's pivot. It leaves `station` there. */
  private onTrail({ offset }: Segment, behind: number, out: Vec3): void {
    this.trail.sample(behind, station);
    vec3.add(out, station.position, vec3.transformQuat(out, offset, station.rotation));
  }
}

const station = new Station();
const local = newMotion();
const pivot = vector();
const aim = vector();
const direction = vector();
const turn = rotation();
