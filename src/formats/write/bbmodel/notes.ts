import { quote, warnOf } from '../../problems.js';
import type { KeyedTake } from '../keyframes/key-take.js';
import { noteLostMolang } from '../keyframes/scripted.js';
import { isOnce } from '../take.js';
import type { Project } from './project.js';

/** Says what writing a take has changed beside its keys, and what keys could not do. */
export function noteChanges(
  { groups, chains, animations, listed, placed, keyable }: Project,
  keyed: KeyedTake,
  notes: string[],
): void {
  const { take, channels, snapping, hasBase } = keyed;
  const { source = -1, clip } = take;
  const names = groups.map(({ name }) => name);
  noteLostMolang(notes, animations[source], keyed, names);
  if (!hasBase && source >= 0 && isOnce(take))
    notes.push(
      `The blend weight of ${quote(clip.name)} is not steady, so it is worked into the keys and cleared.`,
    );
  if (hasBase && channels.length > 0 && Number(listed[source].snapping ?? snapping) !== snapping)
    notes.push(`The snapping of ${quote(clip.name)} is now ${snapping} a second, to hold the new keys.`);
  const controls = chains.filter(({ control }) => channels.some(({ node }) => node === control));
  warnOf(
    notes,
    "These IK controls are keyed, and Blockbench's own solver bends the joints above them",
    controls.map(({ control }) => quote(names[control])),
  );
  const isMoved = clip.tracks.some(({ target }) => target === 0);
  warnOf(
    notes,
    'Elements that are in no group cannot be keyed, and stay behind',
    placed.flatMap(({ element, group }) =>
      group === 0 && isMoved && !keyable.has(0) && !groups[0].element ? quote(element.name) : [],
    ),
  );
}
