import type { Playhead } from './clip.js';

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
  return readCurve(keys, { time, period, looping }, [0.5])[0];
}

/** As `sampleCurve`, for code that must not allocate. The value is left in `out[0]`. */
export function readCurve(keys: readonly CurveKey[], playhead: Playhead, out: number[]): number[] {
  const { time, period, looping } = playhead;
  const last = keys.length - 1;
  const at = looping && period > 0 ? time - period * Math.floor(time / period) : time;
  if (last < 0) out[0] = 0;
  else if (last === 0 || at <= keys[0].time) out[0] = keys[0].value;
  else if (at >= keys[last].time && (!looping || period <= keys[last].time)) out[0] = keys[last].value;
  else {
    let index = at >= keys[last].time ? last : 0;
    while (index < last && (at < keys[index].time || at > keys[index + 1].time)) index++;
    segment.time = at;
    loadSegment(keys, index, playhead);
    readSegment(keys[index], index < last ? keys[index + 1].inHandle : undefined, out);
  }
  return out;
}

/** Four points in a row, and a time between the middle two. */
const segment = { times: new Float64Array(4), values: new Float64Array(4), time: 0.5 };

/** Loads the segment that starts at a key, and a neighbour on each side. A missing one repeats the segment's own end. */
function loadSegment(keys: readonly CurveKey[], index: number, { period, looping }: Playhead): void {
  const { times, values } = segment;
  const count = keys.length;
  for (let point = 0; point < 4; point++) {
    const place = index - 1 + point;
    const key = keys[looping ? (place + count) % count : Math.max(0, Math.min(place, count - 1))];
    times[point] = key.time + (looping ? period * Math.floor(place / count) : 0);
    values[point] = key.value;
  }
  if (index < count - 1) return;
  // A loop closes at its period, and the format takes the second key at its own time, not one period on.
  times[2] = period;
  times[3] = keys[1].time;
}

function readSegment({ easing, outHandle }: CurveKey, inHandle: Handle | undefined, out: number[]): void {
  const { times, values, time } = segment;
  const span = times[2] - times[1];
  const rise = values[2] - values[1];
  if (span <= 0) out[0] = values[2];
  else if (easing === 'constant') out[0] = values[1];
  else if (easing === 'linear') out[0] = values[1] + rise * ((time - times[1]) / span);
  else if (easing === 'bezier') {
    const third = span / 3;
    // Where a neighbour shares the far end's time, its slope would be NaN, and the chord's is taken.
    const leaving = times[2] === times[0] ? rise / span : (values[2] - values[0]) / (times[2] - times[0]);
    const arriving = times[3] === times[1] ? rise / span : (values[3] - values[1]) / (times[3] - times[1]);
    times[0] = times[1] + (outHandle ? outHandle[0] : third);
    values[0] = values[1] + (outHandle ? outHandle[1] : third * leaving);
    times[3] = times[2] + (inHandle ? inHandle[0] : -third);
    values[3] = values[2] + (inHandle ? inHandle[1] : -third * arriving);
    readBezier(out);
  } else {
    times[0] = times[1] + (easing === 'ease-out' ? 0 : EASE_SHARE * span);
    values[0] = values[1];
    times[3] = times[2] - (easing === 'ease-in' ? 0 : EASE_SHARE * span);
    values[3] = values[2];
    readBezier(out);
  }
}

/** For a segment whose outer points have been replaced by the tips of its handles. */
function readBezier(out: number[]): void {
  const { times, values, time } = segment;
  let low = 0;
  let high = 1;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (cubic(times[1], times[0], times[3], times[2], middle) < time) low = middle;
    else high = middle;
  }
  out[0] = cubic(values[1], values[0], values[3], values[2], (low + high) / 2);
}

function cubic(start: number, near: number, far: number, end: number, share: number): number {
  const rest = 1 - share;
  return rest * rest * (rest * start + 3 * share * near) + share * share * (3 * rest * far + share * end);
}
