// Describes the closed path that a foot draws in a clip.
import { highest, lowest, mean, percentile, spread } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';

/** A level vector. */
export type Level = [x: number, z: number];

/** The shape of the loop that a foot draws. Lengths are rig units. */
export interface FootLoop {
  /** The loop's area seen from the side, pointing the way the foot carries the walker: it pushes low and returns high. */
  push: Level;
  /** How far the foot moves over the level, there and back. */
  pathLength: number;
  /** The unit direction in which it moves most, pointing either way. */
  axis: Level;
  /** Its range along `axis`. */
  reach: number;
  /** Its greatest height above the level at which it pushes. */
  lift: number;
  /** How often it goes round. */
  cycles: number;
}

/** Toes dip below the level a foot stands at, so that level lies a third of the way up its pushing samples. */
const STANCE_PERCENTILE = 1 / 3;

export function describeLoop(foot: FootTrace): FootLoop {
  const { y, stepX, stepZ } = foot;
  const meanHeight = mean(y);
  const push: Level = [0, 0];
  let pathLength = 0;
  for (let step = 0; step < stepX.length; step++) {
    const above = (y[step] + y[step + 1]) / 2 - meanHeight;
    push[0] += above * stepX[step];
    push[1] += above * stepZ[step];
    pathLength += Math.sqrt(stepX[step] ** 2 + stepZ[step] ** 2);
  }
  const [axis, along] = mainAxis(foot);
  const reach = spread(along);
  const lift = highest(y) - stanceLevel(foot, push);
  // A foot that marks time has only its height to count by.
  const cycles = countCycles(reach > lift / 4 ? along : y);
  return { push, pathLength, axis, reach, lift, cycles };
}

/** The height at which a foot moves against `direction`. */
export function stanceLevel(foot: FootTrace, direction: Level): number {
  const heights = foot.y.filter((_, step) => isPushing(foot, step, direction));
  return heights.length > 0 ? percentile(heights, STANCE_PERCENTILE) : lowest(foot.y);
}

export function isPushing(foot: FootTrace, step: number, direction: Level): boolean {
  return foot.stepX[step] * direction[0] + foot.stepZ[step] * direction[1] < 0;
}

/** How much higher the feet return than they push, each its own way, as a fraction of their lift: 0 for a pendulum. */
export function opennessOf(loops: readonly FootLoop[]): number {
  const area = mean(loops.map((loop) => Math.hypot(...loop.push)));
  const box = mean(loops.map((loop) => loop.pathLength * loop.lift));
  return box > 0 ? (2 * area) / box : 0;
}

export function sharedPush(loops: readonly FootLoop[]): Level {
  return [mean(loops.map((loop) => loop.push[0])), mean(loops.map((loop) => loop.push[1]))];
}

/** 1 when every foot pushes the same way, 0 when they cancel, as in a turn on the spot. */
export function agreementOf(loops: readonly FootLoop[]): number {
  const apart = mean(loops.map((loop) => Math.hypot(...loop.push)));
  return apart > 0 ? Math.hypot(...sharedPush(loops)) / apart : 0;
}

function mainAxis({ x, z }: FootTrace): [axis: Level, along: Float64Array] {
  const [meanX, meanZ] = [mean(x), mean(z)];
  let difference = 0;
  let product = 0;
  for (let sample = 0; sample < x.length; sample++) {
    difference += (x[sample] - meanX) ** 2 - (z[sample] - meanZ) ** 2;
    product += (x[sample] - meanX) * (z[sample] - meanZ);
  }
  const angle = Math.atan2(2 * product, difference) / 2;
  const axis: Level = [Math.cos(angle), Math.sin(angle)];
  return [axis, x.map((at, sample) => (at - meanX) * axis[0] + (z[sample] - meanZ) * axis[1])];
}

/** Counts rises through the middle third of the range, so that wobble and an uneven tempo do not matter. */
function countCycles(values: Float64Array): number {
  const third = spread(values) / 3;
  const low = lowest(values) + third;
  let cycles = 0;
  let isLow = false;
  // The first lap only learns on which side the second one starts.
  for (let index = 0; index < 2 * values.length; index++) {
    const value = values[index % values.length];
    if (value < low) isLow = true;
    else if (isLow && value > low + third) {
      isLow = false;
      if (index >= values.length) cycles++;
    }
  }
  return cycles;
}
