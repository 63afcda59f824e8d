// Turns a chosen motion into a report.
import { describeRig, type ClipReport, type FileReport } from '../analysis/report.js';
import { reviewClip, type Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import { profileOf, type SelectedClip } from './motion.js';
import type { Walker } from './open.js';

/** The one path to a verdict, for the element and the command line alike. */
export function reviewMotion(character: Character, motion: SelectedClip, settings: MotionSettings): Review {
  const { clip, declared, generated } = motion;
  const profile = profileOf(character.rig, settings);
  const { measurement, report } = reviewClip(character, clip, {
    profile,
    ignore: settings.ignore,
    declared,
    generated,
  });
  // The still pose that was measured says nothing of how a reactive walker moves.
  const unmeasured = { speed: null, speedRange: null, stride: null, legs: [] };
  return { measurement, report: motion.isReactive ? { ...report, ...unmeasured } : report };
}

export function reportOn(walker: Walker, character: Character, clips: ClipReport[]): FileReport {
  const { source } = walker;
  const warnings = [...character.notes, ...walker.warnings];
  return { source, rig: describeRig(character), clips, ...(warnings.length > 0 && { warnings }) };
}
