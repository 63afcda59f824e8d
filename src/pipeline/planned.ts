// Applies a plan's rules to the clips of a model.
import type { Character } from '../character/character.js';
import { isSkipped, settingsFor, type Plan } from '../options/plan.js';
import type { MotionSettings } from '../options/table.js';
import { chooseMotion } from './motion.js';
import { partOf, walksOf, type ClipPart } from './walks.js';

/** Every walk, but that a clip with a range of its own gives just that range. */
export function plannedWalks(character: Character, plan: Plan): { parts: ClipPart[]; skipped: string[] } {
  const skipped: string[] = [];
  const parts = character.rig.clips.flatMap((whole) => {
    const { clipRange } = settingsFor(plan, whole.name);
    const walks = walksOf(character).filter((part) => part.whole === whole);
    if (!isSkipped(plan, whole.name)) return clipRange ? [partOf(character, whole, clipRange)] : walks;
    if (walks.length > 0 || clipRange) skipped.push(whole.name);
    return [];
  });
  return { parts, skipped };
}

/** Those of the one motion that the plan picks. To pick a clip overrides its `skip`. */
export async function settingsOfChosen(character: Character, plan: Plan): Promise<MotionSettings> {
  const { gait, clip, heading, aim } = plan.settings;
  if (gait !== undefined || !plan.clips?.length) return settingsFor(plan, gait);
  const { whole } = await chooseMotion(character, { clip, heading, aim });
  return settingsFor(plan, whole?.name ?? 'walk');
}
