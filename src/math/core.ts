/**
 * Vectors are plain arrays of doubles, worked on with gl-matrix. Its own `create` functions give
 * 32-bit floats, too coarse to difference a foot's path, so outputs are allocated here instead.
 */
export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
/** 16 numbers, column-major, acting on column vectors. */
export type Mat4 = number[];

/** Just short of 1: at 1 itself a looping curve has already wrapped, which would undo its root motion. */
export const LAST_PHASE = 1 - 1e-9;

export const TAU = 2 * Math.PI;

/** It starts with a fraction, so that engines store doubles in it from the first, which keeps hot code of one shape. */
export function newVec3(x = 0, y = 0, z = 0): Vec3 {
  const out: Vec3 = [0.5, 0, 0];
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function copyOf(from: Vec3): Vec3 {
  return newVec3(from[0], from[1], from[2]);
}

export function newQuat(): Quat {
  const out: Quat = [0.5, 0, 0, 1];
  out[0] = 0;
  return out;
}

export function newMat4(): Mat4 {
  const out = [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  out[0] = 1;
  return out;
}

/** For a matrix from another thread: its numbers are boxed, and that spreads to all that share a helper with it. */
export function copyMatrix(from: Mat4): Mat4 {
  const out = newMat4();
  for (let index = 0; index < 16; index++) out[index] = from[index];
  return out;
}

export function originOf(matrix: Mat4, out: Vec3 = newVec3()): Vec3 {
  out[0] = matrix[12];
  out[1] = matrix[13];
  out[2] = matrix[14];
  return out;
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Rises smoothly from 0 to 1 as `share` does, and holds beyond. */
export function ease(share: number): number {
  return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
}

/** Wraps into [0, 1), negative values included. */
export function fract(value: number): number {
  const wrapped = value - Math.floor(value);
  return wrapped < 1 ? wrapped : 0;
}

export function toRadians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

export function toDegrees(radians: number): number {
  return (radians * 180) / Math.PI;
}

/** Wraps into (-180, 180]. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.ceil((degrees - 180) / 360);
}

/** The level unit vector `degrees` clockwise of `forward`, seen from above: 90 is the walker's right. */
export function directionOf(forward: Vec3, degrees: number): Vec3 {
  const cos = Math.cos(toRadians(degrees));
  const sin = Math.sin(toRadians(degrees));
  return [forward[0] * cos - forward[2] * sin, 0, forward[2] * cos + forward[0] * sin];
}

/** The inverse of `directionOf`, in (-180, 180]. `direction` need be neither level nor of unit length. */
export function headingOf(forward: Vec3, direction: Vec3): number {
  const ahead = direction[0] * forward[0] + direction[2] * forward[2];
  const right = direction[2] * forward[0] - direction[0] * forward[2];
  return wrapDegrees(toDegrees(Math.atan2(right, ahead)));
}
