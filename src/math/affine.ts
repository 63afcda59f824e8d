import { mat4 } from 'gl-matrix';
import { clamp, copyMatrix, copyOf, newMat4, type Mat4, type Quat, type Vec3 } from './core.js';
import type { Joint } from '../rig/rig.js';

/** The identity for a matrix that flattens space. */
export function inverseOf(matrix: Mat4): Mat4 {
  return (mat4.invert(newMat4(), matrix) as Mat4 | null) ?? newMat4();
}

/*
 * The rest is for posing, at every frame. An engine boxes the numbers in a helper that has seen many kinds of array,
 * as gl-matrix's have, so these take only arrays made by `math.ts`. Bottom rows are (0, 0, 0, 1), and are left alone.
 */

export function composeAffine(shift: Vec3, turn: Quat, scale: Vec3, out: Mat4): Mat4 {
  const x = turn[0];
  const y = turn[1];
  const z = turn[2];
  const w = turn[3];
  const scaleX = scale[0];
  const scaleY = scale[1];
  const scaleZ = scale[2];
  out[0] = (1 - 2 * (y * y + z * z)) * scaleX;
  out[1] = 2 * (x * y + w * z) * scaleX;
  out[2] = 2 * (x * z - w * y) * scaleX;
  out[4] = 2 * (x * y - w * z) * scaleY;
  out[5] = (1 - 2 * (x * x + z * z)) * scaleY;
  out[6] = 2 * (y * z + w * x) * scaleY;
  out[8] = 2 * (x * z + w * y) * scaleZ;
  out[9] = 2 * (y * z - w * x) * scaleZ;
  out[10] = (1 - 2 * (x * x + y * y)) * scaleZ;
  out[12] = shift[0];
  out[13] = shift[1];
  out[14] = shift[2];
  return out;
}

/** `inner`, then `outer`. `out` may be `outer`. */
export function multiplyAffine(outer: Mat4, inner: Mat4, out: Mat4): void {
  for (let row = 0; row < 3; row++) {
    const x = outer[row];
    const y = outer[row + 4];
    const z = outer[row + 8];
    out[row] = x * inner[0] + y * inner[1] + z * inner[2];
    out[row + 4] = x * inner[4] + y * inner[5] + z * inner[6];
    out[row + 8] = x * inner[8] + y * inner[9] + z * inner[10];
    out[row + 12] = x * inner[12] + y * inner[13] + z * inner[14] + outer[row + 12];
  }
}

/** A joint, made ready to be applied often. */
export class JointTransform {
  /** Radians or rig units, before limits. It is no argument, since an engine boxes a number to pass it. */
  value = 0.5;
  private readonly min: number;
  private readonly max: number;
  private readonly slides: boolean;
  private readonly axis: Vec3;
  private readonly pivot: Vec3;
  private readonly mount?: Mat4;

  constructor({ kind, axis, pivot, min, max, rest, mount }: Joint) {
    this.value = rest;
    this.min = min;
    this.max = max;
    this.slides = kind === 'translation';
    this.axis = copyOf(axis);
    this.pivot = copyOf(pivot);
    this.mount = mount && copyMatrix(mount);
  }

  /** Multiplies `matrix` on the right by the joint's mount and by its motion at `value`, clamped. */
  appendTo(matrix: Mat4): void {
    const { axis, pivot, mount } = this;
    const value = clamp(this.value, this.min, this.max);
    if (mount) multiplyAffine(matrix, mount, matrix);
    if (value === 0) return;
    const travel = this.slides ? value : 0;
    const sine = this.slides ? 0 : Math.sin(value);
    const cosine = this.slides ? 1 : Math.cos(value);
    const axisX = axis[0];
    const axisY = axis[1];
    const axisZ = axis[2];
    // Multiplying on the right turns each row backwards about the axis, here by Rodrigues' formula.
    for (let row = 0; row < 3; row++) {
      const x = matrix[row];
      const y = matrix[row + 4];
      const z = matrix[row + 8];
      const along = x * axisX + y * axisY + z * axisZ;
      const kept = along * (1 - cosine);
      const turnedX = x * cosine + (y * axisZ - z * axisY) * sine + axisX * kept;
      const turnedY = y * cosine + (z * axisX - x * axisZ) * sine + axisY * kept;
      const turnedZ = z * cosine + (x * axisY - y * axisX) * sine + axisZ * kept;
      matrix[row + 12] +=
        along * travel + (x - turnedX) * pivot[0] + (y - turnedY) * pivot[1] + (z - turnedZ) * pivot[2];
      matrix[row] = turnedX;
      matrix[row + 4] = turnedY;
      matrix[row + 8] = turnedZ;
    }
  }
}
