import { vec3 } from 'gl-matrix';
import type { LegRig } from '../gait/limbs.js';
import { transformPoint, newTransform, relativeTo, type RigidTransform } from '../math/rigid-transform.js';
import { newVec3 } from '../math/core.js';
import { UP } from '../math/vector.js';

/** Shares of an ankle's depth below its hip at rest: the least it keeps straight under the hip, and far out. */
const LEAST_DEPTH = { under: 0.4, far: 0.1 };

export function hangsBelowHip({ solver, sprawled, leg }: LegRig): boolean {
  return !sprawled && !leg.isAllFoot && solver.hasKnee;
}

/** How far a hip must stay above an ankle that is straight under it. */
export function leastDepthOf(limb: LegRig): number {
  const { hip, tip } = limb.solver;
  return hangsBelowHip(limb) ? LEAST_DEPTH.under * (hip[1] - tip[1]) : -Infinity;
}

/**
 * Solves a leg, but keeps the ankle of an upright one below its hip. Through the hip or over it, the leg would
 * have to whirl round. What that takes from the goal counts as a miss.
 */
export function solveBelowHip(limb: LegRig, carrier: RigidTransform, goal: RigidTransform): void {
  const { solver } = limb;
  if (!hangsBelowHip(limb)) return solver.solve(carrier, goal);
  const { hip, tip } = solver;
  const depth = hip[1] - tip[1];
  vec3.subtract(span, transformPoint(span, relativeTo(lowered, carrier, goal), tip), hip);
  const out = (span[0] * span[0] + span[2] * span[2]) / (depth * depth);
  const excess = span[1] + depth * Math.max(LEAST_DEPTH.far, LEAST_DEPTH.under * (1 - out));
  if (!(excess > 0)) return solver.solve(carrier, goal);
  for (let lane = 0; lane < 4; lane++) lowered.rotation[lane] = goal.rotation[lane];
  vec3.scaleAndAdd(
    lowered.translation,
    goal.translation,
    vec3.transformQuat(span, UP, carrier.rotation),
    -excess,
  );
  solver.solve(carrier, lowered);
  solver.result.miss += excess;
}

const lowered = newTransform();
const span = newVec3();
