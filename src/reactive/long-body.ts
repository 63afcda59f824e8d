import { vec3 } from 'gl-matrix';
import { newTransform, type RigidTransform } from '../math/rigid-transform.js';
import { newVec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { BodyPlacer } from './body-placer.js';
import type { Body, Forecast } from './body.js';
import { sizeAlong, type Proportions } from './proportions.js';
import { BodySmoother } from './body-smoother.js';
import type { Steering } from './steering.js';
import { BodySegment } from './segment.js';
import { findSpine } from './spine.js';
import { Station } from './station.js';
import { Mark, Trail } from './trail.js';

/** In leg lengths, between the stations of the trail. */
const SPACING = 0.1;
/** The trail starts this many half-stances ahead of the first hips, so that their footholds can be foreseen. */
const LEAD = 4;

/** A body whose segments lie along the trail of its head. */
export class LongBody implements Body {
  readonly placement = newTransform();
  readonly leader = newTransform();
  readonly centre = newVec3();
  private readonly segments: BodySegment[] = [];
  private readonly legSegments: BodySegment[];
  /** The motion of `framed`, which the legs of one segment ask for in turn. */
  private readonly frame = newTransform();
  private framed: BodySegment | undefined;
  private readonly follower: BodySmoother;
  private readonly trail: Trail;
  /** How far ahead of the middle of the body the trail starts. */
  private readonly front: number;
  /** The nodes above feet that hang off something other than their legs, which need their world matrices. */
  private readonly holders: number[];

  constructor(
    private readonly build: Proportions,
    private readonly pilot: Steering,
    bearer: BodyPlacer,
    private readonly pose: Pose,
  ) {
    const { limbs, rest } = build.figure;
    const spine = findSpine(build);
    this.front = spine.reduce(
      (most, { end }) => Math.max(most, end),
      build.stance[1][2] + LEAD * build.halfStance,
    );
    for (const vertebra of spine)
      this.segments.push(new BodySegment(vertebra, this.segments[vertebra.parent], this.front, build.figure));
    const byNode = new Map(spine.map(({ node }, index) => [node, this.segments[index]]));
    this.legSegments = limbs.map(({ solver }) => byNode.get(solver.carrier) ?? this.segments[0]);
    this.holders = [...new Set(limbs.flatMap(({ solver }) => rest.path(-1, solver.footHolder)))];

    // The head walks in from behind the tail, which leaves a trail to stand on.
    const { now } = pilot;
    const station = new Station();
    const spacing = SPACING * build.legLength;
    const behind = spacing - build.body[0][2] + 0.1 * sizeAlong(build.body, 2);
    now.roller.roll({ angle: 0, distance: -behind });
    bearer.place(now, station);
    this.trail = new Trail(behind + this.front, spacing, station);
    const count = Math.ceil((behind + this.front) / spacing);
    for (let index = 0; index < count; index++) {
      now.roller.roll({ angle: 0, distance: (behind + this.front) / count });
      bearer.place(now, station);
      this.trail.extend(station);
    }
    this.follower = new BodySmoother(pilot, bearer);
  }

  frameOf(leg: number): RigidTransform {
    const segment = this.legSegments[leg];
    if (segment !== this.framed) segment.locate(this.frame);
    this.framed = segment;
    return this.frame;
  }

  carrierOf(leg: number): RigidTransform {
    return this.frameOf(leg);
  }

  step(): void {
    const { segments, centre, trail, placement } = this;
    trail.extend(this.follower.step());
    this.framed = undefined;
    centre[0] = centre[1] = centre[2] = 0;
    for (let index = 0; index < segments.length; index++) {
      segments[index].aim(trail, pivot);
      if (index === 0) segments[0].locate(placement);
      else segments[index].bend(this.pose, placement);
      for (let axis = 0; axis < 3; axis++) centre[axis] += pivot[axis] / segments.length;
    }
    this.legSegments[0].locate(this.leader);
    if (this.holders.length > 0) this.pose.updateWorld(this.holders);
  }

  foresee(leg: number, out: Forecast): void {
    const { seconds } = out;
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
    vec3.transformQuat(pivot, pivot, mark.rotation);
    for (let lane = 0; lane < 4; lane++) out.rotation[lane] = mark.rotation[lane];
    for (let axis = 0; axis < 3; axis++) out.translation[axis] = mark.position[axis] - pivot[axis];
  }
}

const mark = new Mark();
const pivot = newVec3();
