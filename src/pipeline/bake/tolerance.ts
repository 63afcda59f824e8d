import { vec3 } from 'gl-matrix';
import { FootState, type Measurement } from '../../analysis/measurement.js';
import type { Character } from '../../character/character.js';
import type { Tolerance } from '../../formats/write/take.js';
import { isWithin } from '../../rig/rig.js';

/** Of the stride, or of the leg length if that is less: how far one joint's error may move a planted foot. */
const PLANTED_ERROR = 0.001;
/** A foot in the air may stray further by this fraction of its height, where nobody can see it slide. */
const AIRBORNE_ERROR = 0.06;
/** Leg lengths: the least stride, and the least lever, that tolerances are taken from. */
const SHORTEST = 0.25;
/** Leg lengths: for a joint that carries no foot, such as that of an arm or a tail. */
const FREE_ERROR = 0.005;

/** How closely curves must follow each joint through a measured clip for its feet to stay planted. */
export function toleranceFor(
  { rig, rest, legs, legLength, ground }: Character,
  motion: Measurement,
): Tolerance {
  const stride = Math.min(legLength, Math.max(motion.stride ?? 0, SHORTEST * legLength));
  const heightOf = (leg: number, phase: number): number => {
    const { states, path } = motion.legs[leg];
    const sample = Math.round(phase * motion.samples) % motion.samples;
    return states[sample] === FootState.swing ? Math.max(0, path[3 * sample + 1] - ground) : 0;
  };
  return ({ node, kind }) => {
    const pivot = rest.origin(node);
    const carried = legs.flatMap(({ foot, tread }, leg) => {
      const lever = kind === 'rotation' ? Math.max(vec3.distance(pivot, tread), SHORTEST * legLength) : 1;
      return isWithin(rig.nodes, foot, node) ? [{ leg, lever }] : [];
    });
    const free = FREE_ERROR * (kind === 'rotation' ? 1 : legLength);
    return (phase) =>
      carried.reduce(
        (least, { leg, lever }) =>
          Math.min(least, (PLANTED_ERROR * stride + AIRBORNE_ERROR * heightOf(leg, phase)) / lever),
        carried.length > 0 ? Infinity : free,
      );
  };
}
