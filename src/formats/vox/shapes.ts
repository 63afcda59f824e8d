// Meshes each distinct model of a MagicaVoxel scene once.
import { mat4, vec3 } from 'gl-matrix';
import type { VoxelPart } from '../../autorig/voxel/solid.js';
import { newMat4, newVec3, type Mat4 } from '../../math/core.js';
import { checkLimit } from '../limits.js';
import { cellCount, NO_CELLS, perAxis, reflected, sizeOf, type Box } from '../../math/cell-box.js';
import { meshVolume, type PaintedGeometry } from '../voxel/mesher.js';
import { Volume } from '../voxel/volume.js';
import type { Model } from './chunks.js';
import { checkVoxLimit } from './limits.js';
import type { Palette } from './palette.js';
import type { Instance } from './scene.js';

/** One mesh to make. Mirrored instances need their own, or their triangles would face inward. */
interface Shape {
  model: Model;
  bounds: Box;
  isMirrored: boolean;
  geometry?: PaintedGeometry;
}

/** Checks every mesh against the limits before making any. Instances with no voxels are dropped. */
export function meshInstances(instances: readonly Instance[], palette: Palette): VoxelPart[] {
  const variants = new Map<Model, Shape[]>();
  const distinct: Shape[] = [];
  const shapes = instances.map(({ model, matrix }) => {
    const isMirrored = mat4.determinant(matrix) < 0;
    const known = variants.get(model) ?? [];
    let shape = known.find((other) => other.isMirrored === isMirrored);
    if (!shape) {
      shape = { model, isMirrored, bounds: known[0]?.bounds ?? boundsOf(model) };
      variants.set(model, [...known, shape]);
      distinct.push(shape);
    }
    return shape;
  });
  checkCost(distinct);
  let vertexCount = 0;
  return instances.flatMap((instance, index) => {
    const shape = shapes[index];
    if (!cellCount(shape.bounds)) return [];
    const geometry = (shape.geometry ??= meshVolume(volumeOf(shape, palette)));
    checkLimit('vertices', (vertexCount += geometry.positions.length / 3));
    const placement = mat4.scale(newMat4(), instance.matrix, [shape.isMirrored ? -1 : 1, 1, 1]);
    return { ...instance, geometry, placement, box: placedBox(shape.bounds, instance.matrix) };
  });
}

function checkCost(shapes: readonly Shape[]): void {
  let cells = 0;
  let faces = 0;
  for (const { bounds } of shapes) checkVoxLimit('grid cells', (cells += cellCount(bounds)));
  for (const shape of shapes) checkVoxLimit('exposed faces', (faces += countFaces(shape)));
}

function boundsOf({ voxels }: Model): Box {
  const box: Box = { min: [256, 256, 256], max: [0, 0, 0] };
  const { min, max } = box;
  for (let at = 0; at < voxels.length; at += 4) {
    if (!voxels[at + 3]) continue;
    for (let axis = 0; axis < 3; axis++) {
      const value = voxels[at + axis];
      if (value < min[axis]) min[axis] = value;
      if (value >= max[axis]) max[axis] = value + 1;
    }
  }
  return cellCount(box) ? box : NO_CELLS;
}

/** Works on one bit a cell, 32 cells at a time, so that counting costs far less than meshing. */
function countFaces({ model: { voxels }, bounds }: Shape): number {
  const [width, depth, height] = sizeOf(bounds);
  const [left, front, bottom] = bounds.min;
  // Rows and slabs end in empty cells, which keep them from touching the next.
  const row = (width >> 5) + 1;
  const slab = row * (depth + 1);
  const words = new Int32Array(slab * (height + 1));
  for (let at = 0; at < voxels.length; at += 4) {
    if (!voxels[at + 3]) continue;
    const x = voxels[at] - left;
    words[(x >> 5) + (voxels[at + 1] - front) * row + (voxels[at + 2] - bottom) * slab] |= 1 << x;
  }
  let openAhead = 0;
  for (let index = 0; index < slab * height; index++) {
    const word = words[index];
    if (!word) continue;
    const alongX = (word >>> 1) | (words[index + 1] << 31);
    openAhead +=
      bitsIn(word & ~alongX) + bitsIn(word & ~words[index + row]) + bitsIn(word & ~words[index + slab]);
  }
  // Every run of voxels has two ends.
  return 2 * openAhead;
}

function bitsIn(word: number): number {
  let count = 0;
  for (let rest = word; rest; rest &= rest - 1) count++;
  return count;
}

function volumeOf({ model: { voxels }, bounds, isMirrored }: Shape, palette: Palette): Volume {
  const volume = new Volume(isMirrored ? reflected(bounds, 0, 0) : bounds);
  for (let at = 0; at < voxels.length; at += 4) {
    if (!voxels[at + 3]) continue;
    const x = isMirrored ? -1 - voxels[at] : voxels[at];
    volume.cells[volume.indexOf(x, voxels[at + 1], voxels[at + 2])] = palette[voxels[at + 3]];
  }
  return volume;
}

function placedBox({ min, max }: Box, matrix: Mat4): Box {
  const [first, second] = [min, max].map((corner) => vec3.transformMat4(newVec3(), corner, matrix));
  return {
    min: perAxis((axis) => Math.min(first[axis], second[axis])),
    max: perAxis((axis) => Math.max(first[axis], second[axis])),
  };
}
