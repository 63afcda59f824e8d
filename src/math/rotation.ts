import { quat } from 'gl-matrix';
import { newQuat, type Quat, type Vec3 } from './core.js';

const conjugate = newQuat();

/** The last acts first. */
export function productOf(...rotations: Quat[]): Quat {
  return rotations.reduce((total, rotation) => quat.multiply(total, total, rotation), newQuat());
}

export function inverseRotation(rotation: Quat): Quat {
  return quat.conjugate(newQuat(), rotation);
}

/** `rotation` as seen by a part that is itself rotated by `frame`. `out` may be either. */
export function relativeRotation(out: Quat, frame: Quat, rotation: Quat): Quat {
  return quat.multiply(out, quat.conjugate(conjugate, frame), rotation);
}

/** A rotation has two quaternions. In place, gives each key the one nearer to the key before, so that no engine blends the long way round. */
export function keepHemisphere(keys: Float32Array | Float64Array): void {
  for (let at = 4; at < keys.length; at += 4) {
    let dot = 0;
    for (let part = at; part < at + 4; part++) dot += keys[part] * keys[part - 4];
    for (let part = at; dot < 0 && part < at + 4; part++) keys[part] *= -1;
  }
}

/** The smallest rotation between two vectors of any length; unlike gl-matrix's, it has no dead zone near 0. */
export function shortestArc(out: Quat, from: Vec3, to: Vec3): Quat {
  const x = from[1] * to[2] - from[2] * to[1];
  const y = from[2] * to[0] - from[0] * to[2];
  const z = from[0] * to[1] - from[1] * to[0];
  const product = from[0] * to[0] + from[1] * to[1] + from[2] * to[2];
  const w = Math.sqrt(x * x + y * y + z * z + product * product) + product;
  // Opposite vectors have no smallest rotation, and get none.
  return w > 0 ? quat.normalize(out, quat.set(out, x, y, z, w)) : quat.identity(out);
}

/** Radians, the short way round. */
export function angleBetween(first: Quat, second: Quat): number {
  return 2 * Math.acos(Math.min(1, Math.abs(quat.dot(first, second))));
}

/** For rotations that lie near one another. */
export function meanRotation(rotations: readonly Quat[]): Quat {
  const total: Quat = [0, 0, 0, 0];
  for (const rotation of rotations)
    quat.add(total, total, quat.scale(newQuat(), rotation, quat.dot(total, rotation) < 0 ? -1 : 1));
  return quat.normalize(total, total);
}
