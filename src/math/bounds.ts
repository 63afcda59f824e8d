import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from './core.js';

/** Axis-aligned bounds. With nothing inside, `min` is infinite. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export function boxOf(points: readonly Vec3[]): Bounds {
  const min = newVec3(Infinity, Infinity, Infinity);
  const max = newVec3(-Infinity, -Infinity, -Infinity);
  for (const point of points) {
    vec3.min(min, min, point);
    vec3.max(max, max, point);
  }
  return { min, max };
}

export function middleOf({ min, max }: Bounds): Vec3 {
  return vec3.lerp(newVec3(), min, max, 0.5);
}

export function sizeOf({ min, max }: Bounds): Vec3 {
  return vec3.subtract(newVec3(), max, min);
}

/** The distance between two points as seen from above. */
export function levelDistance(from: Vec3, to: Vec3): number {
  return Math.sqrt((to[0] - from[0]) ** 2 + (to[2] - from[2]) ** 2);
}
