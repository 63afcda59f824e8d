// An upright walker balances against gravity on a slope, and clings square to a wall or a corner.
import { vec3 } from 'gl-matrix';
import { ease, type Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';

/** Cosines of slope: it stands vertical up to about 35°, and square to the surface from about 80°. */
const BALANCED = 0.82;
const CLINGING = 0.17;
/** The fraction of the way to vertical that is taken: by the legs, and by a body that has legs at both ends. */
export const UPRIGHTNESS = { legs: 0.9, body: 0.3 };

/** The transform of the part that carries a leg's home. */
export interface LegFrame extends RigidTransform {
  /** From 0 to 1: how far the leg hangs by gravity, and not square to the body. Absent is 0. */
  balance?: number;
}

/** From 0, clinging, to 1, balancing, for the cosine of the steepest slope under the walker. */
export function balanceOn(cosine: number): number {
  return ease((cosine - CLINGING) / (BALANCED - CLINGING));
}

/** Leans `from` towards vertical. By default this gives the axis along which legs hang from a body's up. */
export function leanUpright(out: Vec3, from: Vec3, balance: number, uprightness = UPRIGHTNESS.legs): Vec3 {
  return vec3.normalize(out, vec3.lerp(out, from, UP, balance * uprightness));
}
