/** The ghost of a mended walk: the clip as it was. */
import type { FileReport } from '../analysis/report.js';
import { withJointValues } from '../pipeline/caller-joints.js';
import { reviewMotion } from '../pipeline/review.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { SelectedClip } from '../pipeline/selected-clip.js';
import type { CycleSolution, Ghost } from './solution.js';
import { stageMotionOf } from './staging.js';

/** `start` is the time in `original` at which the mended cycle was cut. */
export function ghostOfOriginal(
  mended: Pick<CycleSolution, 'model' | 'motion' | 'report'>,
  original: SelectedClip,
  start: number,
  character: Character,
  settings: MotionSettings,
): Ghost {
  const clip = withJointValues(character.rig, original.clip, settings.joints ?? {});
  const { measurement, report } = reviewMotion(character, { ...original, clip }, settings);
  const span = Math.min(1, mended.motion.clip.duration / clip.duration || 1);
  return {
    motion: stageMotionOf(mended.model, character, clip, measurement),
    report: { ...mended.report, clips: [report] } as FileReport,
    kept: { start: start / clip.duration, span },
  };
}
