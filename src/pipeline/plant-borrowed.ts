// Plants the feet of a walk that came from another skeleton.
import { OF_FEET } from '../analysis/codes.js';
import { estimateLocomotion } from '../analysis/locomotion.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import { mendMotion } from './mend.js';
import type { SelectedClip } from './selected-clip.js';
import { partOf } from './walks.js';

/** A foot cannot be planted across a seam that is open. */
const PLANTING = [...OF_FEET, 'loop-seam'];
/** Seconds. Planting takes about a thirtieth of a take's length, so of a longer one only a few strides are kept. */
const LONGEST_TAKE = 30;
const KEPT_STRIDES = 4;

export function plantBorrowed(
  character: Character,
  given: SelectedClip,
  settings: MotionSettings,
): SelectedClip {
  const motion =
    given.clip.duration > LONGEST_TAKE && !settings.clipRange ? middleStridesOf(character, given) : given;
  const planting = { ...settings, fix: [...(settings.fix ?? []), ...PLANTING] };
  let planted = mendMotion(character, motion, planting);
  const isMachine = (settings.profile ?? character.rig.conventions.profile) === 'machine';
  if (isMachine && planted.reasons?.['foot-slide']) {
    // A creature's walk may limp or fly by a machine's measure. It is planted all the same, and the report says so.
    const loosely = mendMotion(character, motion, { ...planting, profile: 'creature' });
    if (!loosely.reasons?.['foot-slide']) planted = loosely;
  }
  // Planting is part of retargeting, so only a fix that was asked for has a ghost and can be undone.
  return settings.fix?.length ? planted : { ...planted, fix: undefined };
}

function middleStridesOf(character: Character, motion: SelectedClip): SelectedClip {
  const { clip, whole = clip, range: [start] = [0] } = motion;
  const stride = clip.duration / estimateLocomotion(character, clip)!.strides;
  const length = Math.min(LONGEST_TAKE, KEPT_STRIDES * stride);
  const from = start + (clip.duration - length) / 2;
  return {
    declared: motion.declared,
    isDirectional: motion.isDirectional,
    ...partOf(character, whole, [from, from + length]),
    notice:
      'The borrowed take is long, so a few strides from its middle are used. Set "clip-range" for others.',
  };
}
