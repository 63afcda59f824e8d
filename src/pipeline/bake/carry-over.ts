import { isRecord } from '../../formats/json.js';
import { quote, warnOf } from '../../formats/problems.js';
import { isTimed, keptKeys, ownExtras, PACE_KEYS } from '../../formats/write/extras.js';
import type { Take } from '../../formats/write/take.js';
import type { Clip } from '../../rig/clip.js';
import type { Rig } from '../../rig/rig.js';

/** These describe a clip's keys, and would be untrue of other ones. */
const OF_THE_KEYS = [...PACE_KEYS, 'events', 'loop', 'recording'];

/** What the new animation takes over from the clip that it is made from, and from the one that it replaces. */
export function carryOver(
  { clips }: Rig,
  clip: Clip,
  { source, replaces, cycles, start }: Pick<Take, 'source' | 'replaces' | 'cycles' | 'start'>,
  notes: string[],
): Pick<Take, 'own' | 'order' | 'isOwn'> {
  const inherited = replaces === source ? {} : ownExtras(clips[replaces ?? -1]?.extras);
  const brought = ownExtras(clip.extras);
  const lost: string[] = [];
  for (const key of OF_THE_KEYS) {
    const [old, now] = [inherited, brought].map((extras) => JSON.stringify(extras[key] ?? []));
    if (old !== '[]' && old !== now) lost.push(quote(key));
    delete inherited[key];
  }
  warnOf(notes, 'Extras that describe the keys of the replaced animation go with them', lost);

  const own = { ...inherited, ...brought };
  const kept = keptKeys(own).map(quote);
  warnOf(
    notes,
    "The clip's own extras are kept, so the measured values are in extras.walkerPreview for",
    kept,
  );
  if (clip.extras !== undefined && !isRecord(clip.extras))
    notes.push("The clip's own extras are not an object, so they move to extras.value.");
  if ((cycles > 1 || start > 0) && ![own.events ?? []].flat().every(isTimed))
    notes.push('Events with no "time" in seconds are kept as they are, and neither repeated nor delayed.');

  const others = clips.filter((_, index) => index !== replaces);
  const isOwn = (source !== undefined && source === replaces && !clips[source].isDerived) || undefined;
  return { own, isOwn, order: 1 + others.reduce((most, { bakeOrder = 0 }) => Math.max(most, bakeOrder), 0) };
}
