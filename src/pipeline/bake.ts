import { measureClip } from '../analysis/measure.js';
import type { ClipReport } from '../analysis/report.js';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { checkWritable, warningsForBake, writeGlb } from '../formats/write/choose-writer.js';
import type { BakedFile, Take } from '../formats/write/take.js';
import type { MotionSettings } from '../options/table.js';
import { describeError, WalkerError } from '../rig/errors.js';
import type { Rig } from '../rig/rig.js';
import { inFileAxes } from './bake/file-axes.js';
import { checkBakeOptions, type BakeContext, type BakeOptions } from './bake/options.js';
import { planTake } from './bake/plan.js';
import { checkRequest } from './bake/request.js';
import { checkStorable } from './bake/storable.js';
import { toleranceFor } from './bake/tolerance.js';
import { chooseMotion } from './motion.js';
import type { SelectedClip } from './selected-clip.js';
import { characterOf, type Walker } from './open.js';
import { reviewMotion } from './review.js';

export type { BakeOptions };

export interface Baked {
  /** The GLB or the `rig.json`, then the files that belong beside a `rig.json`. */
  files: BakedFile[];
  /** The verdict on one cycle of the new animation, under the name that it was given. */
  report: ClipReport;
  /** What was renamed, replaced, embedded or left out, one plain sentence each. */
  notes: string[];
}

/** The walker's own file, with the motion that `settings` choose as the animation that plays by default. */
export async function bakeWalker(
  walker: Walker,
  settings: MotionSettings,
  options: BakeOptions,
  context: BakeContext = {},
): Promise<Baked> {
  const checked = { ...checkBakeOptions(options), ...context };
  checkWritable(walker, walker.source, checked.format);
  const character = characterOf(walker, settings);
  const shown = await chooseMotion(character, settings);
  // Padding is left out only to be seen past. The file's clip is copied whole.
  const motion =
    shown.padding && !shown.isFound
      ? await chooseMotion(character, { ...settings, clipRange: [0, shown.whole!.duration] })
      : shown;
  const notes = [...warningsOf(walker), ...(motion.notice ? [motion.notice] : [])];
  checkRequest(character, motion, settings, checked, notes);
  const plan = settings.gait === 'reactive' ? (await import('./bake/run.js')).planRun : planTake;
  // Borrowed clips are not in the file, so the one that is baked is written as a gait's would be.
  const file = { ...walker, rig: (walker.own ?? walker).rig };
  const { rig, take, review } = await plan(file, character, motion, settings, checked, notes);
  checkStorable(take);
  try {
    if (checked.format === 'glb') {
      const look = { forward: character.forward, standIn: () => withStandIn(rig, character) };
      const stored = inFileAxes(walker, rig, take);
      const bytes = await writeGlb(
        { ...walker, rig: stored.rig },
        look,
        stored.take,
        notes,
        context.onProgress,
      );
      return { files: [{ path: 'model.glb', bytes }], report: review.report, notes };
    }
    const { writeRigJson } = await import('../formats/write/rig-json/write.js');
    const written = writeRigJson(walker.original, rig, take, (clip) =>
      toleranceFor(character, clip === take.clip ? review.measurement : measureClip(character, clip)),
    );
    // Fitting changes the curves a little, so it is the written ones that are judged.
    const { report } = reviewMotion(character, asWritten(motion, written.take), settings);
    return { files: written.files, report, notes };
  } catch (error) {
    const { code, message } = describeError(error);
    throw new WalkerError(code, `${walker.source} cannot be baked: ${message.replace(/\.$/, '')}.`);
  }
}

/** Those of the file, and then those that retargeting added. */
function warningsOf(walker: Walker): string[] {
  const file = walker.own ?? walker;
  return [...warningsForBake(file), ...walker.warnings.slice(file.warnings.length)];
}

/** Bare nodes would show nothing in any viewer, and would not say where a leg's last part meets the ground. */
async function withStandIn(rig: Rig, character: Character): Promise<Rig> {
  const { buildStandIn } = await import('../autorig/stand-in/stand-in.js');
  return {
    ...rig,
    ...buildStandIn(character.rest.skeleton, { ...character, forward: AXIS_VECTORS[character.forward] }),
  };
}

function asWritten(motion: SelectedClip, { clip, speed, turn }: Take): SelectedClip {
  return {
    ...motion,
    clip,
    declared: motion.generated ? { ...motion.declared, speed, turn } : motion.declared,
  };
}
