import type { Vec3 } from '../../math/core.js';
import { cellCount, intersection, NO_CELLS, perAxis, sizeOf, type Box } from '../../math/cell-box.js';

/** 0 for an empty cell, otherwise what `cellOf` gives. */
export type Cell = number;
export const EMPTY: Cell = 0;

/** The extra bit tells black from empty. */
export function cellOf(rgb: number): Cell {
  return 0x1000000 | rgb;
}

/** A dense block of cells. Outside its bounds, writes are dropped and reads are empty. */
export class Volume {
  readonly bounds: Box;
  /** x varies fastest. An empty border one cell deep lets the mesher read neighbours unchecked. */
  readonly cells: Uint32Array;
  /** The step in `cells` along each axis. */
  readonly strides: Vec3;

  constructor(bounds: Box) {
    this.bounds = cellCount(bounds) ? bounds : NO_CELLS;
    const size = sizeOf(this.bounds);
    const [width, height, depth] = perAxis((axis) => size[axis] + 2);
    this.strides = [1, width, width * height];
    this.cells = new Uint32Array(width * height * depth);
  }

  /** Only for cells within the bounds. */
  indexOf(x: number, y: number, z: number): number {
    const { min } = this.bounds;
    return x - min[0] + 1 + (y - min[1] + 1) * this.strides[1] + (z - min[2] + 1) * this.strides[2];
  }

  get(x: number, y: number, z: number): Cell {
    const { min, max } = this.bounds;
    const isInside = x >= min[0] && x < max[0] && y >= min[1] && y < max[1] && z >= min[2] && z < max[2];
    return isInside ? this.cells[this.indexOf(x, y, z)] : EMPTY;
  }

  fill(box: Box, cell: Cell): void {
    const { min, max } = intersection(box, this.bounds);
    if (min[0] >= max[0]) return;
    for (let z = min[2]; z < max[2]; z++) {
      for (let y = min[1]; y < max[1]; y++) {
        const start = this.indexOf(min[0], y, z);
        this.cells.fill(cell, start, start + max[0] - min[0]);
      }
    }
  }

  /** Replaces each cell of `box` by what `next` makes of it. */
  update(box: Box, next: (x: number, y: number, z: number, cell: Cell) => Cell): void {
    const { min, max } = intersection(box, this.bounds);
    if (min[0] >= max[0]) return;
    for (let z = min[2]; z < max[2]; z++) {
      for (let y = min[1]; y < max[1]; y++) {
        let index = this.indexOf(min[0], y, z);
        for (let x = min[0]; x < max[0]; x++, index++) this.cells[index] = next(x, y, z, this.cells[index]);
      }
    }
  }

  copy(box: Box): Volume {
    const copy = new Volume(intersection(box, this.bounds));
    copy.update(box, (x, y, z) => this.get(x, y, z));
    return copy;
  }
}
