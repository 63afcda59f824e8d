import type { Quat, Vec3 } from './core.js';

/*
 * For code that runs per leg per step. An engine compiles a shared helper for every kind of array that it has
 * seen, and then boxes each number, so these take only arrays from `newVec3` and `newQuat`, and no numbers.
 */

/** `out` may be `point`. */
export function rotate(turn: Quat, point: Vec3, out: Vec3): Vec3 {
  const turnX = turn[0];
  const turnY = turn[1];
  const turnZ = turn[2];
  const turnW = turn[3];
  const pointX = point[0];
  const pointY = point[1];
  const pointZ = point[2];
  const x = 2 * (turnY * pointZ - turnZ * pointY);
  const y = 2 * (turnZ * pointX - turnX * pointZ);
  const z = 2 * (turnX * pointY - turnY * pointX);
  out[2] = pointZ + turnW * z + (turnX * y - turnY * x);
  out[1] = pointY + turnW * y + (turnZ * x - turnX * z);
  out[0] = pointX + turnW * x + (turnY * z - turnZ * y);
  return out;
}

/** `inner`, then `outer`. `out` may be either. */
export function multiply(outer: Quat, inner: Quat, out: Quat): Quat {
  const x = outer[3] * inner[0] + outer[0] * inner[3] + (outer[1] * inner[2] - outer[2] * inner[1]);
  const y = outer[3] * inner[1] + outer[1] * inner[3] + (outer[2] * inner[0] - outer[0] * inner[2]);
  const z = outer[3] * inner[2] + outer[2] * inner[3] + (outer[0] * inner[1] - outer[1] * inner[0]);
  out[3] = outer[3] * inner[3] - outer[0] * inner[0] - (outer[1] * inner[1] + outer[2] * inner[2]);
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** `turn` as seen by a part that has itself turned by `frame`. `out` may be either. */
export function relativeTurn(frame: Quat, turn: Quat, out: Quat): Quat {
  const x = frame[3] * turn[0] - frame[0] * turn[3] - (frame[1] * turn[2] - frame[2] * turn[1]);
  const y = frame[3] * turn[1] - frame[1] * turn[3] - (frame[2] * turn[0] - frame[0] * turn[2]);
  const z = frame[3] * turn[2] - frame[2] * turn[3] - (frame[0] * turn[1] - frame[1] * turn[0]);
  out[3] = frame[3] * turn[3] + frame[0] * turn[0] + (frame[1] * turn[1] + frame[2] * turn[2]);
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** Scales four numbers to a unit quaternion, in place. */
export function normalize(turn: Quat): Quat {
  const x = turn[0];
  const y = turn[1];
  const z = turn[2];
  const w = turn[3];
  const scale = 1 / Math.sqrt(x * x + y * y + (z * z + w * w));
  turn[3] = w * scale;
  turn[2] = z * scale;
  turn[1] = y * scale;
  turn[0] = x * scale;
  return turn;
}
