import { quat, vec3 } from 'gl-matrix';
import { pin, type RigidTransform } from '../math/rigid-transform.js';
import { newVec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { BodyPlacer } from './body-placer.js';
import type { Body } from './body.js';
import { sizeAlong } from '../terrain/walker-size.js';
import type { Proportions } from './proportions.js';
import { BodySmoother } from './body-smoother.js';
import type { Steering } from './steering.js';
import { BodySegment } from './segment.js';
import { findSpine } from './spine.js';
import { Transform } from './transform.js';
import { Trail } from './trail.js';

/** In leg lengths, between the samples of the trail. */
const SPACING = 0.1;
/** The trail starts this many half-stances ahead of the first hips, so that their footholds can be predicted. */
const LEAD = 4;

/** A body whose segments lie along the trail of its head. */
export class LongBody implements Body {
  readonly placement: RigidTransform;
  readonly leader: RigidTransform;
  readonly centre = newVec3();
  private readonly segments: BodySegment[] = [];
  private readonly legSegments: BodySegment[];
  private readonly smoother: BodySmoother;
  private readonly trail: Trail;
  /** How far ahead of the middle of the body the trail starts. */
  private readonly front: number;
  /** The nodes above feet that hang off something other than their legs, which need their world matrices. */
  private readonly holders: number[];

  constructor(
    private readonly proportions: Proportions,
    private readonly steering: Steering,
    placer: BodyPlacer,
    private readonly pose: Pose,
  ) {
    const { limbs, rest, forward } = proportions.controlRig;
    const spine = findSpine(proportions);
    this.front = spine.reduce(
      (most, { end }) => Math.max(most, end),
      proportions.stance[1][2] + LEAD * proportions.halfStance,
    );
    for (const vertebra of spine)
      this.segments.push(new BodySegment(vertebra, this.segments[vertebra.parent], rest, forward));
    const byNode = new Map(spine.map(({ node }, index) => [node, this.segments[index]]));
    this.legSegments = limbs.map(({ solver }) => byNode.get(solver.parentNode) ?? this.segments[0]);
    this.placement = this.segments[0].transform;
    this.leader = this.legSegments[0].transform;
    this.holders = [...new Set(limbs.flatMap(({ solver }) => rest.path(-1, solver.footParent)))];

    // The head walks in from behind the tail, which leaves a trail to stand on.
    const { now } = steering;
    const transform = new Transform();
    const spacing = SPACING * proportions.legLength;
    const behind = spacing - proportions.body[0][2] + 0.1 * sizeAlong(proportions.body, 2);
    now.sphere.roll(0, -behind);
    placer.place(transform, now);
    this.trail = new Trail(behind + this.front, spacing, transform);
    const count = Math.ceil((behind + this.front) / spacing);
    for (let index = 0; index < count; index++) {
      now.sphere.roll(0, (behind + this.front) / count);
      placer.place(transform, now);
      this.trail.extend(transform);
    }
    this.smoother = new BodySmoother(steering, placer);
  }

  frameOf(leg: number): RigidTransform {
    return this.legSegments[leg].transform;
  }

  parentOf(leg: number): RigidTransform {
    return this.frameOf(leg);
  }

  step(): void {
    const { segments, centre, trail, placement } = this;
    trail.extend(this.smoother.step());
    vec3.zero(centre);
    for (const segment of segments) {
      segment.aim(trail, this.front);
      if (segment !== segments[0]) segment.write(this.pose, placement);
      vec3.scaleAndAdd(centre, centre, segment.pivot, 1 / segments.length);
    }
    if (this.holders.length > 0) this.pose.updateWorld(this.holders);
  }

  predict(out: RigidTransform, leg: number, seconds: number): void {
    const { steering } = this;
    const { middle, homes, controlRig } = this.proportions;
    const { forward } = controlRig;
    const along = (homes[leg][0] - middle[0]) * forward[0] + (homes[leg][2] - middle[2]) * forward[2];
    // The trail is laid by the smoother, which has yet to make up its lag on the steering.
    const lag = Math.min(seconds, this.smoother.lag);
    const easing = steering.response * (1 - Math.exp((lag - seconds) / steering.response));
    const travel = steering.now.onward * (lag + easing) + steering.speed * (seconds - lag - easing);
    const behind = this.front - along + this.legSegments[leg].slip - travel;
    quat.copy(out.rotation, this.trail.sample(sample, behind).rotation);
    // Beyond the head, the trail is taken to run straight on.
    pin(out, vec3.scaleAndAdd(point, middle, forward, along + Math.min(0, behind)), sample.position);
  }
}

const sample = new Transform();
const point = newVec3();
