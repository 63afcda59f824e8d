// Tells whether a foot runs flat along the ground or only touches it.
import { vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { clamp } from '../math/core.js';
import { isOnePiece } from './stance.js';
import { LIMITS } from './codes.js';
import { toRun } from './measure-leg.js';
import { FootState, type LegMeasurement, type Measurement } from './measurement.js';
import { highest, indicesOf, percentile } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';

/** Leg lengths: ripple that dense keys leave in a flat stance, however low the step. */
const KEY_RIPPLE = 0.002;
/** Leg lengths: the most that is allowed for the dip of a swung corner. */
const DEEPEST_CORNER = 0.25;
/** Of the belt's speed: a swinging foot that slips more is not keeping pace. In mid-swing a sine slips by 0.57. */
const SWINGING_SLIP = 0.6;

/** Per sample, the height of the sole's lowest vertex. */
export function heightsOf({ path }: LegMeasurement): Float32Array {
  return new Float32Array(path.length / 3).map((_, sample) => path[3 * sample + 1]);
}

/** The samples at which the foot is down. */
export function stanceOf({ contacts, states }: LegMeasurement): number[] {
  const samples: number[] = [];
  for (const contact of contacts) {
    for (const sample of indicesOf(toRun(contact, states.length), states.length)) samples.push(sample);
  }
  return samples;
}

/** Of the time that a foot is low, the fraction that it is lowest: any rounded arc gives about 0.45. */
export function flatnessOf(measured: LegMeasurement, legLength: number): number {
  const heights = heightsOf(measured);
  const level = percentile(
    stanceOf(measured).map((sample) => heights[sample]),
    0.1,
  );
  const lift = highest(heights) - level;
  const timeWithin = (height: number): number => heights.filter((at) => at <= level + height).length;
  return timeWithin(Math.max(lift / 20, KEY_RIPPLE * legLength)) / timeWithin(lift / 4);
}

/** Whether the walk is that of a creature whose legs, being of one piece, can do no better than swing. */
export function isStiffWalk({ legs }: Character, { swings }: Measurement, profile: Profile): boolean {
  return swings && profile === 'creature' && legs.every(isOnePiece);
}

/** Leg lengths. A creature's leg of one piece dips a corner as it swings, by as much as that is further from the hip than the ground is. */
export function depthLimitOf(leg: Leg, { legLength }: Character, profile: Profile): number {
  if (profile === 'machine' || !isOnePiece(leg)) return LIMITS.depth[profile];
  const dip = highest(leg.solePoints, (point) => vec3.distance(point, leg.hip)) - (leg.hip[1] - leg.tread[1]);
  return LIMITS.depth[profile] + clamp(dip / legLength, 0, DEEPEST_CORNER);
}

/** Shows as sliding a foot that touches the ground without planting, and as sinking one that goes through it. */
export function markFaults(character: Character, measurement: Measurement, profile: Profile): void {
  const { legLength, ground } = character;
  const { hasStance, swings, belt } = measurement;
  const isStiff = isStiffWalk(character, measurement, profile);
  for (const measured of measurement.legs) {
    const { states, slip, lift, depthLimit } = measured;
    const isFlat = (): boolean =>
      LIMITS.flatness[profile] === 0 || flatnessOf(measured, legLength) >= LIMITS.flatness[profile];
    // These are the feet that `no-stance` blames. One that only stands is planted.
    const isUnplanted = hasStance ? lift < LIMITS.lift[profile] * legLength || !isFlat() : swings && !isStiff;
    heightsOf(measured).forEach((height, sample) => {
      const slips = isUnplanted || (isStiff && slip[sample] > SWINGING_SLIP * belt.speed);
      if (height < ground - depthLimit * legLength) states[sample] = FootState.sinking;
      else if (slips && states[sample] === FootState.planted) states[sample] = FootState.sliding;
    });
  }
}
