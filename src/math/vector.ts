import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from './core.js';
import { mean } from './series.js';

export const ORIGIN = newVec3();
export const UP = newVec3(0, 1, 0);

export function between(from: Vec3, to: Vec3): Vec3 {
  return vec3.subtract(newVec3(), to, from);
}

export function unit(direction: Vec3): Vec3 {
  return vec3.normalize(newVec3(), direction);
}

export function cross(first: Vec3, second: Vec3): Vec3 {
  return vec3.cross(newVec3(), first, second);
}

/** Radians from one vector to another, looking down the unit `axis`, by the right-hand rule. */
export function angleAbout(axis: Vec3, from: Vec3, to: Vec3): number {
  const sine = vec3.dot(vec3.cross(newVec3(), from, to), axis);
  return Math.atan2(sine, vec3.dot(from, to) - vec3.dot(from, axis) * vec3.dot(to, axis));
}

/** The origin for no points. */
export function centroidOf(points: readonly Vec3[]): Vec3 {
  return [0, 1, 2].map((axis) => mean(points, (point) => point[axis])) as Vec3;
}
