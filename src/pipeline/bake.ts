import type { ClipReport } from '../analysis/report.js';
import { isOnce, type BakedFile } from '../formats/write/take.js';
import type { MotionSettings } from '../options/table.js';
import { claimName } from './bake/name.js';
import { checkBakeOptions, type BakeContext, type BakeOptions } from './bake/options.js';
import { planTake, sourceOf, unpadded } from './bake/plan.js';
import { checkFormat, checkRequest } from './bake/request.js';
import { warningsOf, writeTakes } from './bake/write.js';
import { withJointValues } from './caller-joints.js';
import { chooseMotion } from './motion.js';
import { characterOf, type Walker } from './open.js';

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
  checkFormat(walker, settings, checked);
  const character = characterOf(walker, settings);
  const shown = await chooseMotion(character, settings);
  const whole = unpadded(shown);
  const motion =
    whole === shown
      ? shown
      : { ...whole, clip: withJointValues(walker.rig, whole.clip, settings.joints ?? {}) };
  const notes = [...warningsOf(walker), ...(motion.notice ? [motion.notice] : [])];
  checkRequest(character, motion, settings, checked, notes);
  // Borrowed clips are not in the file, so the one that is baked is written as a gait's would be.
  const own = { ...walker, rig: (walker.own ?? walker).rig };
  const source = isOnce(checked) ? sourceOf(own.rig, motion) : undefined;
  const { rig, ...place } = claimName(own, motion, checked.name, source, notes);
  const file = { ...own, rig };
  const planner = motion.isReactive ? (await import('./bake/run.js')).planRun : planTake;
  const plan = await planner(file, character, motion, settings, checked, notes, place);
  const { files, reports } = await writeTakes(file, character, [plan], settings, checked, notes);
  return { files, report: reports[0], notes };
}
