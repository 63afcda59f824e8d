// Gives a walker whose file has one clip for each node the clips that play them together.
import { combineClips, groupsByNode } from '../clip/combine.js';
import { uniqueNames } from '../rig/names.js';
import type { Clip } from '../rig/clip.js';
import { bakeRecordOf } from '../formats/bake-record.js';
import type { ReadResult } from '../formats/source.js';

const NAME = 'combined';

const isBaked = ({ extras }: Clip): boolean => !!bakeRecordOf(extras);

/** The combined clips come after the file's. The result's `own` is the walker as it was. */
export function withCombinedClips<File extends ReadResult>(file: File): File & { own?: File } {
  const { rig, warnings } = file;
  const groups = rig.conventions.mayHaveClipPerNode
    ? groupsByNode(rig.clips.filter((clip) => !isBaked(clip)))
    : [];
  if (groups.length === 0) return file;
  const own = rig.clips.map((clip) => (groups.flat().includes(clip) ? { ...clip, isPartial: true } : clip));
  const names = uniqueNames([...own.map(({ name }) => name), ...groups.map(() => NAME)]).slice(own.length);
  // An earlier bake has written the combined clip already.
  if (own.some((clip) => isBaked(clip) && clip.name === NAME))
    return { ...file, rig: { ...rig, clips: own }, own: file };
  const combined = groups.map((group, index) => combineClips(group, names[index]));
  const notes = groups.map(
    ({ length }, index) => `${length} clips each move one node, so they play together as "${names[index]}".`,
  );
  return {
    ...file,
    rig: { ...rig, clips: [...own, ...combined] },
    warnings: [...warnings, ...notes],
    own: file,
  };
}
