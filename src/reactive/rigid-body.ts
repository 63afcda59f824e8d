import { quat, vec3 } from 'gl-matrix';
import { STANDING } from '../gait/trunk.js';
import {
  compose,
  copyTransform,
  transformPoint,
  newTransform,
  pin,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { clamp, ease, newVec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import { BodyOffset } from './body-offset.js';
import type { BodyPlacer } from './body-placer.js';
import type { Body } from './body.js';
import type { Proportions } from './proportions.js';
import { BodySmoother } from './body-smoother.js';
import type { Foot } from './foot.js';
import type { Steering } from './steering.js';
import { STEP } from './state.js';
import { Transform } from './transform.js';
import { leanUpright, type LegFrame } from './upright.js';

/** Fractions of a leg's longest span: the body starts to sink for it at the first, and never lets it pass the second. */
const EASY_STRETCH = 0.975;
const FULL_STRETCH = 0.997;
/** In leg lengths: the most that the body sinks for a foot, in all and in one step. */
const DEEPEST = 0.45;
const FASTEST_DROP = 0.04;
/** The part of a swing, from 0 to 1, in which the body sinks and rises. */
const SINKING = 0.33;

/** A body that moves as one piece, sinks when a foot will be out of reach, and gives way when one is. */
export class RigidBody implements Body {
  readonly placement: LegFrame = newTransform();
  readonly leader = this.placement;
  readonly centre = newVec3();
  private readonly parents: RigidTransform[];
  private readonly smoother: BodySmoother;
  private readonly offset: BodyOffset;
  /** Per leg, how the node that it hangs from was moved to square the hips. */
  private readonly squared: RigidTransform[];
  /** By seconds ahead, for this step: legs that step together ask about the same moments. */
  private readonly predictions = new Map<number, LegFrame>();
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
    this.offset = new BodyOffset(proportions.legLength);
    this.smoother = new BodySmoother(steering, placer);
  }

  frameOf(): LegFrame {
    return this.placement;
  }

  parentOf(leg: number): RigidTransform {
    return this.parents[leg];
  }

  step(feet: Foot[]): void {
    const { proportions, uprightAxis, velocity } = this;
    vec3.copy(velocity, this.smoother.transform.position);
    const transform = this.smoother.step();
    vec3.scale(velocity, vec3.subtract(velocity, transform.position, velocity), 1 / STEP);
    this.offset.step();
    this.steering.holdBack(this.offset.size);
    this.carry(0);
    this.placement.balance = this.smoother.balance;
    leanUpright(uprightAxis, vec3.transformQuat(uprightAxis, UP, transform.rotation), this.smoother.balance);
    if (proportions.isUpright) this.sinkFor(feet);
    this.carry(this.sink);
    this.predictions.clear();
  }

  giveWay(foot: Foot, isUrgent: boolean): void {
    this.offset.relieve(() => {
      this.carry(this.sink);
      return foot.strainAt(this.parents[foot.leg]);
    }, isUrgent);
    this.carry(this.sink);
  }

  predict(out: LegFrame, _leg: number, seconds: number): void {
    let frame = this.predictions.get(seconds);
    if (!frame) {
      this.predictions.set(seconds, (frame = newTransform()));
      frame.balance = this.placer.place(moved, this.steering.predict(seconds - this.smoother.lag));
      quat.copy(frame.rotation, moved.rotation);
      pin(frame, this.proportions.middle, moved.position);
    }
    copyTransform(out, frame);
    out.balance = frame.balance;
  }

  /** Puts the body and its hips where they are planned, but for the offset and `sink`. */
  private carry(sink: number): void {
    const { placement, centre } = this;
    this.offset.applyTo(moved.set(this.smoother.transform));
    quat.copy(placement.rotation, moved.rotation);
    pin(
      placement,
      this.proportions.middle,
      vec3.scaleAndAdd(centre, moved.position, this.uprightAxis, -sink),
    );
    for (let leg = 0; leg < this.parents.length; leg++)
      compose(this.parents[leg], placement, this.squared[leg]);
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

const moved = new Transform();
const hip = newVec3();
const span = newVec3();
