// Chooses the clip whose carriage a generated gait keeps.
import { likeliestWalk } from '../analysis/choose-clip.js';
import { readName } from '../analysis/clip-name.js';
import { findCycle } from '../analysis/cycle.js';
import { isLocomotion } from '../analysis/locomotion.js';
import { measureClip } from '../analysis/measure.js';
import type { Character } from '../character/character.js';
import type { BaseClip } from '../gait/carriage.js';
import { GAITS } from '../gait/table.js';
import { minBy } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { memoize, memoizeBoth } from '../rig/memo.js';
import { asBaked } from './as-baked.js';
import { partsOf } from './walks.js';

const IDLE = /idle|stand/i;

/** The rig's run for a gait that leaves the ground, else its walk, else its idle. A generated clip is no guide. */
export function usualBaseClip(character: Character, flies: boolean): Clip | undefined {
  const { walk, run, idle } = candidatesOf(character);
  return (flies ? run() : undefined) ?? walk ?? idle ?? run();
}

const candidatesOf = memoize((character: Character) => {
  const own = character.rig.clips.filter(
    (clip) => !clip.isPartial && !clip.isRecording && !asBaked(clip)?.gait,
  );
  const isRun = ({ name }: Clip): boolean => readName(name).runs && !readName(name).walks;
  const plain = own.filter((clip) => !readName(clip.name).acts || partsOf(character, clip).length > 0);
  const others = plain.filter((clip) => !isRun(clip));
  const idles = own.filter(
    ({ name }) => IDLE.test(name.slice(name.lastIndexOf('|') + 1)) && !readName(name).neverWalks,
  );
  return {
    walk:
      likeliestWalk(character, others) ??
      others.find((clip) => readName(clip.name).needsLegs || partsOf(character, clip).length > 0),
    run: (): Clip | undefined => likeliestWalk(character, plain.filter(isRun)),
    idle: idles.length > 0 ? minBy(idles, ({ name }) => name.length) : undefined,
  };
});

const basesOf = memoizeBoth<Character, Clip, Map<string, BaseClip>>(() => new Map());

/** The joints named in `held` are the user's, and are left out. The same arguments give the same object. */
export function toBaseClip(character: Character, whole: Clip, held: string[]): BaseClip {
  const known = basesOf(character, whole);
  const key = JSON.stringify(held);
  if (!known.has(key)) {
    const parts = partsOf(character, whole).map(({ clip }) => clip);
    const { clip } = findCycle(character, likeliestWalk(character, parts) ?? whole);
    const tracks = clip.tracks.filter(({ target }) => !held.includes(character.rig.joints[target]?.name));
    known.set(key, {
      clip: { ...clip, tracks },
      stride: isLocomotion(character, clip) ? strideOf(character, clip) : undefined,
    });
  }
  return known.get(key)!;
}

function strideOf(character: Character, clip: Clip): BaseClip['stride'] {
  const { legs, strides, gait } = measureClip(character, clip);
  const { walks, runs } = readName(clip.name);
  const isRun = !walks && (runs || GAITS.some(({ name, flies }) => name === gait && flies));
  return { start: legs[0].midStance / strides, span: 1 / strides, isRun };
}
