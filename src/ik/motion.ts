import { quat, vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../rig/math.js';

/**
 * How a part has moved from the rest pose: a point that was at p in model space is now at
 * rotation·p + shift. Solving in these terms makes bone axes, scales, mounts and rest values drop out.
 */
export interface Motion {
  rotation: Quat;
  shift: Vec3;
}

export const UP: Vec3 = [-0, 1, 0];

/** The negative zero makes engines store doubles from the start, which keeps hot code of one shape. */
export function vector(from?: Vec3): Vec3 {
  const out: Vec3 = [-0, 0, 0];
  return from ? (vec3.copy(out, from) as Vec3) : out;
}

export function rotation(): Quat {
  return [-0, 0, 0, 1];
}

export function newMotion(): Motion {
  return { rotation: rotation(), shift: vector() };
}

export function between(from: Vec3, to: Vec3, out = vector()): Vec3 {
  out[0] = to[0] - from[0];
  out[1] = to[1] - from[1];
  out[2] = to[2] - from[2];
  return out;
}

export function unit(direction: Vec3): Vec3 {
  return vec3.normalize(vector(), direction) as Vec3;
}

export function cross(first: Vec3, second: Vec3, out = vector()): Vec3 {
  const x = first[1] * second[2] - first[2] * second[1];
  const y = first[2] * second[0] - first[0] * second[2];
  out[2] = first[0] * second[1] - first[1] * second[0];
  out[0] = x;
  out[1] = y;
  return out;
}

export function dot(first: Vec3, second: Vec3): number {
  return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

/** Written out, like the three above, because solving spends most of its time here. */
export function movePoint({ rotation: turn, shift }: Motion, point: Vec3, out: Vec3): Vec3 {
  const x = 2 * (turn[1] * point[2] - turn[2] * point[1]);
  const y = 2 * (turn[2] * point[0] - turn[0] * point[2]);
  const z = 2 * (turn[0] * point[1] - turn[1] * point[0]);
  out[0] = point[0] + shift[0] + turn[3] * x + turn[1] * z - turn[2] * y;
  out[1] = point[1] + shift[1] + turn[3] * y + turn[2] * x - turn[0] * z;
  out[2] = point[2] + shift[2] + turn[3] * z + turn[0] * y - turn[1] * x;
  return out;
}

/** Sets the shift so that, with the motion's rotation, `from` lands on `to`. */
export function pin(motion: Motion, from: Vec3, to: Vec3): void {
  const { shift } = motion;
  shift[0] = shift[1] = shift[2] = 0;
  between(movePoint(motion, from, turned), to, shift);
}

/** `inner`, then `outer`. `out` may be either. */
export function compose(outer: Motion, inner: Motion, out: Motion): Motion {
  movePoint(outer, inner.shift, out.shift);
  quat.multiply(out.rotation, outer.rotation, inner.rotation);
  return out;
}

/** `motion` as seen by a part that has itself moved by `frame`. */
export function relativeTo(frame: Motion, motion: Motion, out: Motion): Motion {
  quat.conjugate(undone, frame.rotation);
  vec3.transformQuat(out.shift, between(frame.shift, motion.shift, turned), undone);
  quat.multiply(out.rotation, undone, motion.rotation);
  return out;
}

/** The smallest turn between two vectors of any length; unlike gl-matrix's, it has no dead zone near 0. */
export function shortestArc(from: Vec3, to: Vec3, out: Quat): Quat {
  cross(from, to, turned);
  const squares = (from[0] ** 2 + from[1] ** 2 + from[2] ** 2) * (to[0] ** 2 + to[1] ** 2 + to[2] ** 2);
  out[3] = Math.sqrt(squares) + (from[0] * to[0] + from[1] * to[1] + from[2] * to[2]);
  for (let lane = 0; lane < 3; lane++) out[lane] = turned[lane];
  return (out[3] > 0 ? quat.normalize(out, out) : quat.identity(out)) as Quat;
}

const turned = vector();
const undone = rotation();
