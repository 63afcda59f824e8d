// The types of the vector maths, and what is needed of numbers and angles.
//
// Vectors are plain arrays of doubles, worked on with gl-matrix, whose own `create` functions give 32-bit floats:
// too coarse to difference a foot's path. Every function follows its convention. One that writes takes `out` first
// and returns it; one with no `out` returns a new value.

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
/** 16 numbers, column-major, acting on column vectors. */
export type Mat4 = number[];

/** Just short of 1: at 1 itself a looping curve has already wrapped, which would undo its root motion. */
export const LAST_PHASE = 1 - 1e-9;

export const TAU = 2 * Math.PI;

export function newVec3(x = 0, y = 0, z = 0): Vec3 {
  return [x, y, z];
}

export function copyOf(from: Vec3): Vec3 {
  return [from[0], from[1], from[2]];
}

export function newQuat(): Quat {
  return [0, 0, 0, 1];
}

export function newMat4(): Mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

export function originOf(matrix: Mat4): Vec3 {
  return [matrix[12], matrix[13], matrix[14]];
}

export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** Smoothstep: rises from 0 to 1 as `t` does, and holds beyond. */
export function ease(t: number): number {
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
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

/** Wraps radians into [-π, π]. */
export function wrapRadians(radians: number): number {
  return radians - TAU * Math.round(radians / TAU);
}

/** Wraps into (-180, 180]. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.ceil((degrees - 180) / 360);
}

/** How far a walker gets along an arc that turns by `angle` radians. It ends up in the direction that it had half way. */
export function chordOf(arc: number, angle: number): number {
  return angle === 0 ? arc : (arc * Math.sin(angle / 2)) / (angle / 2);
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
