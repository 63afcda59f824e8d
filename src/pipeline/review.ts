// Turns a chosen motion into a report.
import { describeRig, rounded, type ClipReport, type FileReport } from '../analysis/report.js';
import { claimsToWalk, isLocomotion } from '../analysis/locomotion.js';
import { whyNoWalk } from '../analysis/reasons.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { JudgeOptions } from '../analysis/judge.js';
import type { Clip } from '../rig/clip.js';
import { asBaked, CARRIED, isUnchanged, type AsBaked } from './as-baked.js';
import { defaultClip, profileOf, type SelectedClip } from './motion.js';
import type { Walker } from './open.js';
import { partsOf } from './walks.js';

/** The one path to a verdict, for the element and the command line alike. */
export function reviewMotion(character: Character, motion: SelectedClip, settings: MotionSettings): Review {
  const { clip, declared, generated, range, padding, isFound } = motion;
  const baked = asBaked(clip);
  const profile = settings.profile ?? baked?.profile ?? profileOf(character.rig, settings);
  const options = { profile, ignore: settings.ignore, declared, generated, padding, isExcerpt: isFound };
  const { measurement, report } =
    (baked && reviewAsBaked(character, clip, baked, options)) ?? reviewClip(character, clip, options);
  // The still pose that was measured says nothing of how a reactive walker moves.
  const unmeasured = { speed: null, speedRange: null, stride: null, legs: [] };
  if (motion.isReactive) return { measurement, report: { ...report, ...unmeasured } };
  const { name, ...rest } = report;
  return {
    measurement,
    report: range ? { name, range: [rounded(range[0]), rounded(range[1])], ...rest } : report,
  };
}

/** Undefined for a clip that has been edited since it was baked. */
function reviewAsBaked(
  character: Character,
  clip: Clip,
  baked: AsBaked,
  options: JudgeOptions,
): Review | undefined {
  const { gait, findings } = baked;
  const review = reviewClip(character, clip, {
    ...options,
    generated: gait === undefined ? undefined : { gait, misses: [], adjustments: [] },
    carried: options.profile === baked.profile ? { codes: CARRIED, findings } : undefined,
  });
  return isUnchanged(baked, review.report) ? review : undefined;
}

export function reportOn(walker: Walker, character: Character, clips: ClipReport[]): FileReport {
  const { source } = walker;
  const warnings = [...character.notes, ...walker.warnings];
  const usual = defaultClip(character);
  const hasWalk =
    !!usual &&
    (isLocomotion(character, usual) ||
      partsOf(character, usual).length > 0 ||
      // It has a finding of its own, unless part of it could not be played.
      (claimsToWalk(character, usual) && !usual.isIncomplete));
  return {
    source,
    rig: describeRig(character),
    clips,
    ...(warnings.length > 0 && { warnings }),
    ...(!hasWalk && { reason: whyNoWalk(character) }),
  };
}
