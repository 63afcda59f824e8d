// Tells whether the strides of a take lie on one line or arc, at one pace, as a belt would have them.
import { vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { levelDistance } from '../math/bounds.js';
import { chordOf, newVec3, toRadians, wrapDegrees } from '../math/core.js';
import { between, ORIGIN } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { followHips } from './face-forward.js';
import { WANDER } from './root-motion.js';

/** Leg lengths by which the hips may stray. Much more would hide where one step ends and the next begins. */
const MOST_ASTRAY = 0.2;
/** Degrees. An arc is told by its ends, which come together in a circle. */
const WIDEST_ARC = 180;

/** The function takes the seconds at which strides begin and end, in order. */
export function keepsCourse(character: Character, clip: Clip): (times: number[]) => boolean {
  const hipsAt = followHips(character, clip);
  const known = new Map<number, ReturnType<typeof hipsAt>>();
  return (times) => {
    const hips = times.map(
      (time) => known.get(time) ?? known.set(time, hipsAt(time / clip.duration)).get(time)!,
    );
    const turn = hips.reduce(
      (total, { facing }, at) => total + wrapDegrees(facing - (hips[at - 1]?.facing ?? facing)),
      0,
    );
    if (Math.abs(turn) > WIDEST_ARC) return false;
    const angle = Math.abs(turn) > WANDER ? toRadians(turn) : 0;
    const [first, last] = [hips[0].place, hips[hips.length - 1].place];
    return hips.every(({ place }, at) => {
      const phase = (times[at] - times[0]) / (times[times.length - 1] - times[0]);
      const chord = vec3.rotateY(newVec3(), between(first, last), ORIGIN, (angle * (1 - phase)) / 2);
      const onArc = vec3.scaleAndAdd(chord, first, chord, chordOf(phase, angle * phase) / chordOf(1, angle));
      return levelDistance(place, onArc) < MOST_ASTRAY * character.legLength;
    });
  };
}
