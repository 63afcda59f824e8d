import type { Quat, Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';

/** Numbers. A slab is freed with the last row in it. */
const SLAB_SIZE = 4096;

let slab = new Float64Array(0);
let used = 0;

/**
 * The numbers that one object reads at every step, side by side with those of the objects made just before it.
 * Held as small arrays, they lie all over the heap, and a few hundred legs outgrow the processor's cache.
 */
export class Row {
  readonly numbers: Float64Array;
  /** Where the row starts in `numbers`. */
  readonly at: number;

  constructor(size: number) {
    if (used + size > slab.length) [slab, used] = [new Float64Array(Math.max(size, SLAB_SIZE)), 0];
    this.numbers = slab;
    this.at = used;
    used += size;
  }

  /** Sets fields by name, which is too slow for a step. */
  protected fill<Field extends string>(
    starts: Record<Field, number>,
    fields: Partial<Record<Field, number | number[]>>,
  ): void {
    for (const field in fields)
      this.numbers.set([fields[field] ?? []].flat() as number[], this.at + starts[field]);
  }
}

/** From how many numbers each field has, to where it starts in a row. `size` is where they end. */
export function layout<Field extends string>(
  sizes: Record<Field, number>,
  start = 0,
): Readonly<Record<Field | 'size', number>> {
  let end = start;
  const starts = Object.entries<number>(sizes).map(([field, size]) => [field, (end += size) - size]);
  return Object.fromEntries([...starts, ['size', end]]) as Record<Field | 'size', number>;
}

export function loadVector(numbers: Float64Array, at: number, out: Vec3): Vec3 {
  out[0] = numbers[at];
  out[1] = numbers[at + 1];
  out[2] = numbers[at + 2];
  return out;
}

export function storeVector(numbers: Float64Array, at: number, from: Vec3): void {
  numbers[at] = from[0];
  numbers[at + 1] = from[1];
  numbers[at + 2] = from[2];
}

export function loadTurn(numbers: Float64Array, at: number, out: Quat): Quat {
  out[0] = numbers[at];
  out[1] = numbers[at + 1];
  out[2] = numbers[at + 2];
  out[3] = numbers[at + 3];
  return out;
}

export function storeTurn(numbers: Float64Array, at: number, from: Quat): void {
  numbers[at] = from[0];
  numbers[at + 1] = from[1];
  numbers[at + 2] = from[2];
  numbers[at + 3] = from[3];
}

/** A motion takes seven numbers: its rotation, then its shift. */
export function loadMotion(numbers: Float64Array, at: number, out: RigidTransform): RigidTransform {
  loadTurn(numbers, at, out.rotation);
  loadVector(numbers, at + 4, out.translation);
  return out;
}

export function storeMotion(numbers: Float64Array, at: number, from: RigidTransform): void {
  storeTurn(numbers, at, from.rotation);
  storeVector(numbers, at + 4, from.translation);
}
