import { vec3 } from 'gl-matrix';
import { ease, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';

/** Cosines of slope: an upright walker stands plumb up to about 35°, and square to the surface from about 80°. */
const BALANCED = 0.82;
const CLINGING = 0.17;
/** The share of the way to plumb that is taken: by the legs, and by a body that has legs at both ends. */
export const PLUMB = { legs: 0.9, body: 0.3 };

/** The line along which legs hang from a body whose up is `bodyUp`. */
export function plumbOf({ isUpright }: Proportions, bodyUp: Vec3, out: Vec3): Vec3 {
  return lean(bodyUp, isUpright ? PLUMB.legs : 0, out);
}

/** Leans `from` by `share` of the way to plumb on a gentle slope, and not at all on a wall. */
export function lean(from: Vec3, share: number, out: Vec3): Vec3 {
  vec3.lerp(out, from, UP, share * ease((from[1] - CLINGING) / (BALANCED - CLINGING)));
  return vec3.normalize(out, out);
}
