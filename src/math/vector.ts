import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from './core.js';

export const ORIGIN = newVec3();
export const UP = newVec3(0, 1, 0);

export function between(from: Vec3, to: Vec3, out = newVec3()): Vec3 {
  out[0] = to[0] - from[0];
  out[1] = to[1] - from[1];
  out[2] = to[2] - from[2];
  return out;
}

export function unit(direction: Vec3): Vec3 {
  return vec3.normalize(newVec3(), direction) as Vec3;
}

export function cross(first: Vec3, second: Vec3, out = newVec3()): Vec3 {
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

/** Radians from one vector to another, looking down the unit `axis`, by the right-hand rule. */
export function angleAbout(axis: Vec3, from: Vec3, to: Vec3): number {
  const sine = vec3.dot(vec3.cross(newVec3(), from, to), axis);
  return Math.atan2(sine, vec3.dot(from, to) - vec3.dot(from, axis) * vec3.dot(to, axis));
}
