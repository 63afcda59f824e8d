import { mat4 } from 'gl-matrix';
import { clamp, type Mat4 } from '../math/core.js';
import type { Joint } from './rig.js';

/** Multiplies `out` on the right by a joint's mount, and by its motion at `unclamped`, in radians or rig units. */
export function applyJoint(
  out: Mat4,
  { kind, axis, pivot, min, max, mount }: Joint,
  unclamped: number,
): Mat4 {
  const value = clamp(unclamped, min, max);
  if (mount) mat4.multiply(out, out, mount);
  if (value === 0) return out;
  const travel = kind === 'translation' ? value : 0;
  const sine = kind === 'translation' ? 0 : Math.sin(value);
  const cosine = kind === 'translation' ? 1 : Math.cos(value);
  const axisX = axis[0];
  const axisY = axis[1];
  const axisZ = axis[2];
  // Multiplying on the right turns each row backwards about the axis, here by Rodrigues' formula.
  for (let row = 0; row < 3; row++) {
    const x = out[row];
    const y = out[row + 4];
    const z = out[row + 8];
    const along = x * axisX + y * axisY + z * axisZ;
    const kept = along * (1 - cosine);
    const rotatedX = x * cosine + (y * axisZ - z * axisY) * sine + axisX * kept;
    const rotatedY = y * cosine + (z * axisX - x * axisZ) * sine + axisY * kept;
    const rotatedZ = z * cosine + (x * axisY - y * axisX) * sine + axisZ * kept;
    out[row + 12] +=
      along * travel + (x - rotatedX) * pivot[0] + (y - rotatedY) * pivot[1] + (z - rotatedZ) * pivot[2];
    out[row] = rotatedX;
    out[row + 4] = rotatedY;
    out[row + 8] = rotatedZ;
  }
  return out;
}
