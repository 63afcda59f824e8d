import type { JudgeOptions } from '../analysis/judge.js';
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import { asBaked } from './as-baked.js';
import type { SelectedClip } from './selected-clip.js';

/** How a motion is to be judged: as the settings say, or else as it was when it was baked. */
export function judgeOptionsFor(
  { rig }: Character,
  { clip, declared, generated, padding, isFound }: SelectedClip,
  settings: MotionSettings,
): JudgeOptions & { ignore: string[] } {
  const baked = asBaked(clip);
  const profile = settings.profile ?? baked?.profile ?? rig.conventions.profile;
  // Travel that was asked for is no fault.
  const travels = (settings.rootMotion ?? baked?.rootMotion) === 'travel';
  const ignore = [...(settings.ignore ?? []), ...(travels ? ['root-drift'] : [])];
  return { profile, ignore, declared, generated, padding, isExcerpt: isFound };
}
