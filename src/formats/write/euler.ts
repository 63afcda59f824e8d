import { vec3 } from 'gl-matrix';
import { toDegrees, wrapDegrees, type Quat, type Vec3 } from '../../math/core.js';

/** A cosine of the angle about y that is this small leaves x and z as one axis, to within a tenth of a degree. */
const GIMBAL_LOCK = 1e-3;

/** Degrees about x, then y, then z. Of all that give each rotation, those nearest to the ones before. */
export function eulerPath(rotations: readonly Quat[], start: Vec3): Vec3[] {
  let previous = start;
  return rotations.map((rotation) => (previous = nearestAngles(rotation, previous)));
}

function nearestAngles([x, y, z, w]: Quat, near: Vec3): Vec3 {
  // The half sum and half difference of the outer angles stay well defined where one of them alone does not.
  const [upper, lower] = [Math.hypot(w + y, z - x), Math.hypot(w - y, z + x)];
  const middle = toDegrees(2 * Math.atan2(upper, lower)) - 90;
  let sum = toDegrees(2 * Math.atan2(z + x, w - y));
  let difference = toDegrees(2 * Math.atan2(z - x, w + y));
  if (lower < GIMBAL_LOCK) sum = 2 * near[2] - difference;
  if (upper < GIMBAL_LOCK) difference = 2 * near[2] - sum;
  const [first, last] = [(sum - difference) / 2, (sum + difference) / 2];
  const [plain, flipped] = [
    [first, middle, last],
    [first + 180, 180 - middle, last + 180],
  ].map((angles) => angles.map((angle, axis) => near[axis] + wrapDegrees(angle - near[axis])) as Vec3);
  return vec3.distance(flipped, near) < vec3.distance(plain, near) ? flipped : plain;
}
