// Picks among a rig's directional clips by heading.
import { likeliestWalk } from '../analysis/choose-clip.js';
import { isLocomotion } from '../analysis/locomotion.js';
import { measureClip } from '../analysis/measure.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { wrapDegrees } from '../math/core.js';
import { maxBy } from '../math/series.js';
import { memoize } from '../rig/memo.js';
import { asBaked } from './as-baked.js';

/** Degrees within which two clips count as going the same way: half the step of sixteen directions. */
const SAME_WAY = 11;
/** Degrees past the half-way line before the clip changes, so that a trembling stick does not flicker. */
const HYSTERESIS = 4;

interface Way {
  clip: Clip;
  /** As baked, or as measured from the feet; names say left and right wrongly too often. */
  heading: number;
}

interface Direction extends Way {
  speed: number;
}

/** The clip that travels nearest to `heading`, and by how many degrees it is off. */
export function nearestDirection(
  character: Character,
  heading: number,
  playing?: string,
): { clip: Clip; offBy: number } | undefined {
  const candidates = directionsOf(character).map((way) => ({
    clip: way.clip,
    offBy: apart(way.heading, heading),
  }));
  return maxBy(candidates, ({ clip, offBy }) => (clip.name === playing ? 2 * HYSTERESIS : 0) - offBy);
}

/**
 * One clip for each way the rig can go. Where several go one way, the one of the newest baked set, or else the one
 * most like the sideways clips.
 */
const directionsOf = memoize((character: Character): Way[] => {
  const all = character.rig.clips.flatMap((clip) => {
    if (!isLocomotion(character, clip)) return [];
    const { heading, speed } = measureClip(character, clip);
    return heading === null || !speed ? [] : [{ clip, heading, speed }];
  });
  const sideways = all.filter(
    ({ heading }) => apart(heading, 0) > SAME_WAY && apart(heading, 180) > SAME_WAY,
  );
  const walk = likeliestWalk(character);
  const models = sideways.length > 0 ? sideways : all.filter(({ clip }) => clip === walk);
  const ranked = all
    .map((way) => ({ way, unlikeness: models.reduce((sum, model) => sum + unlikeness(way, model), 0) }))
    .sort((first, second) => first.unlikeness - second.unlikeness);
  const kept: Way[] = newestSet(character.rig.clips);
  for (const { way } of ranked) {
    if (kept.every(({ heading }) => apart(heading, way.heading) > SAME_WAY)) kept.push(way);
  }
  return kept;
});

/** The newest baked gaits that share a duration and go more than one way. */
function newestSet(clips: Clip[]): Way[] {
  const baked = clips
    .flatMap((clip) => {
      const { gait, heading } = asBaked(clip) ?? {};
      return gait && heading !== undefined ? [{ clip, heading }] : [];
    })
    // Of two that go one way, the first is picked.
    .sort((first, second) => (second.clip.bakeOrder ?? 0) - (first.clip.bakeOrder ?? 0));
  const sets = baked.map((way) => baked.filter(({ clip }) => clip.duration === way.clip.duration));
  return sets.find((set) => set.some(({ heading }) => heading !== set[0].heading)) ?? [];
}

/** Clips of one set share a speed and a length. A shorter name, the plain variant, breaks a tie. */
function unlikeness(way: Direction, model: Direction): number {
  const ratios = [way.speed / model.speed, way.clip.duration / model.clip.duration];
  return ratios.reduce((sum, ratio) => sum + Math.abs(Math.log(ratio)), way.clip.name.length / 100);
}

function apart(first: number, second: number): number {
  return Math.abs(wrapDegrees(first - second));
}
