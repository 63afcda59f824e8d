// Derives the body's periodic motion from the footfalls.
import { TAU } from '../math/core.js';
import { sum } from '../math/series.js';
import { lastPair, type LegPlace } from './table.js';

/** Steps in a stride. Most of the table's touch-downs fall on them, and even a short swing gets 18. */
export const KEYS = 120;

/** How much of a leg's load is in its second harmonic. Higher ones are left out: they are what trembles. */
const SECOND_HARMONIC = 0.7;
/** A wave weaker than this is the residue of loads that cancel, not a rhythm. */
const FAINT = 0.15;

/** A value from -1 to 1 for each key of the stride. */
export type Wave = Float64Array;

/** How the footfalls move the body. */
export interface Rhythm {
  /** 1 when the legs bear the most. */
  load: Wave;
  /** False where the loads of all the legs cancel and `load` follows the hind pair alone. */
  hasBeat: boolean;
  /** 1 when the hind legs bear the most and the forelegs least. */
  rock: Wave;
  /** Towards 1 over the left feet; it stays near 0 where both sides bear alike. */
  lean: Wave;
  /** Towards 1 when the hind leg on the left is ahead of that on the right. */
  stride: Wave;
  /** The same for the front pair. */
  foreStride: Wave;
  /** Towards 1 when the hind legs are gathered under the body together, as in a gallop. */
  gather: Wave;
}

export function rhythmOf(legs: readonly LegPlace[], touchDowns: number[], duty: number): Rhythm {
  const last = lastPair(legs);
  /** Sums a cosine per leg that peaks `delay` after its touch-down. */
  const wave = (weigh: (leg: LegPlace) => number, delay: number, second = 0): Wave => {
    const total = legs.reduce((sum, leg) => sum + Math.abs(weigh(leg)), 0) || 1;
    const terms = [0, 0, 0, 0];
    legs.forEach((leg, index) => {
      const peak = TAU * (touchDowns[index] + delay);
      const parts = [
        Math.cos(peak),
        Math.sin(peak),
        second * Math.cos(2 * peak),
        second * Math.sin(2 * peak),
      ];
      parts.forEach((part, term) => (terms[term] += (part * weigh(leg)) / total));
    });
    return COSINES.map((cosine, key) => {
      const sine = COSINES[(key + 0.75 * KEYS) % KEYS];
      return (
        terms[0] * cosine +
        terms[1] * sine +
        terms[2] * (2 * cosine * cosine - 1) +
        terms[3] * 2 * sine * cosine
      );
    });
  };
  const hind = ({ pair }: LegPlace): number => (pair === last ? 1 : 0);
  const left = ({ side }: LegPlace): number => (side === 'left' ? 1 : -1);
  const midStance = duty / 2;
  // A foot is farthest ahead a little before it lands.
  const reach = midStance - 0.27;
  const beat = normalised(wave(() => 1, midStance, SECOND_HARMONIC));
  const hindBeat = (delay: number): Wave =>
    normalised(wave(hind, delay, SECOND_HARMONIC)) ?? new Float64Array(KEYS);
  const rock =
    last > 0 ? normalised(wave(({ pair }) => 2 * pair - last, midStance, SECOND_HARMONIC / 2)) : undefined;
  return {
    load: beat ?? hindBeat(midStance),
    hasBeat: beat !== undefined,
    // Where both ends land together, the body nods as it pushes off.
    rock: rock ?? hindBeat(midStance + 1 / 8),
    lean: wave(left, midStance),
    stride: wave((leg) => hind(leg) * left(leg), reach),
    foreStride: wave((leg) => (leg.pair === 0 ? left(leg) : 0), reach),
    gather: wave((leg) => (last === 1 ? hind(leg) : 0), -0.05),
  };
}

const COSINES = new Float64Array(KEYS).map((_, key) => Math.cos((TAU * key) / KEYS));

/** Stretched to run from -1 to 1, unless it is faint. */
function normalised(wave: Wave): Wave | undefined {
  const low = Math.min(...wave);
  const half = (Math.max(...wave) - low) / 2;
  return half < FAINT ? undefined : wave.map((value) => (value - low) / half - 1);
}

/** A cycle blurred by a Gaussian, `width` keys in standard deviation. */
export function smoothed(wave: Float64Array, width: number): Float64Array {
  const radius = Math.ceil(3 * width);
  const kernel = Array.from({ length: 2 * radius + 1 }, (_, at) =>
    Math.exp(-(((at - radius) / width) ** 2) / 2),
  );
  const total = sum(kernel);
  return wave.map(
    (_, key) =>
      kernel.reduce((value, weight, at) => value + weight * wave[(key + KEYS + at - radius) % KEYS], 0) /
      total,
  );
}
