// How a walker's size sets its tempo, and which gait suits a speed.
import type { Character } from '../character/character.js';

/** Metres a second squared. */
const GRAVITY = 9.81;
/** The leg length at which the table's cadences look right: a metre, or a small figure in voxels. */
const NATURAL_LEG = { metre: 1, voxel: 10 };
/** A leg outside this range is not really in metres, so its size says nothing of its weight. */
const LEG_IN_METRES = { least: 0.1, most: 6 };
/** The Froude numbers from which each gait is used. People run from 0.5; horses trot from 0.35, and gallop from 2 to 3. */
const GAITS_BY_FROUDE: Record<'quadruped' | 'other', [from: number, gait: string][]> = {
  quadruped: [
    [0.35, 'trot'],
    [2.5, 'gallop'],
  ],
  other: [[0.5, 'run']],
};
/** The fastest that steering asks of `auto`, over the speed at which its last gait starts. */
const FULL_SPEED = 1.4;

/** How long a leg seems, in metres. Where the units do not say, it is a metre. */
function metresOf({ rig }: Character, legLength: number): number {
  const { unit } = rig.conventions;
  if (unit === 'voxel') return Math.max(1, legLength / NATURAL_LEG.voxel);
  return unit && legLength >= LEG_IN_METRES.least && legLength <= LEG_IN_METRES.most
    ? legLength / NATURAL_LEG.metre
    : 1;
}

/** A pendulum's rate falls with the root of its length, so big walkers take the same strides more slowly. */
export function tempoOf(character: Character, legLength: number): number {
  return Math.min(1, 1 / Math.sqrt(metresOf(character, legLength)));
}

/** Each gait that `auto` goes on to after `walk`, with the speed in rig units a second at which it does. */
function transitionsOf(
  character: Character,
  legLength = character.legLength,
): [speed: number, gait: string][] {
  const unit = legLength * Math.sqrt(GRAVITY / metresOf(character, legLength));
  return GAITS_BY_FROUDE[character.legs.length === 4 ? 'quadruped' : 'other'].map(([froude, gait]) => [
    unit * Math.sqrt(froude),
    gait,
  ]);
}

export function gaitAtSpeed(character: Character, speed: number, legLength?: number): string {
  return transitionsOf(character, legLength).findLast(([from]) => speed >= from)?.[1] ?? 'walk';
}

export function fullSpeedOf(character: Character): number {
  return FULL_SPEED * transitionsOf(character).at(-1)![0];
}
