// A gait at several headings, for a blend tree: the clips share a duration, and their feet are in step.
import { significant } from '../../analysis/report.js';
import type { Character } from '../../character/character.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import { minBy } from '../../math/series.js';
import { chooseMotion, legHeading } from '../motion.js';
import type { SelectedClip } from '../selected-clip.js';

/** The most that the clip that goes ahead is hurried to keep in step with a side step. A run is quick already. */
const MOST_HURRY = { walking: 2, running: 1.25 };

/** A motion for each heading, and the index of the one that goes most nearly ahead. */
export async function generateBlendSet(
  character: Character,
  settings: MotionSettings,
  headings: number[],
): Promise<{ motions: SelectedClip[]; ahead: number }> {
  if (settings.gait === undefined || settings.gait === 'reactive') {
    throw new WalkerError(
      'invalid-setting',
      'A list of headings needs a gait with a cycle to generate. Set `gait` to `walk`, or give one heading.',
    );
  }
  const generate = (shared: MotionSettings, heading: number): Promise<SelectedClip> =>
    chooseMotion(character, { ...settings, ...shared, heading });

  const ahead = minBy(headings, (heading) => Math.abs(legHeading({ ...settings, heading })!));
  const { gait, duty, clip } = (await generate({}, ahead)).generated!;
  // Only `auto` could give another row. `run` is kept, since on many legs it is more than its row's name.
  const footfalls = { gait: settings.gait === 'auto' ? gait : settings.gait, duty };
  const needs = settings.frequency
    ? headings.map(() => settings.frequency!)
    : await Promise.all(
        headings.map(async (heading) => 1 / (await generate(footfalls, heading)).clip.duration),
      );
  // A higher frequency only shortens a stride, so the highest is one that every heading can reach.
  const frequency = Math.min(
    Math.max(...needs),
    MOST_HURRY[duty < 0.5 ? 'running' : 'walking'] / clip.duration,
  );
  const motions = headings.map(async (heading, index) => {
    if (settings.speed === undefined || needs[index] <= frequency)
      return generate({ ...footfalls, frequency }, heading);
    const speed = significant((settings.speed * frequency) / needs[index], 3);
    const notice = `At heading ${heading} the legs cannot make the speed and stay in step, so that clip's is ${speed}.`;
    return { ...(await generate({ ...footfalls, frequency, speed }, heading)), notice };
  });
  return { motions: await Promise.all(motions), ahead: headings.indexOf(ahead) };
}
