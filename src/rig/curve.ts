import { lerp } from './math.js';

export const EASINGS = ['constant', 'linear', 'bezier', 'ease-in', 'ease-out', 'ease-in-out'] as const;
export type Easing = (typeof EASINGS)[number];

interface Point {
  /** Seconds. */
  time: number;
  value: number;
}

/** An offset from its key. Handles are never clamped, so a curve can overshoot. */
export type Handle = [seconds: number, value: number];

export interface CurveKey extends Point {
  /** Shapes the segment that starts at this key. */
  easing: Easing;
  inHandle?: Handle;
  outHandle?: Handle;
}

/** The share of a segment that the CSS easings of the same names give to a handle. */
const EASE_SHARE = 0.42;
/** What the `rig.json` tools use; fewer would give visibly the same curve but not the same numbers. */
const HALVINGS = 40;

/** The value of a `rig.json` F-curve at `time`. Times and `period` are in seconds. */
export function sampleCurve(
  keys: readonly CurveKey[],
  time: number,
  period: number,
  looping: boolean,
): number {
  if (keys.length < 2) return keys[0]?.value ?? 0;
  const first = keys[0];
  const last = keys[keys.length - 1];
  const at = looping && period > 0 ? time - period * Math.floor(time / period) : time;
  if (at <= first.time) return first.value;
  if (at >= last.time) {
    if (!looping || period <= last.time) return last.value;
    const closing: CurveKey = { time: period, value: first.value, easing: 'linear' };
    // The format takes the second key at its own time here, not one period on.
    return sampleSegment(keys[keys.length - 2], last, closing, keys[1], at);
  }
  let index = 0;
  while (at < keys[index].time || at > keys[index + 1].time) index++;
  const before = index > 0 ? keys[index - 1] : looping ? shifted(last, -period) : undefined;
  const after = index + 2 < keys.length ? keys[index + 2] : looping ? shifted(first, period) : undefined;
  return sampleSegment(before, keys[index], keys[index + 1], after, at);
}

function shifted(key: Point, seconds: number): Point {
  return { time: key.time + seconds, value: key.value };
}

function sampleSegment(
  before: Point | undefined,
  from: CurveKey,
  to: CurveKey,
  after: Point | undefined,
  time: number,
): number {
  const span = to.time - from.time;
  if (span <= 0) return to.value;
  const ease = EASE_SHARE * span;
  switch (from.easing) {
    case 'constant':
      return from.value;
    case 'linear':
      return lerp(from.value, to.value, (time - from.time) / span);
    case 'ease-in':
      return sampleBezier(from, [ease, 0], [0, 0], to, time);
    case 'ease-out':
      return sampleBezier(from, [0, 0], [-ease, 0], to, time);
    case 'ease-in-out':
      return sampleBezier(from, [ease, 0], [-ease, 0], to, time);
    case 'bezier': {
      const chord = (to.value - from.value) / span;
      const third = span / 3;
      const leaving: Handle = from.outHandle ?? [third, third * slope(before, to, chord)];
      const arriving: Handle = to.inHandle ?? [-third, -third * slope(from, after, chord)];
      return sampleBezier(from, leaving, arriving, to, time);
    }
  }
}

/** Falls back to the chord where a neighbour is missing or shares its time, which would give NaN. */
function slope(from: Point | undefined, to: Point | undefined, chord: number): number {
  return from && to && to.time !== from.time ? (to.value - from.value) / (to.time - from.time) : chord;
}

function sampleBezier(from: Point, leaving: Handle, arriving: Handle, to: Point, time: number): number {
  const leavingTime = from.time + leaving[0];
  const arrivingTime = to.time + arriving[0];
  let low = 0;
  let high = 1;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (cubic(from.time, leavingTime, arrivingTime, to.time, middle) < time) low = middle;
    else high = middle;
  }
  return cubic(from.value, from.value + leaving[1], to.value + arriving[1], to.value, (low + high) / 2);
}

function cubic(start: number, near: number, far: number, end: number, share: number): number {
  const rest = 1 - share;
  return rest * rest * (rest * start + 3 * share * near) + share * share * (3 * rest * far + share * end);
}
