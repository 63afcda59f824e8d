import type { NumberArray } from '../../glb/accessor.js';

/** One `JOINTS_n` and its `WEIGHTS_n`: four slots a vertex. */
interface Influences {
  joints: NumberArray;
  weights: NumberArray;
}

/** The validator allows twice this for each weight in the sum. */
const SUM_TOLERANCE = 1e-7;

/**
 * Makes each vertex's weights, in place, name no joint twice and sum to `whole`: 1 for floats, and the
 * largest value for integers. A vertex with no weight at all follows the skin's first joint.
 */
export function mendWeights(sets: readonly Influences[], whole = 1): void {
  const slots = sets.length * 4;
  const joints = new Array<number>(slots).fill(0);
  const weights = new Array<number>(slots).fill(0);
  for (let first = 0; first < sets[0].weights.length; first += 4) {
    weights.fill(0);
    for (let slot = 0; slot < slots; slot++) {
      const set = sets[slot >> 2];
      const weight = set.weights[first + (slot & 3)];
      joints[slot] = weight > 0 ? set.joints[first + (slot & 3)] : -1;
      if (weight > 0) weights[joints.indexOf(joints[slot])] += weight;
    }
    rescale(weights, whole);
    for (let slot = 0; slot < slots; slot++) {
      const set = sets[slot >> 2];
      // Other joints stay as they are: primitives with different weights may share them.
      if (weights[slot] > 0 && joints[slot] < 0) set.joints[first + (slot & 3)] = 0;
      set.weights[first + (slot & 3)] = weights[slot];
    }
  }
}

function rescale(weights: number[], whole: number): void {
  const sum = weights.reduce((total, weight) => total + weight);
  if (Math.abs(sum - whole) <= SUM_TOLERANCE) return;
  const round = whole === 1 ? Math.fround : Math.round;
  const strongest = weights.indexOf(Math.max(...weights));
  let remainder = whole;
  weights.forEach((weight, slot) => {
    if (slot !== strongest) remainder -= weights[slot] = weight && round((weight * whole) / sum);
  });
  weights[strongest] = remainder;
}
