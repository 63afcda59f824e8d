import { rounded } from '../../analysis/report.js';
import type { Character } from '../../character/character.js';
import { tracksOf } from '../../clip/sampled-clip.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import type { SelectedClip } from '../selected-clip.js';
import type { Walker } from '../open.js';
import { recordRun } from '../reactive/record.js';
import { reviewMotion } from '../review.js';
import { carryOver } from './carry-over.js';
import type { Place } from './name.js';
import type { CheckedBakeOptions } from './options.js';
import { namedTouchDowns, type BakePlan } from './plan.js';

/** The plan for a recording of a reactive walker, whose start pose is `still`. */
export async function planRun(
  walker: Walker,
  character: Character,
  still: SelectedClip,
  settings: MotionSettings,
  { format, cycles, start, ...options }: CheckedBakeOptions,
  notes: string[],
  { name, replaces }: Place,
): Promise<BakePlan> {
  if (format === 'rig-json')
    throw new WalkerError('unsupported', 'A reactive run travels, and a rig.json cannot; bake it to .glb.');
  if (cycles > 1)
    throw new WalkerError(
      'invalid-setting',
      'A reactive run does not repeat; give it a longer duration instead of cycles.',
    );
  const { sampled, ...pace } = await recordRun(
    walker,
    character,
    settings,
    options.duration ?? still.clip.duration,
    options.onProgress,
  );
  const hint = options.duration === undefined ? ' Give a duration for more or less.' : '';
  notes.push(`The first ${rounded(sampled.duration, 2)} s of the walk are recorded.${hint}`);
  notes.push('A reactive run has no cycle on a belt, so it is not judged.');
  const clip = { ...still.clip, name, duration: sampled.duration, looping: false };
  // The feet are down already at the start.
  const touchDowns = namedTouchDowns(character, sampled.contacts ?? []).filter(({ phase }) => phase > 0);
  const carried = carryOver(walker.rig, clip, { replaces, cycles, start }, notes);
  const motion = { ...still, clip };
  return {
    motion,
    take: {
      ...pace,
      clip: { ...clip, tracks: tracksOf(sampled) },
      touchDowns,
      cycles,
      start,
      replaces,
      travel: [0, 0, 0],
      ...carried,
    },
    review: reviewMotion(character, motion, settings),
    settings,
  };
}
