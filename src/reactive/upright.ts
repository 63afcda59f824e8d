// An upright walker balances against gravity on a slope, and clings square to a wall.
import { vec3 } from 'gl-matrix';
import { ease, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';

/** Cosines of slope: it stands vertical up to about 35°, and square to the surface from about 80°. */
const BALANCED = 0.82;
const CLINGING = 0.17;
/** The fraction of the way to vertical that is taken: by the legs, and by a body that has legs at both ends. */
export const UPRIGHTNESS = { legs: 0.9, body: 0.3 };

/** The axis along which legs hang from a body whose up is `bodyUp`. */
export function uprightAxisOf(out: Vec3, { isUpright }: Proportions, bodyUp: Vec3): Vec3 {
  return leanUpright(out, bodyUp, isUpright ? UPRIGHTNESS.legs : 0);
}

/** Leans `from` a fraction of the way to vertical on a gentle slope, and not at all on a wall. */
export function leanUpright(out: Vec3, from: Vec3, fraction: number): Vec3 {
  vec3.lerp(out, from, UP, fraction * ease((from[1] - CLINGING) / (BALANCED - CLINGING)));
  return vec3.normalize(out, out);
}
