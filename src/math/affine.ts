import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from './core.js';

/** The identity for a matrix that flattens space. */
export function inverseOf(matrix: Mat4): Mat4 {
  return (mat4.invert(newMat4(), matrix) as Mat4 | null) ?? newMat4();
}

/** Rotates and scales `vector`, and ignores the matrix's translation. */
export function transformVector(out: Vec3, matrix: Mat4, [x, y, z]: Vec3): Vec3 {
  const along = (axis: number): number => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z;
  return vec3.set(out, along(0), along(1), along(2));
}

/** The unit vector that `matrix` takes a direction to. */
export function transformDirection(matrix: Mat4, direction: Vec3): Vec3 {
  const out = transformVector(newVec3(), matrix, direction);
  return vec3.normalize(out, out);
}
