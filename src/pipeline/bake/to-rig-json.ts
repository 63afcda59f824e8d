import { slideOf } from '../../analysis/fixable.js';
import { measureClip } from '../../analysis/measure.js';
import type { ClipReport } from '../../analysis/report.js';
import type { Character } from '../../character/character.js';
import { writeRigJson } from '../../formats/write/rig-json/write.js';
import type { Take } from '../../formats/write/take.js';
import type { Clip } from '../../rig/clip.js';
import { reviewMotion } from '../review.js';
import type { WriteJob, Written } from './job.js';
import type { BakePlan } from './plan.js';
import { isWorse } from './read-back.js';
import { toleranceFor } from './tolerance.js';

/** Of a stride: the slide that fitting may add to a mended clip. */
const FITTING_SLIDE = 0.003;

/** Fitted curves have few keys. A mended clip whose feet they would unsettle keeps all its keys instead. */
export async function write(job: WriteJob): Promise<Written> {
  const { file, character, plans } = job;
  if (file.rig.format !== 'rig-json') return (await import('./to-hinges.js')).writeHinged(job);
  const measured = new Map(plans.map(({ take, review }) => [take.clip, review.measurement]));
  const writeWith = (unfitted: Clip[]): Written => {
    const { files, takes } = writeRigJson(
      file.original,
      file.rig,
      plans.map(({ take }) => take),
      (clip) =>
        unfitted.includes(clip)
          ? undefined
          : toleranceFor(character, measured.get(clip) ?? measureClip(character, clip)),
    );
    return {
      files,
      reports: takes.map((take, index) => judgeCurves(character, plans[index], take)),
    };
  };
  const fitted = writeWith([]);
  const spoilt = plans.filter(
    ({ motion, review }, index) =>
      motion.original && isWorse(fitted.reports[index], review.report, FITTING_SLIDE),
  );
  return spoilt.length > 0 ? writeWith(spoilt.map(({ take }) => take.clip)) : fitted;
}

/** Fitting changes the curves a little, so it is the written ones that are judged. */
function judgeCurves(
  character: Character,
  { motion, settings }: BakePlan,
  { clip, speed, turn }: Take,
): ClipReport {
  const declared = motion.generated ? { ...motion.declared, speed, turn } : motion.declared;
  const { report } = reviewMotion(character, { ...motion, clip, declared }, settings);
  const { fix } = report;
  return fix ? { ...report, fix: { ...fix, slide: { ...fix.slide, after: slideOf(report) } } } : report;
}
