import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { readName, type NameHints } from './clip-name.js';
import { estimateLocomotion, type LocomotionEstimate } from './locomotion.js';
import { maxBy } from '../math/series.js';

/** Degrees from forward within which a clip goes ahead: a rig may stand askew, and a diagonal is at 45. */
const AHEAD = 40;

/** The clip with the highest `bakeOrder`; the last one on a tie. */
export function newestBake(clips: Clip[]): Clip | undefined {
  const baked = clips.filter(({ bakeOrder }) => bakeOrder !== undefined);
  return baked.sort((first, second) => first.bakeOrder! - second.bakeOrder!).at(-1);
}

/** The newest bake if it goes ahead, or a plain forward walk, then a run, then whatever else gets about. With no legs, names decide. */
export function likeliestWalk(character: Character, clips = character.rig.clips): Clip | undefined {
  const named = clips.map((clip) => ({ clip, name: readName(clip.name) }));
  const estimateOf = (clip: Clip): LocomotionEstimate | undefined => estimateLocomotion(character, clip);
  const goesAhead = (clip: Clip, name: NameHints): boolean => {
    const estimate = estimateOf(clip);
    return (
      !!estimate && (estimate.heading === undefined ? !name.backward : Math.abs(estimate.heading) < AHEAD)
    );
  };

  const baked = newestBake(clips);
  if (baked && goesAhead(baked, readName(baked.name))) return baked;

  const plainestFirst = named.toSorted((first, second) => first.name.words - second.name.words);
  // The parts of a take all have its name.
  const walks = plainestFirst.filter(
    ({ clip, name }) =>
      name.walks &&
      !name.acts &&
      !(clip.isCapture && clips.length > 1 && clips.every(({ name }) => name === clip.name)),
  );
  if (character.legs.length === 0) {
    const said = [...walks, ...plainestFirst.filter(({ name }) => name.travels && !name.acts)];
    return said.find(({ clip, name }) => clip.duration > 0 && !name.backward)?.clip;
  }

  // Most files have a clip that says it walks and does, and then no other need be posed.
  const walk = walks.find(({ clip, name }) => goesAhead(clip, name));
  if (walk) return walk.clip;

  const moving = named.flatMap(({ clip, name }) => {
    const estimate = estimateOf(clip);
    return estimate ? [{ clip, name, ...estimate }] : [];
  });
  const preferences: ((candidate: (typeof moving)[number]) => boolean)[] = [
    ({ clip, name }) => goesAhead(clip, name),
    ({ name }) => !name.acts,
    ({ name, heading }) => name.travels || heading !== undefined,
    ({ name }) => !name.runs,
    ({ clip, turns }) => !(clip.isCapture && turns),
  ];
  const best = preferences.reduce(
    (kept, prefers) => (kept.some(prefers) ? kept.filter(prefers) : kept),
    moving,
  );
  // The plainest name, and among equals the slowest feet.
  const slowest = best.sort((first, second) => first.footSpeed - second.footSpeed);
  return maxBy(slowest, ({ name }) => (name.travels ? -name.words : -1))?.clip;
}
