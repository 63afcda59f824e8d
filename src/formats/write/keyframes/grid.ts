// Chooses the frames that keys may lie on. Blockbench moves a key to the nearest when it is dragged or exported.
import { minBy } from '../../../math/series.js';

/** Frames a second: Blockbench snaps to nothing finer. */
const FINEST = 120;
/** For a new animation: the game's own tick. */
const COARSEST = 20;
/** The most that is insisted on, which leaves enough rates for one to suit any duration. */
const MOST_NEEDED = 96;
const USUAL_RATES = [24, 20, 25, 30, 40, 48, 50, 60];
/** The fraction by which a duration may be off a whole number of frames. */
const MISFIT = 0.001;

/**
 * A rate that gives at least `frames` in a second, and in the whole of a shorter clip. It is a multiple of `own`,
 * so that keys which are on that stay on it.
 */
export function snappingFor(duration: number, frames: number, own?: number): number {
  const step = own ?? 1;
  const multiples = Array.from({ length: Math.max(1, FINEST / step) }, (_, index) => step * (index + 1));
  const wanted = Math.max(frames / Math.min(duration, 1), own ? 0 : COARSEST);
  const least = Math.min(wanted, MOST_NEEDED, multiples.at(-1)!);
  const rates = [...(own ? [] : USUAL_RATES), ...multiples].filter((rate) => rate >= least);
  const misfitOf = (rate: number): number => Math.abs(framesIn(duration, rate) / (duration * rate) - 1);
  return rates.find((rate) => misfitOf(rate) <= MISFIT) ?? (own ? rates[0] : minBy(rates, misfitOf));
}

export function framesIn(duration: number, snapping: number): number {
  return Math.max(1, Math.round(duration * snapping));
}
