// Finds whole strides in a clip, or near a range of one, whose ends need little closing.
import { findWalks } from '../analysis/find-walks.js';
import { estimateLocomotion } from '../analysis/locomotion.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import { cutClip, snapToKeys } from '../clip/cut.js';
import { clamp } from '../math/core.js';
import { maxBy } from '../math/series.js';
import type { Clip, TimeRange } from '../rig/clip.js';

/** Of a clip: whole strides that fill more of it than this are the clip itself, with an open seam. */
const NEARLY_ALL = 0.85;
/** Seconds on either side of a range in which its strides are looked for. */
const MARGIN = 1;

export function isOpen({ report }: Review): boolean {
  return report.findings.some(({ code, severity }) => code === 'loop-seam' && severity === 'error');
}

/** The longest run of whole strides in a clip that has part of another. */
export function wholeStridesOf(character: Character, clip: Clip): TimeRange | undefined {
  const range = maxBy(findWalks(character, clip), ([from, to]) => to - from);
  if (!range || range[1] - range[0] > NEARLY_ALL * clip.duration) return undefined;
  // The feet may pass near their start in a single stride too, but not with the whole body.
  return isOpen(reviewClip(character, cutClip(clip, range), { profile: 'creature' })) ? undefined : range;
}

/** The whole strides that are most like a range in place and length. Undefined if it closes as it is, or none is near. */
export function nearestStrides(
  character: Character,
  whole: Clip,
  [from, to]: TimeRange,
): TimeRange | undefined {
  const { findings } = reviewClip(character, { ...cutClip(whole, [from, to]), isPicked: true }).report;
  if (!findings.some(({ code }) => code === 'loop-seam')) return undefined;
  const start = Math.max(0, from - MARGIN);
  const walks = findWalks(character, cutClip(whole, [start, Math.min(whole.duration, to + MARGIN)]));
  const overlapOf = ([first, last]: TimeRange): number =>
    Math.min(to, start + last) - Math.max(from, start + first);
  const walk = maxBy(walks, overlapOf);
  if (!walk || overlapOf(walk) < (to - from) / 2) return undefined;
  const [first, last] = walk.map((time) => start + time);
  const strides =
    estimateLocomotion(character, { ...cutClip(whole, [first, last]), isPicked: true })?.strides ?? 1;
  const period = (last - first) / strides;
  const length = clamp(Math.round((to - from) / period), 1, strides) * period;
  const begin = clamp(from, first, last - length);
  return snapToKeys(whole, [begin, begin + length]);
}
