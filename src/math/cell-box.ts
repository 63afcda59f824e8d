// Axis-aligned boxes on a grid of voxels.
import type { Bounds } from './bounds.js';
import type { Vec3 } from './core.js';

/** A block of whole cells: `min` is inside and `max` is just outside. */
export type Box = Bounds;

export const NO_CELLS: Box = { min: [0, 0, 0], max: [0, 0, 0] };

export function perAxis(valueOf: (axis: number) => number): Vec3 {
  return [valueOf(0), valueOf(1), valueOf(2)];
}

export function sizeOf({ min, max }: Box): Vec3 {
  return perAxis((axis) => Math.max(0, max[axis] - min[axis]));
}

export function cellCount(box: Box): number {
  const [width, height, depth] = sizeOf(box);
  return width * height * depth;
}

/** The areas seen along the three axes, added up. */
export function silhouetteOf(box: Box): number {
  const [width, height, depth] = sizeOf(box);
  return width * height + height * depth + depth * width;
}

export function intersection(first: Box, second: Box): Box {
  return {
    min: perAxis((axis) => Math.max(first.min[axis], second.min[axis])),
    max: perAxis((axis) => Math.min(first.max[axis], second.max[axis])),
  };
}

export function union(first: Box, second: Box): Box {
  if (!cellCount(first)) return second;
  if (!cellCount(second)) return first;
  return {
    min: perAxis((axis) => Math.min(first.min[axis], second.min[axis])),
    max: perAxis((axis) => Math.max(first.max[axis], second.max[axis])),
  };
}

export function shifted({ min, max }: Box, by: Vec3): Box {
  return { min: perAxis((axis) => min[axis] + by[axis]), max: perAxis((axis) => max[axis] + by[axis]) };
}

/** The mirror image across the plane where coordinate `across` equals `at`. */
export function reflected({ min, max }: Box, across: number, at: number): Box {
  return {
    min: perAxis((axis) => (axis === across ? 2 * at - max[axis] : min[axis])),
    max: perAxis((axis) => (axis === across ? 2 * at - min[axis] : max[axis])),
  };
}

/** The two axes across `axis`, in x, y, z order. */
export function otherAxes(axis: number): [across: number, along: number] {
  return [axis === 0 ? 1 : 0, axis === 2 ? 1 : 2];
}
