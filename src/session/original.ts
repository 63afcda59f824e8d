/** The ghost of a mended walk: the clip as it was. */
import type { Measurement } from '../analysis/measurement.js';
import type { FileReport } from '../analysis/report.js';
import { withJointValues } from '../pipeline/caller-joints.js';
import { reviewMotion } from '../pipeline/review.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { SelectedClip } from '../pipeline/selected-clip.js';
import type { CycleSolution, Ghost } from './solution.js';
import { stageMotionOf } from './staging.js';

/** Moments of the cycle at which the feet of the two clips are compared. */
const PROBES = 24;

export function ghostOfOriginal(
  mended: Pick<CycleSolution, 'model' | 'motion' | 'report'>,
  original: SelectedClip,
  character: Character,
  settings: MotionSettings,
): Ghost {
  const clip = withJointValues(character.rig, original.clip, settings.joints ?? {});
  const { measurement, report } = reviewMotion(character, { ...original, clip }, settings);
  const span = Math.min(1, mended.motion.clip.duration / clip.duration || 1);
  return {
    motion: stageMotionOf(mended.model, character, clip, measurement),
    report: { ...mended.report, clips: [report] } as FileReport,
    kept: { start: startOfCut(measurement, mended.motion.measurement, span), span },
  };
}

/** The phase of `whole` from which its feet best match those of `cut`, which lasts for `span` of it. */
function startOfCut(whole: Measurement, cut: Measurement, span: number): number {
  const gapFrom = (first: number): number => {
    let sum = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const inCut = Math.floor((probe / PROBES) * cut.samples);
      const inWhole = (first + Math.floor((inCut / cut.samples) * span * whole.samples)) % whole.samples;
      cut.legs.forEach(({ path }, leg) => {
        for (let axis = 0; axis < 3; axis++)
          sum += Math.abs(path[3 * inCut + axis] - whole.legs[leg].path[3 * inWhole + axis]);
      });
    }
    return sum;
  };
  const starts = Math.round((1 - span) * whole.samples) + 1;
  const gaps = Array.from({ length: starts }, (_, first) => gapFrom(first));
  return gaps.indexOf(Math.min(...gaps)) / whole.samples;
}
