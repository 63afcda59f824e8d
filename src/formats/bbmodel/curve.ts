// Evaluates Blockbench's keyframe interpolation: step, linear, Catmull-Rom and Bézier.
import { clamp, lerp, type Vec3 } from '../../math/core.js';
import { bezier } from '../../rig/curve.js';
import { expressionsIn, type Key, type Value } from './keys.js';

export type Evaluate = (value: Value, time: number) => number;

/** The stretch of a channel from one key to the next, or before its first key or after its last. */
export interface CurveSegment {
  /** Seconds. */
  start: number;
  end: number;
  shape: 'held' | 'straight' | 'curved' | 'eased';
  /** The Molang that each value needs. With any, the shape may be anything. */
  expressions: string[];
  valueAt(time: number, evaluate: Evaluate): Vec3;
}

/** Halvings that find a Bézier's parameter to a ten-millionth. */
const BISECTIONS = 24;

/** Segments end to end from 0 to `duration`. The last one holds the value at `duration` itself. */
export function segmentsOf(keys: Key[], duration: number, looping: boolean): CurveSegment[] {
  const last = keys[keys.length - 1];
  const segments = [
    held(keys[0].arriving, -Infinity, keys[0].time),
    ...keys.slice(1).map((_, index) => between(keys, index, looping)),
    held(last.leaving, last.time, Infinity),
  ];
  return segments
    .filter(({ start, end }) => end > Math.max(start, 0) && start <= duration)
    .map((segment) => ({
      ...segment,
      start: Math.max(segment.start, 0),
      end: Math.min(segment.end, duration),
    }));
}

function held(values: Value[], start: number, end: number): CurveSegment {
  return {
    start,
    end,
    shape: 'held',
    expressions: expressionsIn(values),
    valueAt: (time, evaluate) => values.map((value) => evaluate(value, time)) as Vec3,
  };
}

function between(keys: Key[], index: number, looping: boolean): CurveSegment {
  const [from, to] = [keys[index], keys[index + 1]];
  if (from.interpolation === 'step') return held(from.leaving, from.time, to.time);
  const kind = ['catmullrom', 'bezier'].find(
    (name) => !to.ease && (name === from.interpolation || name === to.interpolation),
  );
  // A loop's last key repeats its first, so the neighbours across the seam are one further in.
  const wraps = looping && keys.length > 2;
  const earlier = keys[index - 1] ?? (wraps ? keys[keys.length - 2] : from);
  const later = keys[index + 2] ?? (wraps ? keys[1] : to);
  // A key with two sides is a cut, and the spline does not reach across it.
  const before = earlier !== from && from.leaving === from.arriving ? earlier.leaving : from.leaving;
  const after = later !== to && to.leaving === to.arriving ? later.arriving : to.arriving;
  const neighbours = kind === 'catmullrom' ? [...before, ...after] : [];
  const expressions = expressionsIn([...from.leaving, ...to.arriving, ...neighbours]);

  const valueAt: CurveSegment['valueAt'] = (time, evaluate) =>
    from.leaving.map((leaving, axis) => {
      const t = (time - from.time) / (to.time - from.time);
      const start = evaluate(leaving, time);
      const end = evaluate(to.arriving[axis], time);
      if (!kind) return lerp(start, end, to.ease && t > 0 && t < 1 ? to.ease(t) : t);
      if (kind === 'bezier') {
        const [first, second] = [start + from.right.value[axis], end + to.left.value[axis]];
        return bezier(start, first, second, end, parameterAt(t, from, to, axis));
      }
      const leavingSlope = (end - evaluate(before[axis], time)) / 2;
      const arrivingSlope = (evaluate(after[axis], time) - start) / 2;
      return bezier(start, start + leavingSlope / 3, end - arrivingSlope / 3, end, t);
    }) as Vec3;
  const shape = to.ease ? 'eased' : kind ? 'curved' : 'straight';
  return { start: from.time, end: to.time, shape, expressions, valueAt };
}

/** Where along a Bézier its time reaches `t` of the gap between its keys. */
function parameterAt(t: number, from: Key, to: Key, axis: number): number {
  if (t <= 0 || t >= 1) return t;
  const gap = to.time - from.time;
  const first = clamp(from.right.time[axis] / gap, 0, 1);
  const second = clamp(1 + to.left.time[axis] / gap, 0, 1);
  let parameter = 0.5;
  for (let halving = 2; halving <= BISECTIONS; halving++) {
    parameter += (bezier(0, first, second, 1, parameter) < t ? 1 : -1) / 2 ** halving;
  }
  return parameter;
}
