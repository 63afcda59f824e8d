// Closed-form angles about one axis. Axes are unit vectors, and angles are radians by the right-hand rule.
import { vec3 } from 'gl-matrix';
import { ease, wrapRadians, type Quat, type Vec3 } from '../math/core.js';
import { angleAbout, cross, unit } from '../math/vector.js';

/** The sine of the angle from the axis within which a pole vector fades out. */
const POLE_FADE = 0.1;

/** The twist of a swing-twist decomposition, from -π to π. */
export function twistAbout(axis: Vec3, rotation: Quat): number {
  const sine = rotation[0] * axis[0] + rotation[1] * axis[1] + rotation[2] * axis[2];
  return wrapRadians(2 * Math.atan2(sine, rotation[3]));
}

/**
 * The angle by which to rotate `moving` so that its dot product with `fixed` is `dot`, or as near as it gets.
 * There are two answers; `branch`, 1 or -1, is the sign of the product's derivative at the one wanted.
 */
export function angleForDot(axis: Vec3, moving: Vec3, fixed: Vec3, dot: number, branch: number): number {
  const constant = vec3.dot(moving, axis) * vec3.dot(fixed, axis);
  const sine = vec3.dot(cross(moving, fixed), axis);
  const cosine = vec3.dot(moving, fixed) - constant;
  const wanted = dot - constant;
  const root = branch * Math.sqrt(Math.max(0, cosine * cosine + sine * sine - wanted * wanted));
  return Math.atan2(sine * wanted - cosine * root, cosine * wanted + sine * root);
}

/** The angle that points `knee` towards `pole`. A pole in line with the axis gives no direction, and so 0. */
export function angleToPole(axis: Vec3, knee: Vec3, pole: Vec3): number {
  return angleAbout(axis, knee, pole) * ease(vec3.length(cross(axis, unit(pole))) / POLE_FADE);
}
