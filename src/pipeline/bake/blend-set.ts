// A gait at several headings, for a blend tree: the clips share a duration, and their feet are in step.
import type { Character } from '../../character/character.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import { minBy } from '../../math/series.js';
import { chooseMotion, legHeading } from '../motion.js';
import type { SelectedClip } from '../selected-clip.js';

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
  const generateAll = (shared: MotionSettings): Promise<SelectedClip[]> =>
    Promise.all(headings.map((heading) => generate(shared, heading)));

  const ahead = minBy(headings, (heading) => Math.abs(legHeading({ ...settings, heading })!));
  const { gait, duty } = (await generate({}, ahead)).generated!;
  // Only `auto` could give another row. `run` is kept, since on many legs it is more than its row's name.
  const footfalls = { gait: settings.gait === 'auto' ? gait : settings.gait, duty };
  // A higher frequency only shortens a stride, so the highest is one that every heading can reach.
  const frequency =
    settings.frequency ?? Math.max(...(await generateAll(footfalls)).map(({ clip }) => 1 / clip.duration));
  return { motions: await generateAll({ ...footfalls, frequency }), ahead: headings.indexOf(ahead) };
}
