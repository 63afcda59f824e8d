// Finds the frames on which an animator set the keys of a clip.
import { percentile, sum } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { memoize } from '../rig/memo.js';
import { isMoving, keyTimes } from './keys.js';

/** Frames a second. Keys that are further apart are poses, with frames between them. */
const SLOWEST = 9.5;
const FASTEST = 241;
/** Likeliest first. */
const USUAL_RATES = [24, 30, 25, 20, 60, 48, 50, 120];
/** Of a frame: files round their times. */
const OFF_FRAME = 0.05;
/** Exporters add a key here and there between frames. */
const LEAST_ON_FRAMES = 0.9;
/** Seconds: closer keys are one, or the two sides of a jump. */
const SAME_TIME = 1e-3;

/** Frames a second, or undefined if the keys lie on no frames. */
export const frameRateOf = memoize(
  ({ fps, tracks }: Clip): number | undefined => fps ?? rateOfKeys(tracks.filter(isMoving).map(keyTimes)),
);

/** The same for the seconds at which each of several channels is keyed. */
export function rateOfKeys(channels: readonly ArrayLike<number>[]): number | undefined {
  const distinct = new Set<number>();
  for (const times of new Set(channels))
    for (let key = 0; key < times.length; key++) distinct.add(times[key]);
  const times = Array.from(Float64Array.from(distinct).sort()).filter(
    (time, key, all) => !(time - all[key - 1] < SAME_TIME),
  );
  if (times.length < 2) return undefined;
  const gaps = times.slice(1).map((time, key) => time - times[key]);
  const usualGap = percentile(gaps, 0.5, Math.floor);
  const onFramesAt = (rate: number): number[] =>
    gaps.filter((gap) => Math.abs(gap * rate - Math.max(1, Math.round(gap * rate))) <= OFF_FRAME);
  // One gap is too coarsely rounded to give the rate, so all that are whole frames are counted.
  const whole = onFramesAt(1 / usualGap);
  const measured = sum(whole, (gap) => Math.round(gap / usualGap)) / sum(whole, (gap) => gap);
  const fits = (rate: number): boolean => onFramesAt(rate).length >= LEAST_ON_FRAMES * gaps.length;
  // 23.976 is a rate of its own, and 23.9998 is not.
  const own = Math.abs(Math.round(measured) / measured - 1) < 5e-4 ? Math.round(measured) : measured;
  return [own, ...USUAL_RATES].find((rate) => rate > SLOWEST && rate < FASTEST && fits(rate));
}

/** For a motion with no frames of its own: about 30 a second, and a whole number of at least 12 in a cycle. */
export function evenFrameRate(duration: number): number {
  return duration > 0 ? Math.max(12, Math.round(30 * duration)) / duration : 30;
}
