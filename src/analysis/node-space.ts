import { vec3 } from 'gl-matrix';
import { inverseOf } from '../math/affine.js';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { between, ORIGIN } from '../math/vector.js';

/** A point of model space at rest, in the space of a node. */
export function intoNode(point: Vec3, node: number, rest: Pose): Vec3 {
  return vec3.transformMat4(newVec3(), point, inverseOf(rest.world[node]));
}

/** A direction of model space at rest, in the space of a node. */
export function directionIn(direction: Vec3, node: number, rest: Pose): Vec3 {
  return between(intoNode(ORIGIN, node, rest), intoNode(direction, node, rest));
}

/** The unit vector of model space that `matrix` turns a direction into. */
export function turned([x, y, z]: Vec3, matrix: ArrayLike<number>): Vec3 {
  const along = (axis: number): number => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z;
  const direction = newVec3(along(0), along(1), along(2));
  return vec3.normalize(direction, direction);
}
