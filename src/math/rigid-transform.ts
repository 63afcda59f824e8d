import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from './core.js';

/** Takes a point p to rotation·p + translation. */
export interface RigidTransform {
  rotation: Quat;
  translation: Vec3;
}

const inverse = newQuat();
const rotated = newVec3();

export function newTransform(): RigidTransform {
  return { rotation: newQuat(), translation: newVec3() };
}

export function copyTransform(
  out: RigidTransform,
  { rotation, translation }: RigidTransform,
): RigidTransform {
  quat.copy(out.rotation, rotation);
  vec3.copy(out.translation, translation);
  return out;
}

/** `out` may be `point`, or the transform's own translation. */
export function transformPoint(out: Vec3, { rotation, translation }: RigidTransform, point: Vec3): Vec3 {
  return vec3.add(out, vec3.transformQuat(rotated, point, rotation), translation);
}

/** Sets the translation of `out` so that, with its rotation, `from` lands on `to`. */
export function pin(out: RigidTransform, from: Vec3, to: Vec3): RigidTransform {
  vec3.subtract(out.translation, to, vec3.transformQuat(rotated, from, out.rotation));
  return out;
}

/** `inner`, then `outer`. `out` may be either. */
export function compose(out: RigidTransform, outer: RigidTransform, inner: RigidTransform): RigidTransform {
  transformPoint(out.translation, outer, inner.translation);
  quat.multiply(out.rotation, outer.rotation, inner.rotation);
  return out;
}

/** `transform` as seen by a part that has itself moved by `frame`. `out` may be either. */
export function relativeTo(
  out: RigidTransform,
  frame: RigidTransform,
  transform: RigidTransform,
): RigidTransform {
  quat.conjugate(inverse, frame.rotation);
  vec3.subtract(out.translation, transform.translation, frame.translation);
  vec3.transformQuat(out.translation, out.translation, inverse);
  quat.multiply(out.rotation, inverse, transform.rotation);
  return out;
}
