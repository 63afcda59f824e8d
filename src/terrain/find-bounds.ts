import { vec3 } from 'gl-matrix';
import { copyOf, type Vec3 } from '../math/core.js';
import { sizeAlong, type Extent } from './walker-size.js';
import { Hit, type Bvh } from './bvh.js';

/** The ground is looked for on a grid with this many cells each way. */
const CELLS = 128;

/** Where a walker may go on an open mesh. Grows a box from `start` until each side meets a rim, whatever its shape, then draws it in by `margin`. */
export function findBounds(bvh: Bvh, extent: Extent, start: Vec3, margin: number): Extent {
  const box: Extent = [copyOf(start), copyOf(start)];
  const hit = new Hit();
  const [above, below]: Vec3[] = [
    [0, extent[1][1] + margin, 0],
    [0, extent[0][1] - margin, 0],
  ];

  /** Moves one side out by a cell, if there is ground all along it there. */
  function grow([end, axis]: number[]): boolean {
    const along = 2 - axis;
    const cell = sizeAlong(extent, along) / CELLS;
    above[axis] = below[axis] = box[end][axis] + ((end ? 1 : -1) * sizeAlong(extent, axis)) / CELLS;
    for (let look = Math.round(sizeAlong(box, along) / cell); look >= 0; look--) {
      above[along] = below[along] = box[0][along] + look * cell;
      if (!bvh.raycast(above, below, hit)) return false;
    }
    box[end][axis] = above[axis];
    return true;
  }

  let sides = [0, 1].flatMap((end) => [0, 2].map((axis) => [end, axis]));
  for (let round = 0; round < CELLS; round++) sides = sides.filter(grow);
  const [x, z] = [0, 2].map((axis) => Math.min(margin, sizeAlong(box, axis) / 2));
  vec3.add(box[0], box[0], [x, 0, z]);
  vec3.subtract(box[1], box[1], [x, 0, z]);
  return box;
}
