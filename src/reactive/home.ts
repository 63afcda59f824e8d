import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { transformPoint } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import { STEP } from './state.js';
import { LEAD, type StepTiming } from './step-timing.js';
import { leanUpright, type LegFrame } from './upright.js';

/** Where a foot belongs: a point that the body carries, moved ahead in proportion to its velocity. */
export class HomeTracker {
  /** In terrain space. */
  readonly position = newVec3();
  /** In thresholds: how far the foot is from home, and how far it would be a cycle later. */
  error = 0;
  nextError = 0;
  /** Where the body had it a step ago, before it was moved ahead. */
  private readonly carried = newVec3();

  constructor(
    private readonly proportions: Proportions,
    private readonly leg: number,
    private readonly timing: StepTiming,
  ) {}

  /** Puts it where `frame` carries it, with no velocity. */
  reset(frame: LegFrame): void {
    vec3.copy(this.carried, this.carry(this.position, frame));
  }

  /** Moves on by one step, at the height of `foothold`, and measures a foot at `foot` against it. */
  update(frame: LegFrame, foothold: Vec3, foot: Vec3): void {
    const { position, carried } = this;
    const { cadence, duty, threshold } = this.timing;
    this.carry(position, frame);
    vec3.scale(travel, vec3.subtract(travel, position, carried), 1 / (cadence * STEP));
    vec3.copy(carried, position);
    vec3.scaleAndAdd(position, position, travel, (LEAD * duty) / (2 * (1 - LEAD)));
    vec3.scaleAndAdd(position, position, axis, vec3.dot(vec3.subtract(offset, foothold, position), axis));
    this.error = vec3.length(vec3.subtract(offset, position, foot)) / threshold;
    this.nextError = vec3.length(vec3.add(offset, offset, travel)) / threshold;
  }

  /** Where the body carries it. Leaves the axis of the legs in `axis`. */
  private carry(out: Vec3, frame: LegFrame): Vec3 {
    const { homes, legLength } = this.proportions;
    vec3.transformQuat(axis, UP, frame.rotation);
    transformPoint(out, frame, homes[this.leg]);
    if (!frame.balance) return out;
    vec3.scaleAndAdd(out, out, axis, legLength);
    return vec3.scaleAndAdd(out, out, leanUpright(axis, axis, frame.balance), -legLength);
  }
}

const axis = newVec3();
/** In one cycle. */
const travel = newVec3();
const offset = newVec3();
