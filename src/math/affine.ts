import { mat4 } from 'gl-matrix';
import { newMat4, type Mat4 } from './core.js';

/** The identity for a matrix that flattens space. */
export function inverseOf(matrix: Mat4): Mat4 {
  return (mat4.invert(newMat4(), matrix) as Mat4 | null) ?? newMat4();
}
