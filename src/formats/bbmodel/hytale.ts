// In Hytale a scale key stretches a group's own shape, and not the groups below it.
import { isRecord } from '../json.js';
import { recordsAt, uuidsKeyedIn, type Fields } from './fields.js';
import type { Outline } from './outliner.js';

/** Moves the elements of each group that has scale keys into a child, its `shape`. */
export function withShapeGroups(json: Fields, outline: Outline): Outline {
  const isScale = (key: unknown): boolean => isRecord(key) && key.channel === 'scale';
  const scaled = uuidsKeyedIn(recordsAt(json.animations, 'animations'), isScale);
  const groups = [...outline.groups];
  outline.groups.forEach((group, parent) => {
    if (!scaled.has(group.uuid)) return;
    const shape =
      groups.push({ ...group, uuid: undefined, name: `${group.name} (shape)`, parent, angles: [0, 0, 0] }) -
      1;
    groups[parent] = { ...group, shape };
  });
  const placed = outline.placed.map(({ element, group }) => ({
    element,
    group: groups[group].shape ?? group,
  }));
  return { ...outline, groups, placed };
}
