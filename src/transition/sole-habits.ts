// How the soles of a motion behave when it plays alone.
import { lerp } from '../math/core.js';
import { lowest, sum } from '../math/series.js';
import { memoize } from '../rig/memo.js';
import type { StageMotion } from '../scene/frame.js';
import { nearnessAt } from './foot-lock.js';

/** Leg lengths in a stride. A sole that scrapes further is left to, as holding it would wrench the leg and hide a fault. */
const MOST_SCRAPE = 0.2;

export interface SoleHabit {
  /** Rig units above the belt at which it stands. */
  floor: number;
  /** Whether it keeps still when it is near that. */
  isFirm: boolean;
}

/** Per leg. */
export const soleHabitsOf = memoize((motion: StageMotion): SoleHabit[] => {
  const { clip, legLength, measurement } = motion;
  const { samples, strides, legs } = measurement;
  return legs.map(({ slip }, leg) => {
    const heights = Array.from(slip, (_, sample) => soleHeightAt(motion, leg, sample / samples));
    const floor = Math.max(0, lowest(heights));
    const slips = heights.map((height, sample) => slip[sample] * nearnessAt((height - floor) / legLength));
    return { floor, isFirm: (sum(slips) * clip.duration) / samples < MOST_SCRAPE * strides * legLength };
  });
});

/** Rig units above the belt. */
export function soleHeightAt({ measurement }: StageMotion, leg: number, phase: number): number {
  const { samples, legs, belt } = measurement;
  const at = (sample: number): number => legs[leg].path[3 * (sample % samples) + 1];
  const before = Math.floor(phase * samples);
  return lerp(at(before), at(before + 1), phase * samples - before) - belt.centre[1];
}
