// Writes a walker's file again with the planned takes in it.
import { slideOf } from '../../analysis/fixable.js';
import { measureClip } from '../../analysis/measure.js';
import type { ClipReport } from '../../analysis/report.js';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import type { Character } from '../../character/character.js';
import { warningsForBake, writeGlb } from '../../formats/write/choose-writer.js';
import type { BakedFile, Take } from '../../formats/write/take.js';
import type { MotionSettings } from '../../options/table.js';
import { describeError, WalkerError } from '../../rig/errors.js';
import type { Rig } from '../../rig/rig.js';
import type { Walker } from '../open.js';
import { reviewMotion } from '../review.js';
import { inFileAxes } from './file-axes.js';
import type { CheckedBakeOptions } from './options.js';
import type { BakePlan } from './plan.js';
import { checkStorable } from './storable.js';
import { toleranceFor } from './tolerance.js';

/** Gives the files, and the verdict on each take as it was written. `file` has only its own clips. */
export async function writeTakes(
  file: Walker,
  character: Character,
  plans: BakePlan[],
  settings: MotionSettings,
  { format, onProgress }: CheckedBakeOptions,
  notes: string[],
): Promise<{ files: BakedFile[]; reports: ClipReport[] }> {
  const takes = plans.map(({ take }) => take);
  takes.forEach(checkStorable);
  try {
    if (format === 'glb') {
      const look = { forward: character.forward, standIn: () => withStandIn(file.rig, character) };
      const stored = inFileAxes(file, file.rig, takes);
      const bytes = await writeGlb({ ...file, rig: stored.rig }, look, stored.takes, notes, onProgress);
      return { files: [{ path: 'model.glb', bytes }], reports: plans.map(({ review }) => review.report) };
    }
    const { writeRigJson } = await import('../../formats/write/rig-json/write.js');
    const measured = new Map(plans.map(({ take, review }) => [take.clip, review.measurement]));
    const written = writeRigJson(file.original, file.rig, takes, (clip) =>
      toleranceFor(character, measured.get(clip) ?? measureClip(character, clip)),
    );
    const reports = written.takes.map((take, index) => judgeCurves(character, plans[index], take, settings));
    return { files: written.files, reports };
  } catch (error) {
    const { code, message } = describeError(error);
    throw new WalkerError(code, `${file.source} cannot be baked: ${message.replace(/\.$/, '')}.`);
  }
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
