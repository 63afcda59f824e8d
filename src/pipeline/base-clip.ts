// Chooses the clip whose carriage a generated gait keeps.
import { likeliestWalk } from '../analysis/choose-clip.js';
import { readName } from '../analysis/clip-name.js';
import { findCycle } from '../analysis/cycle.js';
import { isLocomotion } from '../analysis/locomotion.js';
import { measureClip } from '../analysis/measure.js';
import type { Character } from '../character/character.js';
import { createPoser } from '../clip/resample.js';
import type { BaseClip } from '../gait/carriage.js';
import { GAITS } from '../gait/table.js';
import { originOf } from '../math/core.js';
import { mean } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { memoize, memoizeBoth } from '../rig/memo.js';
import { asBaked } from './as-baked.js';
import { partsOf } from './walks.js';

const IDLE = /idle|stand/i;
const STOOPS = /crawl|sneak|crouch/i;
/** In leg lengths. */
const DEEPEST_CROUCH = 0.3;

type Kind = 'walk' | 'run' | 'idle';

const usualClips = memoize<Character, [], Map<Kind, Clip | undefined>>(() => new Map());

/** The rig's run for a gait that is like one, else its walk, else its idle. A generated clip is no guide. */
export function usualBaseClip(character: Character, isRun: boolean): Clip | undefined {
  const known = usualClips(character);
  for (const kind of isRun ? (['run', 'walk', 'idle'] as const) : (['walk', 'idle', 'run'] as const)) {
    if (!known.has(kind)) known.set(kind, findBase(character, kind));
    if (known.get(kind)) return known.get(kind);
  }
  return undefined;
}

function findBase(character: Character, kind: Kind): Clip | undefined {
  const own = character.rig.clips.filter((clip) => !clip.isPartial && !asBaked(clip)?.gait);
  if (kind === 'idle') {
    const idles = own.filter(
      ({ name }) => IDLE.test(name.slice(name.lastIndexOf('|') + 1)) && !readName(name).neverWalks,
    );
    return idles
      .sort((first, second) => first.name.length - second.name.length)
      .find((clip) => isUpright(character, clip));
  }
  const clips = own.filter(({ name }) => {
    const { acts, runs, walks } = readName(name);
    return !acts && !STOOPS.test(name) && (runs && !walks) === (kind === 'run');
  });
  const mayWalk = (clip: Clip): boolean =>
    readName(clip.name).needsLegs || partsOf(character, clip).length > 0;
  const clip = likeliestWalk(character, clips) ?? clips.find(mayWalk);
  return clip && isUpright(character, clip) ? clip : undefined;
}

/** A crawl or a seated idle is no way to carry a walk. */
function isUpright({ rig, rest, legs, legLength }: Character, clip: Clip): boolean {
  const hips = legs.map(({ chain }) => chain[0]);
  const poseAt = createPoser(rig, clip, hips);
  const sinkingAt = (phase: number): number =>
    mean(hips, (hip) => rest.origin(hip)[1] - originOf(poseAt(phase).world[hip])[1]);
  return mean([0.1, 0.35, 0.6, 0.85], sinkingAt) < DEEPEST_CROUCH * legLength;
}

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
