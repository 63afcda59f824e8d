// Meshes each distinct model of a MagicaVoxel scene once.
import { mat4, vec3 } from 'gl-matrix';
import type { RiggedPart, VoxelPart } from '../../autorig/voxel/solid.js';
import { newMat4, newVec3, type Mat4 } from '../../math/core.js';
import { memoize } from '../../rig/memo.js';
import { checkLimit } from '../limits.js';
import { cellCount, NO_CELLS, perAxis, reflected, sizeOf, type Box } from '../../math/cell-box.js';
import { meshVolume, type PaintedGeometry } from '../voxel/mesher.js';
import { Volume } from '../voxel/volume.js';
import { checkVoxLimit } from './limits.js';
import type { Palette } from './palette.js';
import type { Instance } from './scene.js';

type Voxels = VoxelPart['model'];

/** One mesh to make. Mirrored instances need their own, or their triangles would face inward. */
interface Shape {
  model: Voxels;
  bounds: Box;
  isMirrored: boolean;
  geometry?: PaintedGeometry;
}

export interface MeshedPart extends RiggedPart {
  geometry: PaintedGeometry;
  /** From `geometry` to model space. It never mirrors. */
  placement: Mat4;
}

/** Instances with no voxels are dropped. */
export function measureInstances(instances: readonly Instance[]): VoxelPart[] {
  return instances
    .filter(({ model }) => cellCount(boundsOf(model)) > 0)
    .map((instance) => ({ ...instance, box: placedBox(boundsOf(instance.model), instance.matrix) }));
}

/** Checks every mesh against the limits before making any. */
export function meshParts(parts: readonly RiggedPart[], palette: Palette): MeshedPart[] {
  const variants = new Map<Voxels, Shape[]>();
  const shapes = parts.map(({ model, matrix }) => {
    const isMirrored = mat4.determinant(matrix) < 0;
    const known = variants.get(model) ?? [];
    let shape = known.find((other) => other.isMirrored === isMirrored);
    if (!shape) variants.set(model, [...known, (shape = { model, isMirrored, bounds: boundsOf(model) })]);
    return shape;
  });
  checkCost([...new Set(shapes)]);
  let vertexCount = 0;
  return parts.map((part, index) => {
    const shape = shapes[index];
    const geometry = (shape.geometry ??= meshVolume(volumeOf(shape, palette)));
    checkLimit('vertices', (vertexCount += geometry.positions.length / 3));
    const placement = mat4.scale(newMat4(), part.matrix, [shape.isMirrored ? -1 : 1, 1, 1]);
    return { ...part, geometry, placement };
  });
}

function checkCost(shapes: readonly Shape[]): void {
  let cells = 0;
  let faces = 0;
  for (const { bounds } of shapes) checkVoxLimit('grid cells', (cells += cellCount(bounds)));
  for (const shape of shapes) checkVoxLimit('exposed faces', (faces += countFaces(shape)));
}

const boundsOf = memoize(({ voxels }: Voxels): Box => {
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
});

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
