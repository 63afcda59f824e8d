import { clamp } from '../../../math/core.js';
import type { DocumentKey } from '../../rig-json/document.js';
import { tidy } from '../take.js';

/** One joint over one period, at evenly spaced times that include both ends. */
interface Samples {
  values: ArrayLike<number>;
  periodMs: number;
  /** Per sample: how far the curve may pass from it. */
  tolerances: ArrayLike<number>;
  /** The joint's limits, which the curve never passes. */
  min: number;
  max: number;
}

/** A place for a key. Slopes are per millisecond, and differ where the motion has a corner. */
interface Knot {
  tMs: number;
  value: number;
  arriving: number;
  leaving: number;
}

/** Of a track's top speed: a change of slope this sudden is a corner, such as a thump, and is kept sharp. */
const CORNER = 0.12;
/** Keys that the full tolerance is worth. It is small, so it only chooses among fits with as few keys. */
const ERROR_COST = 0.05;

/**
 * The fewest Bézier keys that stay within tolerance. Handles reach a third of the way, so each segment
 * is a cubic in time, and they take the motion's own slope, so the curve is smooth wherever that is.
 */
export function fitCurve(samples: Samples): DocumentKey[] {
  const knots = knotsOf(samples);
  const costs = knots.map((_, index) => (index === 0 ? 0 : Infinity));
  const previous = knots.map((_, index) => index - 1);
  for (let from = 0; from < knots.length; from++) {
    for (let to = from + 1; to < knots.length; to++) {
      if (costs[from] + 1 >= costs[to]) continue;
      const cost = costs[from] + 1 + ERROR_COST * errorOf(samples, knots, from, to);
      if (cost < costs[to]) [costs[to], previous[to]] = [cost, from];
    }
  }
  const chosen: Knot[] = [];
  for (let index = knots.length - 1; index >= 0; index = previous[index]) {
    // In a period of a few milliseconds, neighbouring samples round to one time.
    if (knots[index].tMs !== chosen[0]?.tMs) chosen.unshift(knots[index]);
  }
  return chosen.map((knot, index) => keyOf(samples, knot, chosen[index - 1], chosen[index + 1]));
}

function knotsOf({ values, periodMs, min, max }: Samples): Knot[] {
  const last = values.length - 1;
  const step = periodMs / last;
  // A track that does not close, such as one of travel, runs on from where it ends.
  const at = (index: number): number =>
    values[(index + 2 * last) % last] + Math.floor(index / last) * (values[last] - values[0]);
  const topSpeed =
    Array.from(values).reduce((most, value, index) => Math.max(most, Math.abs(at(index + 1) - value)), 0) /
    step;
  return Array.from(values, (value, index) => {
    const before = (3 * value - 4 * at(index - 1) + at(index - 2)) / (2 * step);
    const after = (4 * at(index + 1) - 3 * value - at(index + 2)) / (2 * step);
    const through = (8 * (at(index + 1) - at(index - 1)) - at(index + 2) + at(index - 2)) / (12 * step);
    const [arriving, leaving] =
      Math.abs(after - before) > CORNER * topSpeed ? [before, after] : [through, through];
    const tMs = Math.round(index * step);
    // Rounding moves a corner along its slower side, which at a thump is the one where the foot is down.
    const slower = Math.abs(arriving) < Math.abs(leaving) ? arriving : leaving;
    return { tMs, value: clamp(value + (tMs - index * step) * slower, min, max), arriving, leaving };
  });
}

/** The worst miss of the segment between two knots, as a fraction of the tolerance; infinite beyond it. */
function errorOf(samples: Samples, knots: Knot[], first: number, last: number): number {
  const { values, periodMs, tolerances } = samples;
  const [from, to] = [knots[first], knots[last]];
  const span = to.tMs - from.tMs;
  const [leaving, arriving] = [slopeOf(samples, from, span), slopeOf(samples, to, -span)];
  let worst = 0;
  for (let index = first + 1; index < last; index++) {
    const t = ((index * periodMs) / (values.length - 1) - from.tMs) / span;
    const rest = 1 - t;
    const value =
      rest * rest * ((1 + 2 * t) * from.value + t * span * leaving) +
      t * t * ((3 - 2 * t) * to.value - rest * span * arriving);
    worst = Math.max(worst, Math.abs(value - values[index]) / tolerances[index]);
    if (!(worst <= 1)) return Infinity;
  }
  return worst;
}

/** Towards a key `spanMs` away. A curve whose handles are within the limits is within them too. */
function slopeOf({ min, max }: Samples, { value, arriving, leaving }: Knot, spanMs: number): number {
  const slope = spanMs > 0 ? leaving : arriving;
  const tip = value + (slope * spanMs) / 3;
  return tip >= min && tip <= max ? slope : (3 * (clamp(tip, min, max) - value)) / spanMs;
}

function keyOf(samples: Samples, knot: Knot, before?: Knot, after?: Knot): DocumentKey {
  const towards = ({ tMs }: Knot): [number, number] =>
    handleOf(tMs - knot.tMs, slopeOf(samples, knot, tMs - knot.tMs));
  return {
    tMs: knot.tMs,
    value: clamp(tidy(knot.value), samples.min, samples.max),
    interp: 'bezier',
    outHandle: after && towards(after),
    inHandle: before && towards(before),
  };
}

/** The handle of a cubic in time, towards a key `spanMs` away. */
export function handleOf(spanMs: number, slope: number): [ms: number, value: number] {
  return [tidy(spanMs / 3), tidy((slope * spanMs) / 3)];
}
