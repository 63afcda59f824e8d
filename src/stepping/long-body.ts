import { Gimbal } from '../ik/gimbal.js';
import { HingeAnkle } from '../ik/hinge-ankle.js';
import {
  between,
  compose,
  movePoint,
  newMotion,
  relativeTo,
  rotation,
  vector,
  type Motion,
} from '../ik/motion.js';
import { invert, multiply, normalize, rotate } from '../ik/turns.js';
import type { Pose } from '../rig/pose.js';
import { Station, type Bearer } from './bearer.js';
import { Follower, type Body } from './body.js';
import { sizeOf, type Build } from './build.js';
import type { Pilot } from './pilot.js';
import { findSpine, type Vertebra } from './spine.js';
import { Mark, Trail } from './trail.js';

/** In leg lengths, between the stations of the trail. */
const SPACING = 0.1;
/** The trail starts this many half-stances ahead of the first hips, so that their footholds can be foreseen. */
const LEAD = 4;

interface Segment extends Vertebra {
  motion: Motion;
  /** Absent on a rig whose nodes turn freely. */
  hinges?: HingeAnkle;
  gimbal?: Gimbal;
  /** How much further back along the trail its end lies than at rest, since chords are shorter than arcs. */
  slip: number;
}

/** A body whose segments lie along the trail of its head. */
export class LongBody implements Body {
  readonly placement: Motion;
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
    this.segments = findSpine(build).map(({ node, parent, pivot, offset, start, end }) => {
      const hinges = rig.joints.length > 0 ? new HingeAnkle(rest.screws(node)) : undefined;
      const gimbal = hinges && Gimbal.of(hinges);
      return {
        node,
        parent,
        pivot: vector(pivot),
        offset: vector(offset),
        start,
        end,
        hinges,
        gimbal,
        motion: newMotion(),
        slip: -0,
      };
    });
    const byNode = new Map(this.segments.map((segment) => [segment.node, segment]));
    this.legSegments = limbs.map(({ solver }) => byNode.get(solver.carrier) ?? this.segments[0]);
    this.frames = this.carriers = this.legSegments.map(({ motion }) => motion);
    this.leader = this.frames[0];
    this.placement = this.segments[0].motion;
    this.holders = [...new Set(limbs.flatMap(({ solver }) => rest.path(-1, solver.footHolder)))];
    this.front = this.segments.reduce(
      (most, { end }) => Math.max(most, end),
      build.stance[1][2] + LEAD * build.halfStance,
    );

    // The head walks in from behind the tail, which leaves a trail to stand on.
    const { now } = pilot;
    const station = new Station();
    const spacing = SPACING * build.legLength;
    const behind = spacing - build.body[0][2] + 0.1 * sizeOf(build.body, 2);
    now.roller.roll({ angle: 0, distance: -behind });
    bearer.place(now, station);
    this.trail = new Trail(behind + this.front, spacing, station);
    const count = Math.ceil((behind + this.front) / spacing);
    for (let index = 0; index < count; index++) {
      now.roller.roll({ angle: 0, distance: (behind + this.front) / count });
      bearer.place(now, station);
      this.trail.extend(station);
    }
    this.follower = new Follower(pilot, bearer);
  }

  step(): void {
    const { segments, centre } = this;
    this.trail.extend(this.follower.step());
    centre[0] = centre[1] = centre[2] = 0;
    for (let index = 0; index < segments.length; index++) {
      this.aim(segments[index]);
      if (index > 0) this.bend(segments[index]);
      for (let axis = 0; axis < 3; axis++) centre[axis] += pivot[axis] / segments.length;
    }
    if (this.holders.length > 0) this.pose.updateWorld(this.holders);
  }

  foresee(leg: number, seconds: number, out: Motion): void {
    const { pilot } = this;
    const { middle, homes, figure } = this.build;
    const { forward } = figure;
    const along = (homes[leg][0] - middle[0]) * forward[0] + (homes[leg][2] - middle[2]) * forward[2];
    // The trail is laid by the follower, which has yet to make up its lag on the pilot.
    const lag = Math.min(seconds, this.follower.lag);
    const easing = pilot.response * (1 - Math.exp((lag - seconds) / pilot.response));
    const travel = pilot.now.onward * (lag + easing) + pilot.speed * (seconds - lag - easing);
    mark.behind = this.front - along + this.legSegments[leg].slip - travel;
    this.trail.locate(mark);
    // Beyond the head, the way is taken to run straight on.
    for (let axis = 0; axis < 3; axis++)
      pivot[axis] = middle[axis] + forward[axis] * (along + Math.min(0, mark.behind));
    rotate(mark.rotation, pivot, pivot);
    for (let lane = 0; lane < 4; lane++) out.rotation[lane] = mark.rotation[lane];
    for (let axis = 0; axis < 3; axis++) out.shift[axis] = mark.position[axis] - pivot[axis];
  }

  /** Points a segment from where its parent leaves its pivot, which stays in `pivot`, to its end's place on the trail. */
  private aim(segment: Segment): void {
    const { motion, start, end, offset } = segment;
    const parent = segment.parent < 0 ? undefined : this.segments[segment.parent];
    if (!parent) {
      mark.behind = this.front - start;
      this.trail.locate(mark);
    }
    const origin = parent ? parent.motion.shift : mark.position;
    rotate(parent ? parent.motion.rotation : mark.rotation, parent ? segment.pivot : offset, pivot);
    for (let axis = 0; axis < 3; axis++) pivot[axis] += origin[axis];
    const slip = parent ? parent.slip : 0;
    mark.behind = this.front - end + slip;
    this.trail.locate(mark);
    rotate(mark.rotation, offset, chord);
    rotate(mark.rotation, this.build.figure.forward, tangent);
    const length = Math.abs(end - start);
    const way = end > start ? 1 : -1;
    for (let axis = 0; axis < 3; axis++)
      chord[axis] = way * (chord[axis] + mark.position[axis] - pivot[axis]);
    const span = Math.sqrt(chord[0] * chord[0] + chord[1] * chord[1] + chord[2] * chord[2]);
    segment.slip = slip + way * Math.min(span - length, length / 2);
    // The shortest arc from the tangent to the chord.
    turn[0] = tangent[1] * chord[2] - tangent[2] * chord[1];
    turn[1] = tangent[2] * chord[0] - tangent[0] * chord[2];
    turn[2] = tangent[0] * chord[1] - tangent[1] * chord[0];
    turn[3] = span + tangent[0] * chord[0] + tangent[1] * chord[1] + tangent[2] * chord[2] + 1e-12 * length;
    rotate(normalize(multiply(turn, mark.rotation, motion.rotation)), segment.pivot, chord);
    for (let axis = 0; axis < 3; axis++) motion.shift[axis] = pivot[axis] - chord[axis];
  }

  /** Poses a segment as it was aimed, and corrects its motion if its joints fall short. */
  private bend(segment: Segment): void {
    const { motion, hinges, gimbal, node, parent } = segment;
    const above = parent < 0 ? this.placement : this.segments[parent].motion;
    multiply(invert(above.rotation, turn), motion.rotation, turn);
    if (hinges) {
      if (!gimbal?.turn(turn)) {
        hinges.turn(turn);
        compose(above, hinges.place(), motion);
      }
      return hinges.write(this.pose);
    }
    const { rest } = this.build.figure;
    rest.turn(this.pose, node, turn);
    if (parent >= 0) return;
    movePoint(relativeTo(above, motion, local), segment.pivot, chord);
    rest.shift(this.pose, node, between(segment.pivot, chord, chord));
  }
}

const mark = new Mark();
const local = newMotion();
const pivot = vector();
const chord = vector();
const tangent = vector();
const turn = rotation();
