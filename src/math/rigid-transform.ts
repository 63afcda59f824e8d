import { newQuat, newVec3, type Quat, type Vec3 } from './core.js';
import { multiply, relativeTurn } from './rotation.js';

/**
 * How a part has moved from the rest pose: a point that was at p in model space is now at
 * rotation·p + shift. Solving in these terms makes bone axes, scales, mounts and rest values drop out.
 */
export interface RigidTransform {
  rotation: Quat;
  translation: Vec3;
}

export function newTransform(): RigidTransform {
  return { rotation: newQuat(), translation: newVec3() };
}

/** `out` may be `point`. */
export function transformPoint(
  { rotation: turn, translation: shift }: RigidTransform,
  point: Vec3,
  out: Vec3,
): Vec3 {
  const x = 2 * (turn[1] * point[2] - turn[2] * point[1]);
  const y = 2 * (turn[2] * point[0] - turn[0] * point[2]);
  const z = 2 * (turn[0] * point[1] - turn[1] * point[0]);
  const movedX = point[0] + shift[0] + turn[3] * x + (turn[1] * z - turn[2] * y);
  const movedY = point[1] + shift[1] + turn[3] * y + (turn[2] * x - turn[0] * z);
  out[2] = point[2] + shift[2] + turn[3] * z + (turn[0] * y - turn[1] * x);
  out[0] = movedX;
  out[1] = movedY;
  return out;
}

/** The inverse of `movePoint`: where in the rest pose a point came from. `out` may be `point`. */
function returnPoint({ rotation: turn, translation: shift }: RigidTransform, point: Vec3, out: Vec3): Vec3 {
  const pointX = point[0] - shift[0];
  const pointY = point[1] - shift[1];
  const pointZ = point[2] - shift[2];
  const x = 2 * (turn[1] * pointZ - turn[2] * pointY);
  const y = 2 * (turn[2] * pointX - turn[0] * pointZ);
  const z = 2 * (turn[0] * pointY - turn[1] * pointX);
  const restX = pointX - turn[3] * x + (turn[1] * z - turn[2] * y);
  const restY = pointY - turn[3] * y + (turn[2] * x - turn[0] * z);
  out[2] = pointZ - turn[3] * z + (turn[0] * y - turn[1] * x);
  out[0] = restX;
  out[1] = restY;
  return out;
}

/** Sets the shift so that, with the motion's rotation, `from` lands on `to`. */
export function pin({ rotation: turn, translation: shift }: RigidTransform, from: Vec3, to: Vec3): void {
  const x = 2 * (turn[1] * from[2] - turn[2] * from[1]);
  const y = 2 * (turn[2] * from[0] - turn[0] * from[2]);
  const z = 2 * (turn[0] * from[1] - turn[1] * from[0]);
  const shiftX = to[0] - from[0] - turn[3] * x - (turn[1] * z - turn[2] * y);
  const shiftY = to[1] - from[1] - turn[3] * y - (turn[2] * x - turn[0] * z);
  shift[2] = to[2] - from[2] - turn[3] * z - (turn[0] * y - turn[1] * x);
  shift[0] = shiftX;
  shift[1] = shiftY;
}

export function copyTransform(
  { rotation: turn, translation: shift }: RigidTransform,
  out: RigidTransform,
): void {
  const { rotation: outTurn, translation: outShift } = out;
  outTurn[3] = turn[3];
  outTurn[2] = turn[2];
  outTurn[1] = turn[1];
  outTurn[0] = turn[0];
  outShift[2] = shift[2];
  outShift[1] = shift[1];
  outShift[0] = shift[0];
}

/** `inner`, then `outer`. `out` may be either. */
export function compose(outer: RigidTransform, inner: RigidTransform, out: RigidTransform): RigidTransform {
  transformPoint(outer, inner.translation, out.translation);
  multiply(outer.rotation, inner.rotation, out.rotation);
  return out;
}

/** `motion` as seen by a part that has itself moved by `frame`. `out` may be either. */
export function relativeTo(
  frame: RigidTransform,
  motion: RigidTransform,
  out: RigidTransform,
): RigidTransform {
  returnPoint(frame, motion.translation, out.translation);
  relativeTurn(frame.rotation, motion.rotation, out.rotation);
  return out;
}

/** The smallest turn between two vectors of any length; unlike gl-matrix's, it has no dead zone near 0. */
export function shortestArc(from: Vec3, to: Vec3, out: Quat): Quat {
  const x = from[1] * to[2] - from[2] * to[1];
  const y = from[2] * to[0] - from[0] * to[2];
  const z = from[0] * to[1] - from[1] * to[0];
  const product = from[0] * to[0] + from[1] * to[1] + from[2] * to[2];
  const square = x * x + y * y + z * z;
  const w = Math.sqrt(square + product * product) + product;
  // Opposite vectors have no smallest turn, and get none.
  const scale = w > 0 ? 1 / Math.sqrt(square + w * w) : 0;
  out[3] = w > 0 ? w * scale : 1;
  out[2] = z * scale;
  out[1] = y * scale;
  out[0] = x * scale;
  return out;
}
