import { quat, vec3 } from 'gl-matrix';
import { STANDING } from '../gait/trunk.js';
import { compose, transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { clamp, ease, newVec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import type { BodyPlacer } from './body-placer.js';
import type { Body } from './body.js';
import type { Proportions } from './proportions.js';
import { BodySmoother } from './body-smoother.js';
import type { Foot } from './foot.js';
import type { Steering } from './steering.js';
import { STEP } from './state.js';
import { Transform } from './transform.js';
import { uprightAxisOf } from './upright.js';

/** Fractions of a leg's longest span: the body starts to sink for it at the first, and never lets it pass the second. */
const EASY_STRETCH = 0.975;
const FULL_STRETCH = 0.997;
/** In leg lengths: the most that the body sinks for a foot, in all and in one step. */
const DEEPEST = 0.45;
const FASTEST_DROP = 0.04;
/** The part of a swing, from 0 to 1, in which the body sinks and rises. */
const SINKING = 0.33;

/** A body that moves as one piece, and sinks when a foot would be out of reach. */
export class RigidBody implements Body {
  readonly placement = newTransform();
  readonly leader = this.placement;
  readonly centre = newVec3();
  private readonly parents: RigidTransform[];
  private readonly smoother: BodySmoother;
  /** Per leg, how the node that it hangs from was moved to square the hips. */
  private readonly squared: RigidTransform[];
  /** By seconds ahead, for this step: legs that step together ask about the same moments. */
  private readonly predictions = new Map<number, Transform>();
  private readonly uprightAxis = newVec3();
  private readonly velocity = newVec3();
  private meanDrop = 0;
  private sink = 0;
  private easedSink = 0;

  constructor(
    private readonly proportions: Proportions,
    private readonly steering: Steering,
    private readonly placer: BodyPlacer,
    pose: Pose,
  ) {
    const { limbs, trunk, rest } = proportions.controlRig;
    trunk.carry(pose, { ...STANDING, yaw: -trunk.skew });
    this.squared = limbs.map(({ solver }) => rest.motionOf(pose, solver.parentNode, newTransform()));
    this.parents = limbs.map(newTransform);
    this.smoother = new BodySmoother(steering, placer);
  }

  frameOf(): RigidTransform {
    return this.placement;
  }

  parentOf(leg: number): RigidTransform {
    return this.parents[leg];
  }

  step(feet: Foot[]): void {
    const { proportions, placement, uprightAxis, centre, velocity } = this;
    vec3.copy(velocity, this.smoother.transform.position);
    const transform = this.smoother.step();
    vec3.scale(velocity, vec3.subtract(velocity, transform.position, velocity), 1 / STEP);
    quat.copy(placement.rotation, transform.rotation);
    pin(placement, proportions.middle, transform.position);
    uprightAxisOf(uprightAxis, proportions, vec3.transformQuat(uprightAxis, UP, transform.rotation));
    if (proportions.isUpright) this.sinkFor(feet);
    vec3.scaleAndAdd(placement.translation, placement.translation, uprightAxis, -this.sink);
    for (let leg = 0; leg < this.parents.length; leg++)
      compose(this.parents[leg], placement, this.squared[leg]);
    transformPoint(centre, placement, proportions.middle);
    this.predictions.clear();
  }

  predict(out: RigidTransform, _leg: number, seconds: number): void {
    let predicted = this.predictions.get(seconds);
    if (!predicted) {
      this.predictions.set(seconds, (predicted = new Transform()));
      this.placer.place(predicted, this.steering.predict(seconds - this.smoother.lag));
    }
    const { rotation, position } = predicted;
    quat.copy(out.rotation, rotation);
    pin(out, this.proportions.middle, position);
  }

  /** An upright body rides at its height above the mean of its feet, and lower when one would be out of reach. */
  private sinkFor(feet: Foot[]): void {
    const { placement, uprightAxis } = this;
    const { legLength, controlRig, crouch, homes } = this.proportions;
    const swingStep = feet[0]?.timing.swingStep ?? 1;
    const seconds = (SINKING * STEP) / swingStep;
    let mean = 0;
    let easy = -Infinity;
    let needed = -Infinity;
    let deepest = DEEPEST * legLength;
    for (let leg = 0; leg < feet.length; leg++) {
      const { solver } = controlRig.limbs[leg];
      const { isPlanted, swing, position, goal, foothold, minDepth = -Infinity } = feet[leg];
      const { progress } = swing;
      transformPoint(hip, placement, vec3.scaleAndAdd(hip, homes[leg], UP, legLength));
      mean +=
        (vec3.dot(vec3.subtract(span, hip, foothold.position), uprightAxis) + crouch - legLength) /
        feet.length;
      if (!solver.canShorten) continue;
      transformPoint(hip, placement, transformPoint(hip, this.squared[leg], solver.hip));
      vec3.subtract(span, hip, transformPoint(span, goal, solver.effector));
      // It never sinks onto a high foot to reach a low one.
      deepest = clamp(vec3.dot(span, uprightAxis) - minDepth, 0, deepest);
      // A foot in the air counts for more as it nears the ground, and is met where it will land.
      needed = Math.max(
        needed,
        (isPlanted ? 1 : ease(2 * progress - 1)) * this.excess(FULL_STRETCH * solver.maxReach),
      );
      vec3.scaleAndAdd(span, span, this.velocity, isPlanted ? seconds : ((1 - progress) * STEP) / swingStep);
      if (!isPlanted) vec3.add(span, span, vec3.subtract(hip, position, swing.end.position));
      easy = Math.max(
        easy,
        (isPlanted ? 1 : ease(2.5 * progress)) * this.excess(EASY_STRETCH * solver.maxReach),
      );
    }
    const t = STEP / (STEP + seconds / 2);
    this.meanDrop += (STEP / (STEP + 2 * seconds)) * (mean - this.meanDrop);
    this.easedSink += t * (clamp(Math.max(easy, this.meanDrop), 0, deepest) - this.easedSink);
    const forced = Math.min(needed, deepest, this.sink + FASTEST_DROP * legLength);
    this.sink = Math.max(this.sink + t * (this.easedSink - this.sink), forced);
  }

  /** How far a hip that is `span` from its ankle must sink to be `reach` from it. */
  private excess(reach: number): number {
    const height = vec3.dot(span, this.uprightAxis);
    return height - Math.sqrt(Math.max(0, reach * reach - vec3.dot(span, span) + height * height));
  }
}

const hip = newVec3();
const span = newVec3();
