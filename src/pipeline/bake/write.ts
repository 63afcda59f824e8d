// Writes a walker's file again with the planned takes in it.
import { slideOf } from '../../analysis/fixable.js';
import { measureClip } from '../../analysis/measure.js';
import type { ClipReport, Finding } from '../../analysis/report.js';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import type { Character } from '../../character/character.js';
import { warningsForBake, writeGlb } from '../../formats/write/choose-writer.js';
import type { BakedFile, Take } from '../../formats/write/take.js';
import type { MotionSettings } from '../../options/table.js';
import type { Clip } from '../../rig/clip.js';
import { describeError, WalkerError } from '../../rig/errors.js';
import type { Rig } from '../../rig/rig.js';
import type { Walker } from '../open.js';
import { reviewMotion } from '../review.js';
import { inFileAxes } from './file-axes.js';
import type { CheckedBakeOptions } from './options.js';
import type { BakePlan } from './plan.js';
import { checkStorable } from './storable.js';
import { toleranceFor } from './tolerance.js';

interface Written {
  files: BakedFile[];
  /** The verdict on each take as it was written. */
  reports: ClipReport[];
}

/** Of a stride: the slide that fitting may add to a mended clip. */
const FITTING_SLIDE = 0.003;

/** `file` has only its own clips, and no borrowed or combined ones. */
export async function writeTakes(
  file: Walker,
  character: Character,
  plans: BakePlan[],
  settings: MotionSettings,
  { format, onProgress }: CheckedBakeOptions,
  notes: string[],
): Promise<Written> {
  const takes = plans.map(({ take }) => take);
  takes.forEach(checkStorable);
  try {
    if (format === 'glb') {
      const look = { forward: character.forward, standIn: () => withStandIn(file.rig, character) };
      const stored = inFileAxes(file, file.rig, takes);
      const bytes = await writeGlb({ ...file, rig: stored.rig }, look, stored.takes, notes, onProgress);
      return { files: [{ path: 'model.glb', bytes }], reports: plans.map(({ review }) => review.report) };
    }
    return await writeCurves(file, character, plans, settings);
  } catch (error) {
    const { code, message } = describeError(error);
    throw new WalkerError(code, `${file.source} cannot be baked: ${message.replace(/\.$/, '')}.`);
  }
}

/** Fitted curves have few keys. A mended clip whose feet they would unsettle keeps all its keys instead. */
async function writeCurves(
  { original, rig }: Walker,
  character: Character,
  plans: BakePlan[],
  settings: MotionSettings,
): Promise<Written> {
  const { writeRigJson } = await import('../../formats/write/rig-json/write.js');
  const measured = new Map(plans.map(({ take, review }) => [take.clip, review.measurement]));
  const write = (unfitted: Clip[]): Written => {
    const { files, takes } = writeRigJson(
      original,
      rig,
      plans.map(({ take }) => take),
      (clip) =>
        unfitted.includes(clip)
          ? undefined
          : toleranceFor(character, measured.get(clip) ?? measureClip(character, clip)),
    );
    return {
      files,
      reports: takes.map((take, index) => judgeCurves(character, plans[index], take, settings)),
    };
  };
  const fitted = write([]);
  const spoilt = plans.filter(
    ({ motion, review }, index) => motion.original && isWorse(fitted.reports[index], review.report),
  );
  return spoilt.length > 0 ? write(spoilt.map(({ take }) => take.clip)) : fitted;
}

function isWorse(fitted: ClipReport, mended: ClipReport): boolean {
  const isNew = ({ code }: Finding): boolean => !mended.findings.some((finding) => finding.code === code);
  return (slideOf(fitted) ?? 0) > (slideOf(mended) ?? 0) + FITTING_SLIDE || fitted.findings.some(isNew);
}

/** Those of the file, and then those that retargeting added. */
export function warningsOf(walker: Walker): string[] {
  const file = walker.own ?? walker;
  return [...warningsForBake(file), ...walker.warnings.slice(file.warnings.length)];
}

/** Bare nodes would show nothing in any viewer, and would not say where a leg's last part meets the ground. */
async function withStandIn(rig: Rig, character: Character): Promise<Rig> {
  const { buildStandIn } = await import('../../autorig/stand-in/stand-in.js');
  return {
    ...rig,
    ...buildStandIn(character.rest.skeleton, { ...character, forward: AXIS_VECTORS[character.forward] }),
  };
}

/** Fitting changes the curves a little, so it is the written ones that are judged. */
function judgeCurves(
  character: Character,
  { motion }: BakePlan,
  { clip, speed, turn }: Take,
  settings: MotionSettings,
): ClipReport {
  const declared = motion.generated ? { ...motion.declared, speed, turn } : motion.declared;
  const { report } = reviewMotion(character, { ...motion, clip, declared }, settings);
  const { fix } = report;
  return fix ? { ...report, fix: { ...fix, slide: { ...fix.slide, after: slideOf(report) } } } : report;
}
