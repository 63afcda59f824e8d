// The voxels of a model on one grid, and the few operations on lists of cells that cutting needs.
import type { Vec3 } from '../../math/core.js';
import { otherAxes, perAxis, sizeOf, union, type Box } from '../../math/cell-box.js';
import { placeOf, type VoxelPart } from '../voxel/solid.js';

/** Indices into a `Grid`. */
export type Cells = readonly number[];

/** In model space, y up, with an empty border so that neighbours can be read unchecked. */
export class Grid {
  /** In model space: the corner of the cell whose coordinates are 0. */
  readonly origin: Vec3;
  readonly size: Vec3;
  /** The step from a cell to the next along each axis. */
  readonly strides: Vec3;
  /** Indices into `palette`, and 0 where empty. */
  readonly colors: Uint8Array;
  /** Steps to the 6 cells that share a face with a cell, and to all 26 that touch it. */
  readonly faces: number[];
  readonly around: number[];
  private readonly marks: Uint8Array;

  /** The low 24 bits of each entry of `palette` are its red, green and blue. */
  constructor(
    parts: readonly VoxelPart[],
    readonly palette: readonly number[],
  ) {
    const box = parts.map((part) => part.box).reduce(union);
    this.origin = box.min;
    const [width, height, depth] = (this.size = sizeOf(box));
    const [x, y, z] = (this.strides = [1, (width + 2) * (depth + 2), width + 2]);
    this.colors = new Uint8Array(y * (height + 2));
    this.marks = new Uint8Array(this.colors.length);
    this.faces = [x, -x, y, -y, z, -z];
    this.around = [-y, 0, y].flatMap((rise) => [0, ...this.inPlane(1)].map((step) => rise + step));
    for (const part of parts) this.add(part);
  }

  private add(part: VoxelPart): void {
    const { voxels } = part.model;
    const first = this.cellAt(this.origin.map((value) => -value));
    const [, layer, row] = this.strides;
    for (let at = 0; at < voxels.length; at += 4) {
      const cell = first + placeOf(part, at, 0) + placeOf(part, at, 1) * layer + placeOf(part, at, 2) * row;
      if (voxels[at + 3]) this.colors[cell] = voxels[at + 3];
    }
  }

  cellAt([x, y, z]: readonly number[]): number {
    return x + 1 + (y + 1) * this.strides[1] + (z + 1) * this.strides[2];
  }

  coordinate(cell: number, axis: number): number {
    const layer = this.strides[1];
    const row = this.strides[2];
    return (axis === 0 ? cell % row : axis === 1 ? (cell / layer) | 0 : ((cell % layer) / row) | 0) - 1;
  }

  /** Steps to the 8 cells that touch a cell within its plane across `axis`. */
  inPlane(axis: number): number[] {
    const [u, v] = otherAxes(axis).map((other) => this.strides[other]);
    return [u, -u, v, -v, u + v, u - v, v - u, -u - v];
  }

  /** `cells` by their coordinate along `axis`. */
  planes(cells: Cells, axis: number): number[][] {
    const planes = Array.from({ length: this.size[axis] }, (): number[] => []);
    for (const cell of cells) planes[this.coordinate(cell, axis)].push(cell);
    return planes;
  }

  /** The pieces into which `cells` fall, when `steps` lead from a cell to those that it is joined to. */
  components(cells: Cells, steps: readonly number[]): number[][] {
    const { marks } = this;
    for (const cell of cells) marks[cell] = 1;
    const components: number[][] = [];
    for (const seed of cells) {
      if (!marks[seed]) continue;
      marks[seed] = 0;
      const component = [seed];
      for (let next = 0; next < component.length; next++) {
        for (let step = 0; step < steps.length; step++) {
          const cell = component[next] + steps[step];
          if (!marks[cell]) continue;
          marks[cell] = 0;
          component.push(cell);
        }
      }
      components.push(component);
    }
    return components;
  }

  /** Those of `cells` that are among `others`, or with `isAmong` false, those that are not. */
  select(cells: Cells, others: Cells, isAmong = true): number[] {
    const { marks } = this;
    for (const cell of others) marks[cell] = 1;
    const selected: number[] = [];
    for (const cell of cells) if (marks[cell] === Number(isAmong)) selected.push(cell);
    for (const cell of others) marks[cell] = 0;
    return selected;
  }

  boxOf(cells: Cells): Box {
    const box = { min: perAxis(() => Infinity), max: perAxis(() => -Infinity) };
    for (const cell of cells) {
      for (let axis = 0; axis < 3; axis++) {
        const value = this.coordinate(cell, axis);
        if (value < box.min[axis]) box.min[axis] = value;
        if (value >= box.max[axis]) box.max[axis] = value + 1;
      }
    }
    return box;
  }

  centreOf(cells: Cells): Vec3 {
    return perAxis((axis) => {
      let total = 0;
      for (const cell of cells) total += this.coordinate(cell, axis);
      return total / cells.length + 0.5;
    });
  }

  /** Whether a cell is filled, and has an open face. */
  isShown(cell: number): boolean {
    const { colors } = this;
    const y = this.strides[1];
    const z = this.strides[2];
    const isBuried =
      colors[cell - 1] &&
      colors[cell + 1] &&
      colors[cell - y] &&
      colors[cell + y] &&
      colors[cell - z] &&
      colors[cell + z];
    return colors[cell] > 0 && !isBuried;
  }

  /** How many cells are filled in a row, from `cell` on. */
  runFrom(cell: number, step: number): number {
    let length = 0;
    while (this.colors[cell + length * step]) length++;
    return length;
  }

  /** Its brightest channel, from 0 to 1. */
  brightness(cell: number): number {
    const rgb = this.palette[this.colors[cell]];
    return Math.max(rgb & 255, (rgb >> 8) & 255, (rgb >> 16) & 255) / 255;
  }

  /** How unlike the colours of two cells are, from 0 to 1. */
  contrast(first: number, second: number): number {
    const one = this.palette[this.colors[first]];
    const other = this.palette[this.colors[second]];
    if (one === other) return 0;
    const gap = (shift: number): number => Math.abs(((one >> shift) & 255) - ((other >> shift) & 255));
    return Math.max(gap(0), gap(8), gap(16)) / 255;
  }
}

/** All the cells of several lists. `flat` takes many times as long. */
export function merged(lists: readonly Cells[]): number[] {
  const cells: number[] = [];
  for (const list of lists) for (const cell of list) cells.push(cell);
  return cells;
}
