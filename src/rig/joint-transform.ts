import { mat4, vec3 } from 'gl-matrix';
import { clamp, newVec3, type Mat4 } from '../math/core.js';
import type { Joint } from './rig.js';

const offset = newVec3();

/** Multiplies `out` on the right by a joint's mount, and by its motion at `unclamped`, in radians or rig units. */
export function applyJoint(
  out: Mat4,
  { kind, axis, pivot, min, max, mount }: Joint,
  unclamped: number,
): Mat4 {
  const value = clamp(unclamped, min, max);
  if (mount) mat4.multiply(out, out, mount);
  if (value === 0) return out;
  if (kind === 'translation') return mat4.translate(out, out, vec3.scale(offset, axis, value));
  mat4.rotate(out, mat4.translate(out, out, pivot), value, axis);
  return mat4.translate(out, out, vec3.negate(offset, pivot));
}
