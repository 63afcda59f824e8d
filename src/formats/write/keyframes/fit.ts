// Finds the fewest keys that follow a channel. Its three axes share them, as they do in Blockbench.
import { vec3 } from 'gl-matrix';
import { lerp, newVec3, type Vec3 } from '../../../math/core.js';
import { bezier } from '../../../rig/curve.js';
import type { Channel } from './channels.js';

export interface Keyframe {
  /** Seconds. */
  time: number;
  value: Vec3;
  /** The value on arrival, where the channel jumps. */
  arriving?: Vec3;
  /** Whether the value holds until the next key. */
  isHeld?: boolean;
  left?: KeyframeHandle;
  right?: KeyframeHandle;
}

/** An offset from its key. It reaches a third of the way to the next, so that the curve is a cubic in time. */
export interface KeyframeHandle {
  time: number;
  value: Vec3;
}

export interface Samples extends Pick<Channel, 'values' | 'overlaps'> {
  times: number[];
  /** Keys may lie at every this many samples. */
  perFrame: number;
  /** Per sample: how far the curve may pass from it. */
  tolerances: number[];
}

/** The values of the two handles between a pair of keys. */
type Bend = [right: Vec3, left: Vec3];

/** In keys: what it costs to break a key's handles apart, which only a corner is worth. */
const CORNER_COST = 1.5;
/** In keys. It is small, so it only chooses among fits with as few. */
const ERROR_COST = 0.05;
/** After this many ends in a row that a segment cannot reach, further ones are not tried. */
const MOST_MISSES = 4;
/** Samples: it bounds the work on a long, straight stretch. */
const LONGEST_SEGMENT = 256;
/** Settles handles that too few samples bear on. */
const DAMPING = 1e-3;

/** Bézier keys, or straight ones. A channel that never leaves its tolerance gets one. */
export function fitKeys(samples: Samples, isCurved: boolean): Keyframe[] {
  const { values, times, perFrame } = samples;
  const last = values.length - 1;
  if (errorOf(samples, 0, last, () => values[0]) <= 1) return [{ time: 0, value: values[0] }];

  const slopes = isCurved ? slopesOf(samples) : undefined;
  const best: { cost: number; from: number; bend?: Bend }[] = [{ cost: 0, from: -1 }];
  for (let from = 0; from < last; from += perFrame) {
    const end = Math.min(last, from + Math.max(perFrame, LONGEST_SEGMENT));
    for (let to = from + perFrame, misses = 0; to <= end && misses < MOST_MISSES; to += perFrame) {
      const { cost, error, bend } = segmentOf(samples, from, to, slopes);
      misses = error > 1 ? misses + 1 : 0;
      // There is nothing finer than a frame to fall back on.
      if (error > 1 && to > from + perFrame) continue;
      const total = best[from].cost + cost + ERROR_COST * error;
      if (!(best[to]?.cost <= total)) best[to] = { cost: total, from, bend };
    }
  }

  const keys: Keyframe[] = [{ time: times[last], value: values[last] }];
  for (let to = last; to > 0; to = best[to].from) {
    const { from, bend } = best[to];
    const reach = (times[to] - times[from]) / 3;
    keys.at(-1)!.left = bend && { time: -reach, value: bend[1] };
    keys.push({ time: times[from], value: values[from], right: bend && { time: reach, value: bend[0] } });
  }
  return keys.reverse();
}

/** Stop-motion stays so: a key on the frame nearest to each change. */
export function heldKeys({ values, times, perFrame }: Samples): Keyframe[] {
  const keys: Keyframe[] = [];
  for (let at = 0; at < values.length; at += perFrame) {
    const value = values[Math.min(at + (perFrame >> 1), values.length - 1)];
    if (at === 0 || !vec3.equals(value, keys.at(-1)!.value))
      keys.push({ time: times[at], value, isHeld: true });
  }
  return keys;
}

/** How far apart two values of a channel are. For rotations it is the angle between them, if that is small. */
export function gapBetween([x, y, z]: Vec3, other: Vec3, overlap = 0): number {
  const [dx, dy, dz] = [x - other[0], y - other[1], z - other[2]];
  return Math.sqrt(Math.max(0, dx * dx + dy * dy + dz * dz + 2 * overlap * dx * dz));
}

/** Handles take the motion's own slope if that will do, so that the curve runs smoothly through its keys. */
function segmentOf(
  samples: Samples,
  from: number,
  to: number,
  slopes?: Vec3[],
): { cost: number; error: number; bend?: Bend } {
  const { values, times } = samples;
  const [start, end] = [values[from], values[to]];
  const point = newVec3();
  const errorWith = (bend?: Bend): number =>
    errorOf(samples, from, to, (t) => {
      for (let axis = 0; axis < 3; axis++) {
        point[axis] = bend
          ? bezier(start[axis], start[axis] + bend[0][axis], end[axis] + bend[1][axis], end[axis], t)
          : lerp(start[axis], end[axis], t);
      }
      return point;
    });
  if (!slopes) return { cost: 1, error: errorWith() };
  const reach = (times[to] - times[from]) / 3;
  const smooth: Bend = [
    vec3.scale(newVec3(), slopes[from], reach),
    vec3.scale(newVec3(), slopes[to], -reach),
  ];
  const error = errorWith(smooth);
  if (error <= 1) return { cost: 1, error, bend: smooth };
  const bend = closestBend(samples, from, to);
  return { cost: 1 + CORNER_COST, error: errorWith(bend), bend };
}

/** The worst miss, as a fraction of the tolerance. */
function errorOf(samples: Samples, from: number, to: number, valueAt: (t: number) => Vec3): number {
  const { values, times, tolerances, overlaps } = samples;
  let worst = 0;
  for (let at = from + 1; at <= to && worst <= 1; at++) {
    const value = valueAt((times[at] - times[from]) / (times[to] - times[from]));
    worst = Math.max(worst, gapBetween(value, values[at], overlaps?.[at]) / tolerances[at]);
  }
  return worst;
}

/** Least squares for how far each handle lies off the straight line, with tight samples counting most. */
function closestBend({ values, times, tolerances }: Samples, from: number, to: number): Bend {
  const [start, end] = [values[from], values[to]];
  let [nearNear, nearFar, farFar] = [0, 0, 0];
  const [nearSum, farSum] = [newVec3(), newVec3()];
  for (let at = from + 1; at < to; at++) {
    const t = (times[at] - times[from]) / (times[to] - times[from]);
    const [near, far, weight] = [3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), tolerances[at] ** -2];
    nearNear += weight * near * near * (1 + DAMPING);
    nearFar += weight * near * far;
    farFar += weight * far * far * (1 + DAMPING);
    for (let axis = 0; axis < 3; axis++) {
      const offset = weight * (values[at][axis] - lerp(start[axis], end[axis], t));
      nearSum[axis] += near * offset;
      farSum[axis] += far * offset;
    }
  }
  const determinant = nearNear * farFar - nearFar * nearFar;
  const third = (axis: number): number => (end[axis] - start[axis]) / 3;
  return [
    nearSum.map((sum, axis) => (sum * farFar - farSum[axis] * nearFar) / determinant + third(axis)) as Vec3,
    farSum.map((sum, axis) => (sum * nearNear - nearSum[axis] * nearFar) / determinant - third(axis)) as Vec3,
  ];
}

/** Per second. Both ends get one slope, so that a loop is as smooth at its seam as anywhere. */
function slopesOf({ values, times }: Samples): Vec3[] {
  const last = values.length - 1;
  return values.map((value, at) => {
    const [before, after] = [at || last, at < last ? at + 1 : 1];
    const span = times[before] - times[before - 1] + times[after] - times[after - 1];
    const rise = (step: number, axis: number): number => values[step][axis] - values[step - 1][axis];
    return value.map((_, axis) => (rise(before, axis) + rise(after, axis)) / span) as Vec3;
  });
}
