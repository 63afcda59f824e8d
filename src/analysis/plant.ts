// Tells whether a foot runs flat along the ground or only touches it.
import { LIMITS } from './codes.js';
import { toRun } from './measure-leg.js';
import { FootState, type LegMeasurement } from './measurement.js';
import { highest, indicesOf, percentile } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';

/** Leg lengths: ripple that dense keys leave in a flat stance, however low the step. */
const KEY_RIPPLE = 0.002;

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

/** A foot that `no-stance` would blame touches the ground without planting, and is shown as sliding. */
export function markUnplanted(
  measured: LegMeasurement,
  hasStance: boolean,
  legLength: number,
  profile: Profile,
): void {
  const plants =
    hasStance &&
    measured.lift >= LIMITS.lift[profile] * legLength &&
    (LIMITS.flatness[profile] === 0 || flatnessOf(measured, legLength) >= LIMITS.flatness[profile]);
  if (plants) return;
  measured.states = measured.states.map((state) => (state === FootState.planted ? FootState.sliding : state));
}
