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

/** The smaller of two sizes over the larger: 1 when they are equal. */
export function likeness(first: number, second: number): number {
  return first === second ? 1 : Math.min(first, second) / Math.max(first, second);
}

/** 0 for no items. */
export function meanOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0) / (items.length || 1);
}

export function minOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((least, item) => Math.min(least, value(item)), Infinity);
}

export function maxOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return -minOf(items, (item) => -value(item));
}

/** The first item of least `cost`. `items` must not be empty. */
export function leastBy<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  let [best] = items;
  let least = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

/** The value that `share` of the others lie below, rounding down; 0 for no values. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((first, second) => first - second)[Math.floor(share * (values.length - 1))] ?? 0;
}
