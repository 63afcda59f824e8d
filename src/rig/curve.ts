// The F-curves of `rig.json`: keys with easings and Bézier handles.
import { clamp } from '../math/core.js';

export const EASINGS = ['constant', 'linear', 'bezier', 'ease-in', 'ease-out', 'ease-in-out'] as const;
export type Easing = (typeof EASINGS)[number];

/** An offset from its key. Handles are never clamped, so a curve can overshoot. */
export type Handle = [seconds: number, value: number];

export interface CurveKey {
  /** Seconds. */
  time: number;
  value: number;
  /** Shapes the segment that starts at this key. */
  easing: Easing;
  inHandle?: Handle;
  outHandle?: Handle;
}

/** The fraction of a segment that the CSS easings of the same names give to a handle. */
const EASE_FRACTION = 0.42;
/** What the `rig.json` tools use; fewer would give visibly the same curve but not the same numbers. */
const HALVINGS = 40;

type Point = Pick<CurveKey, 'time' | 'value'>;

/** The value of a `rig.json` F-curve at `time`. Times and `period` are in seconds. */
export function sampleCurve(
  keys: readonly CurveKey[],
  time: number,
  period: number,
  looping: boolean,
): number {
  const last = keys.length - 1;
  const at = looping && period > 0 ? time - period * Math.floor(time / period) : time;
  if (last < 0) return 0;
  if (last === 0 || at <= keys[0].time) return keys[0].value;
  if (at >= keys[last].time && (!looping || period <= keys[last].time)) return keys[last].value;
  let index = at >= keys[last].time ? last : 0;
  while (index < last && (at < keys[index].time || at > keys[index + 1].time)) index++;

  // Past an end, a loop takes the key from the next cycle; any other curve repeats that end.
  const neighbour = (place: number): Point => {
    if (!looping) return keys[clamp(place, 0, last)];
    const key = keys[(place + keys.length) % keys.length];
    return { time: key.time + period * Math.floor(place / keys.length), value: key.value };
  };
  // A loop closes at its period, and the format takes the second key at its own time, not one period on.
  const [to, after] =
    index < last
      ? [keys[index + 1], neighbour(index + 2)]
      : [{ time: period, value: keys[0].value }, keys[1]];
  return sampleSegment(neighbour(index - 1), keys[index], to, after, at);
}

function sampleSegment(
  before: Point,
  from: CurveKey,
  to: Point & Pick<CurveKey, 'inHandle'>,
  after: Point,
  time: number,
): number {
  const span = to.time - from.time;
  const rise = to.value - from.value;
  if (span <= 0) return to.value;
  if (from.easing === 'constant') return from.value;
  if (from.easing === 'linear') return from.value + rise * ((time - from.time) / span);
  if (from.easing !== 'bezier') {
    const leaving = from.easing === 'ease-out' ? 0 : EASE_FRACTION * span;
    const arriving = from.easing === 'ease-in' ? 0 : EASE_FRACTION * span;
    return sampleBezier(from, [leaving, 0], [-arriving, 0], to, time);
  }
  // Between two points at one time there is no slope, and the segment's own is taken.
  const slope = (first: Point, second: Point): number =>
    first.time === second.time ? rise / span : (second.value - first.value) / (second.time - first.time);
  const third = span / 3;
  const outHandle = from.outHandle ?? [third, third * slope(before, to)];
  const inHandle = to.inHandle ?? [-third, -third * slope(from, after)];
  return sampleBezier(from, outHandle, inHandle, to, time);
}

function sampleBezier(from: Point, outHandle: Handle, inHandle: Handle, to: Point, time: number): number {
  let low = 0;
  let high = 1;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (bezier(from.time, from.time + outHandle[0], to.time + inHandle[0], to.time, middle) < time)
      low = middle;
    else high = middle;
  }
  return bezier(from.value, from.value + outHandle[1], to.value + inHandle[1], to.value, (low + high) / 2);
}

export function bezier(start: number, near: number, far: number, end: number, t: number): number {
  const rest = 1 - t;
  return rest * rest * (rest * start + 3 * t * near) + t * t * (3 * rest * far + t * end);
}
