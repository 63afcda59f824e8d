// Turns a chosen motion into a report.
import type { Code } from '../analysis/codes.js';
import { fixableIn, slideOf } from '../analysis/fixable.js';
import {
  describeRig,
  describeUsed,
  rounded,
  type ClipReport,
  type ReadFileReport,
} from '../analysis/report.js';
import { claimsToWalk, isLocomotion } from '../analysis/locomotion.js';
import { whyNoWalk } from '../analysis/reasons.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { JudgeOptions } from '../analysis/judge.js';
import type { Clip } from '../rig/clip.js';
import { asBaked, CARRIED, isUnchanged, type AsBaked } from './as-baked.js';
import { judgeOptionsFor } from './judge-options.js';
import { defaultClip } from './motion.js';
import type { SelectedClip } from './selected-clip.js';
import type { Walker } from './open.js';
import { partsOf } from './walks.js';

/** The one path to a verdict, for the element and the command line alike. */
export function reviewMotion(character: Character, motion: SelectedClip, settings: MotionSettings): Review {
  const { clip, range, generated } = motion;
  const baked = asBaked(clip);
  const options = judgeOptionsFor(character, motion, settings);
  const { measurement, report } =
    (baked && reviewAsBaked(character, clip, baked, options)) ?? reviewClip(character, clip, options);
  // The still pose that was measured says nothing of how a reactive walker moves.
  const unmeasured = { speed: null, speedRange: null, stride: null, legs: [] };
  if (motion.isReactive) return { measurement, report: { ...report, ...unmeasured } };
  const { name, ...rest } = withFixes(report, motion, options.ignore);
  return {
    measurement,
    report: {
      name,
      ...(range && { range: [rounded(range[0]), rounded(range[1])] }),
      ...rest,
      ...(generated && { used: describeUsed(generated.used) }),
    },
  };
}

/** Adds what `fix` could do, and what it has done. */
function withFixes(
  report: ClipReport,
  { generated, clip, fix, reasons }: SelectedClip,
  ignore: string[],
): ClipReport {
  const isOpen = (code: Code): boolean => !ignore.includes(code) && !reasons?.[code];
  const fixable = generated || clip.isRecording || clip.isIncomplete ? [] : fixableIn(report).filter(isOpen);
  const findings = report.findings.map((finding) => {
    const reason = reasons?.[finding.code];
    return reason ? { ...finding, hint: `It could not be mended: ${reason}` } : finding;
  });
  return {
    ...report,
    findings,
    ...(fixable.length > 0 && { fixable }),
    ...(fix && { fix: { ...fix.report, slide: { ...fix.report.slide, after: slideOf(report) } } }),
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

export function reportOn(walker: Walker, character: Character, clips: ClipReport[]): ReadFileReport {
  const { source, retarget } = walker;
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
    ...(retarget && { retarget }),
    ...(warnings.length > 0 && { warnings }),
    ...(!hasWalk && { reason: whyNoWalk(character) }),
  };
}
