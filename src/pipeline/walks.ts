// Lists the walks of a rig: whole clips, and the parts of a clip that holds more than a walk.
import { readName } from '../analysis/clip-name.js';
import { findCycle, type Padding } from '../analysis/cycle.js';
import { facingForward } from '../analysis/face-forward.js';
import { findWalks } from '../analysis/find-walks.js';
import { claimsToWalk, estimateLocomotion, isLocomotion } from '../analysis/locomotion.js';
import type { Character } from '../character/character.js';
import { cutClip, snapToKeys } from '../clip/cut.js';
import type { Clip, TimeRange } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { asBaked } from './as-baked.js';
import { memoize } from '../rig/memo.js';

/** A clip, or a part of one. */
export interface ClipPart {
  /** What is played and judged. */
  clip: Clip;
  /** The rig's clip that it is, or was cut from. */
  whole: Clip;
  range?: TimeRange;
  /** What was cut from around a cycle, which a game would still play. */
  padding?: Padding;
  /** Set when the range was found among other actions. Nobody meant its ends to meet. */
  isFound?: boolean;
}

/** Seconds: a shorter clip holds no more than one action. */
const SHORTEST_TIMELINE = 1.5;
/** Seconds: a take that is longer is not one stride, so nobody meant its ends to meet. */
const LONGEST_LOOP = 2;
/** Seconds: what a range loses by being written in a report. */
const SAME_TIME = 0.002;

const foundParts = memoize<Character, [], Map<Clip, ClipPart[]>>(() => new Map());

/** Every clip, or part of one, that walks or says that it does. */
export const walksOf = memoize((character: Character): ClipPart[] =>
  character.rig.clips.flatMap((whole) => {
    const parts = partsOf(character, whole);
    if (parts.length > 0) return parts;
    if (isLongTake(whole) && !claimsToWalk(character, whole)) return [];
    return isLocomotion(character, whole) || claimsToWalk(character, whole) || asBaked(whole)?.gait
      ? [partOf(character, whole)]
      : [];
  }),
);

const hasWholeWalk = memoize((character: Character): boolean =>
  character.rig.clips.some(
    (clip) => clip.bakeOrder === undefined && estimateLocomotion(character, clip)?.isSteady,
  ),
);

/** The walks among the other actions of one clip. A file with a clip for its walk keeps its actions apart. */
export function partsOf(character: Character, whole: Clip): ClipPart[] {
  const known = foundParts(character);
  if (whole.isCapture && !known.has(whole)) known.set(whole, partsOfCapture(character, whole));
  const { travels, acts } = readName(whole.name);
  const maySearch =
    character.legs.length > 0 && whole.duration >= SHORTEST_TIMELINE && !whole.isRecording && !acts;
  if (maySearch && !known.has(whole)) {
    const estimate = estimateLocomotion(character, whole);
    const isMixed = estimate
      ? !estimate.isSteady || estimate.isCutShort
      : travels || !hasWholeWalk(character);
    const ranges = isMixed ? findWalks(character, whole) : [];
    const parts = ranges.map((range): ClipPart => ({
      clip: excerptOf(character, whole, range),
      whole,
      range,
      isFound: true,
    }));
    if (estimate?.isSteady && parts.length === 1)
      parts[0].padding = { before: ranges[0][0], after: whole.duration - ranges[0][1], ending: 'stride' };
    known.set(whole, parts);
  }
  return known.get(whole) ?? [];
}

/** One that was baked or mended is a cycle. */
function isRawTake(clip: Clip): boolean {
  return !!clip.isCapture && !asBaked(clip);
}

function isLongTake(clip: Clip): boolean {
  return isRawTake(clip) && clip.duration > LONGEST_LOOP;
}

/** A take is searched whatever it is called. */
function partsOfCapture(character: Character, whole: Clip): ClipPart[] {
  if (character.legs.length === 0 || !isRawTake(whole)) return [];
  const excerpt = memoize((range: TimeRange) => excerptOf(character, whole, range));
  const ranges = findWalks(character, whole, (range) => isLocomotion(character, excerpt(range)));
  return ranges.map((range) => ({ clip: excerpt(range), whole, range, isFound: true }));
}

/** The clip in `asked`. With no range it is whole, unless it is mostly padding and would look frozen. */
export function partOf(character: Character, whole: Clip, asked?: TimeRange): ClipPart {
  if (!asked) {
    if (isLongTake(whole)) return { clip: whole, whole, isFound: true };
    const { range, padding } = findCycle(character, whole);
    const isMostlyPadding = range[1] - range[0] < whole.duration / 2 && isLocomotion(character, whole);
    return isMostlyPadding ? { clip: cutClip(whole, range), whole, range, padding } : { clip: whole, whole };
  }
  const snapped = snapToKeys(whole, asked);
  const [from, end] = snapped[0] < snapped[1] ? snapped : asked;
  const range: TimeRange = [from, Math.min(end, whole.duration)];
  if (!(range[0] < range[1])) {
    const length = Number(whole.duration.toPrecision(5));
    throw new WalkerError(
      'invalid-setting',
      `clip-range starts at ${asked[0]} s, but "${whole.name}" ends at ${length} s.`,
    );
  }
  if (range[0] === 0 && range[1] === whole.duration) return { clip: whole, whole };
  const isSame = (part: ClipPart): boolean =>
    part.range!.every((time, at) => Math.abs(time - range[at]) < SAME_TIME);
  return (
    partsOf(character, whole).find(isSame) ?? {
      clip: { ...excerptOf(character, whole, range), isPicked: true },
      whole,
      range,
    }
  );
}

/** What the file says beside the keys, such as events, is timed for the whole clip. */
function excerptOf(character: Character, whole: Clip, range: TimeRange): Clip {
  const excerpt = { ...cutClip(whole, range), extras: undefined, bakeOrder: undefined };
  return whole.isCapture ? facingForward(character, excerpt) : excerpt;
}
