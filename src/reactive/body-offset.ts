import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3 } from '../math/core.js';
import { STEP } from './state.js';
import type { Transform } from './transform.js';

/** Seconds in which most of a small offset fades. */
const RECOVERY = 0.3;
/** In leg lengths: a rotation counts as the move that it gives a point this far from the centre. */
const GYRATION = 0.65;
/** In leg lengths a step: the fastest that it fades, gives way to a landing foot, and to a planted one. */
const FASTEST = { fading: 0.006, gentle: 0.012, urgent: 0.04 };
/** In leg lengths: the move that finds a gradient. */
const NUDGE = 1e-4;
/** Strain that changes by less than this fraction of a move is not worth moving for. */
const LEAST_SLOPE = 0.02;

/** How far a body has left its planned place for the sake of its legs. */
export class BodyOffset {
  /** In leg lengths, along the terrain's axes: a translation, then a rotation vector times `GYRATION`. */
  private readonly values = new Float64Array(6);
  /** The same, a step ago. */
  private readonly before = new Float64Array(6);

  constructor(private readonly legLength: number) {}

  /** In leg lengths. */
  get size(): number {
    return Math.hypot(...this.values);
  }

  /** Fades by one step. */
  step(): void {
    const { values } = this;
    const kept = 1 - Math.min(STEP / RECOVERY, FASTEST.fading / this.size);
    this.before.set(values);
    for (let axis = 0; axis < 6; axis++) values[axis] *= kept;
  }

  applyTo({ position, rotation }: Transform): void {
    const { values } = this;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] += values[axis] * this.legLength;
      twist[axis] = values[axis + 3] / GYRATION;
    }
    const angle = vec3.length(twist);
    quat.multiply(rotation, quat.setAxisAngle(turn, vec3.normalize(twist, twist), angle), rotation);
  }

  /** Makes the least change that would bring `strain` to 0 if it were linear, as position-based dynamics does. */
  relieve(strain: () => number, isUrgent: boolean): void {
    const { values, before } = this;
    const start = strain();
    if (start <= 0) return;
    const gradient = values.map((value, axis) => {
      values[axis] += NUDGE;
      const nudged = strain();
      values[axis] = value;
      return (nudged - start) / NUDGE;
    });
    const slope = Math.hypot(...gradient);
    if (!(slope > LEAST_SLOPE)) return;
    const most = FASTEST[isUrgent ? 'urgent' : 'gentle'];
    const move = Math.min(start / slope, most);
    const change = values.map((value, axis) => value - (move * gradient[axis]) / slope - before[axis]);
    const scale = Math.min(1, most / Math.hypot(...change));
    change.forEach((value, axis) => (values[axis] = before[axis] + scale * value));
  }
}

const twist = newVec3();
const turn = newQuat();
