import { measureClip } from '../analysis/measure.js';
import type { ClipReport } from '../analysis/report.js';
import { AXIS_VECTORS, type Anatomy } from '../anatomy/anatomy.js';
import type { BakedFile, Take } from '../formats/write/take.js';
import type { MotionSettings } from '../options/table.js';
import { describeError, WalkerError } from '../rig/errors.js';
import type { Rig } from '../rig/rig.js';
import { checkBakeOptions, type BakeOptions } from './bake/options.js';
import { planTake } from './bake/plan.js';
import { toleranceFor } from './bake/tolerance.js';
import { chooseMotion, type Motion } from './motion.js';
import { anatomyOf, type Walker } from './open.js';
import { reviewMotion } from './review.js';

export type { BakeOptions };

export interface Baked {
  /** The GLB or the `rig.json`, then the files that belong beside a `rig.json`. */
  files: BakedFile[];
  /** The verdict on one cycle of the new animation, under the name that it was given. */
  report: ClipReport;
  /** What was renamed, replaced or left out, one plain sentence each. */
  notes: string[];
}

/** The walker's own file, with the motion that `settings` choose as its last animation. */
export async function bakeWalker(
  walker: Walker,
  settings: MotionSettings,
  options: BakeOptions,
): Promise<Baked> {
  const checked = checkBakeOptions(options);
  if (checked.format === 'rig-json' && walker.rig.format !== 'rig-json') {
    throw new WalkerError(
      'unsupported',
      `${walker.source} has bones that turn freely, and a rig.json can only hold hinges; bake it to .glb.`,
    );
  }
  const anatomy = anatomyOf(walker, settings);
  const motion = chooseMotion(walker.rig, anatomy, settings);
  const plan = settings.gait === 'reactive' ? (await import('./bake/run.js')).planRun : planTake;
  // Borrowed clips are not in the file, so the one that is baked is written as a gait's would be.
  const file = { ...walker, rig: (walker.own ?? walker).rig };
  const { rig, take, review, notes } = await plan(file, anatomy, motion, settings, checked);
  try {
    if (checked.format === 'glb') {
      const bytes = await writeGlb({ ...walker, rig }, anatomy, take, notes);
      return { files: [{ path: 'model.glb', bytes }], report: review.report, notes };
    }
    if (take.cycles > 1 && review.report.rootMotion) {
      notes.push('The travel starts over in each cycle, since joints have limits. In a GLB it adds up.');
    }
    const { writeRigJson } = await import('../formats/write/rig-json/write.js');
    const written = writeRigJson(walker.original, rig, take, (clip) =>
      toleranceFor(rig, anatomy, clip === take.clip ? review.measurement : measureClip(rig, anatomy, clip)),
    );
    // Fitting changes the curves a little, so it is the written ones that are judged.
    const { report } = reviewMotion(walker.rig, anatomy, asWritten(motion, written.take), settings);
    return { files: written.files, report, notes };
  } catch (error) {
    const { code, message } = describeError(error);
    throw new WalkerError(code, `${walker.source} cannot be baked: ${message.replace(/\.$/, '')}.`);
  }
}

async function writeGlb(
  { rig, original }: Walker,
  anatomy: Anatomy,
  take: Take,
  notes: string[],
): Promise<Uint8Array> {
  if (original && (rig.format === 'glb' || rig.format === 'gltf')) {
    return (await import('../formats/write/gltf/from-gltf.js')).glbFromGltf(original, rig, take, notes);
  }
  const { glbFromParts } = await import('../formats/write/glb/from-parts.js');
  if (rig.meshes.length > 0) return glbFromParts(rig, anatomy.forward, take, notes);
  notes.push('No meshes were found, so the GLB shows a stand-in drawn from the pivots.');
  return glbFromParts(await withStandIn(rig, anatomy), anatomy.forward, take, notes);
}

/** Bare nodes would show nothing in any viewer, and would not say where a leg's last part meets the ground. */
async function withStandIn(rig: Rig, anatomy: Anatomy): Promise<Rig> {
  const { buildStandIn } = await import('../formats/stand-in/stand-in.js');
  return { ...rig, ...buildStandIn(rig, { ...anatomy, forward: AXIS_VECTORS[anatomy.forward] }) };
}

function asWritten(motion: Motion, { clip, speed, turn }: Take): Motion {
  return {
    ...motion,
    clip,
    declared: motion.generated ? { ...motion.declared, speed, turn } : motion.declared,
  };
}
