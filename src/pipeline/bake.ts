import type { ClipReport } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { isOnce, type BakedFile } from '../formats/write/take.js';
import type { MotionSettings } from '../options/table.js';
import { generateBlendSet } from './bake/blend-set.js';
import { claimName, claimsFor } from './bake/name.js';
import { checkBakeOptions, type BakeContext, type BakeOptions } from './bake/options.js';
import { planTake, sourceOf, unpadded, type BakePlan } from './bake/plan.js';
import { qualifierFor } from './bake/qualify.js';
import { checkFormat, checkRequest } from './bake/request.js';
import { warningsOf, writeTakes } from './bake/write.js';
import { withJointValues } from './caller-joints.js';
import { chooseMotion } from './motion.js';
import { characterOf, type Walker } from './open.js';
import type { SelectedClip } from './selected-clip.js';

export type { BakeOptions };

export interface Baked {
  /** The file of that format, then those that belong beside a `rig.json`. */
  files: BakedFile[];
  /** The verdict on one cycle of the animation that plays by default, under the name that it was given. */
  report: ClipReport;
  /** The same for every new animation: one, or one for each of a list of headings. */
  clips: ClipReport[];
  /** What was renamed, replaced, embedded or left out, one plain sentence each. */
  notes: string[];
}

/**
 * The walker's own file, with the motion that `given` chooses as the animation that plays by default. For a list
 * of headings it gains a clip for each.
 */
export async function bakeWalker(
  walker: Walker,
  given: MotionSettings,
  options: BakeOptions,
  context: BakeContext = {},
): Promise<Baked> {
  const checked = { ...checkBakeOptions(options), ...context };
  const { heading: headings = [] } = checked;
  const settings = { ...given, heading: headings[0] ?? given.heading };
  checkFormat(walker, settings, checked);
  const character = characterOf(walker, settings);
  const { motions, ahead } =
    headings.length > 1
      ? await generateBlendSet(character, settings, headings)
      : { motions: [await wholeMotion(character, settings)], ahead: 0 };
  const notes = warningsOf(walker);
  // Borrowed clips are not in the file, so the one that is baked is written as a gait's would be.
  const file = { ...walker, rig: (walker.own ?? walker).rig };
  const claims = claimsFor(file, motions, checked.name, await qualifierFor(file, checked.format));
  const plans: BakePlan[] = [];
  for (const [index, motion] of motions.entries()) {
    if (motion.notice) notes.push(motion.notice);
    checkRequest(character, motion, settings, checked, notes);
    const source = isOnce(checked) ? sourceOf(file.rig, motion) : undefined;
    const { rig, ...place } = claimName(file, claims[index], source, notes);
    file.rig = rig;
    const planner = motion.isReactive ? (await import('./bake/run.js')).planRun : planTake;
    plans.push(await planner(file, character, motion, settings, checked, notes, place));
  }
  // The highest order plays by default.
  if (plans.length > 1) plans[ahead].take.order = 1 + Math.max(...plans.map(({ take }) => take.order!));
  const { files, reports } = await writeTakes({ file, character, plans, options: checked, notes });
  return { files, report: reports[ahead], clips: reports, notes: [...new Set(notes)] };
}

async function wholeMotion(character: Character, settings: MotionSettings): Promise<SelectedClip> {
  const shown = await chooseMotion(character, settings);
  const whole = unpadded(shown);
  if (whole === shown) return shown;
  return { ...whole, clip: withJointValues(character.rig, whole.clip, settings.joints ?? {}) };
}
