import type { Animation } from '../../bbmodel/animations.js';
import { expressionsOf } from '../../bbmodel/keys.js';
import { quote, warnOf } from '../../problems.js';
import type { KeyedTake } from './key-take.js';

/** Notes the Molang of `source` that the take does not keep. It may have read values that only the game knows. */
export function noteLostMolang(
  notes: string[],
  source: Animation | undefined,
  { take, channels, hasBase }: KeyedTake,
  names: string[],
): void {
  const lost = (source?.channels ?? []).filter(
    ({ node, channel, keys }) =>
      keys.some((key) => expressionsOf(key).length > 0) &&
      (!hasBase || channels.some((each) => each.node === node && each.channel === channel)),
  );
  warnOf(
    notes,
    `In ${quote(take.clip.name)}, keys take the place of Molang for`,
    lost.map(({ node }) => quote(names[node])),
  );
}
