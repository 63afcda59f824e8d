import type { Quat, Vec3 } from '../rig/math.js';

/*
 * For code that runs per leg per step. An engine compiles a shared helper for every kind of array that it has
 * seen, and then boxes each number, so these take only arrays from `vector` and `rotation`, and no numbers.
 */

/** `out` may be `point`. */
export function rotate(turn: Quat, point: Vec3, out: Vec3): Vec3 {
  const x = 2 * (turn[1] * point[2] - turn[2] * point[1]);
  const y = 2 * (turn[2] * point[0] - turn[0] * point[2]);
  const z = 2 * (turn[0] * point[1] - turn[1] * point[0]);
  out[0] = point[0] + turn[3] * x + turn[1] * z - turn[2] * y;
  out[1] = point[1] + turn[3] * y + turn[2] * x - turn[0] * z;
  out[2] = point[2] + turn[3] * z + turn[0] * y - turn[1] * x;
  return out;
}

/** `inner`, then `outer`. `out` may be either. */
export function multiply(outer: Quat, inner: Quat, out: Quat): Quat {
  const x = outer[3] * inner[0] + outer[0] * inner[3] + outer[1] * inner[2] - outer[2] * inner[1];
  const y = outer[3] * inner[1] + outer[1] * inner[3] + outer[2] * inner[0] - outer[0] * inner[2];
  const z = outer[3] * inner[2] + outer[2] * inner[3] + outer[0] * inner[1] - outer[1] * inner[0];
  out[3] = outer[3] * inner[3] - outer[0] * inner[0] - outer[1] * inner[1] - outer[2] * inner[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function invert(turn: Quat, out: Quat): Quat {
  out[0] = -turn[0];
  out[1] = -turn[1];
  out[2] = -turn[2];
  out[3] = turn[3];
  return out;
}

/** Scales four numbers to a unit quaternion, in place. */
export function normalize(turn: Quat): Quat {
  const scale = 1 / Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3]);
  for (let lane = 0; lane < 4; lane++) turn[lane] *= scale;
  return turn;
}
