// A voxel object reduced to what rigging compares: its box, and its outline along each axis.
import type { Mat4, Vec3 } from '../../math/core.js';
import { middleOf } from '../../math/bounds.js';
import { otherAxes, perAxis, sizeOf, type Box } from '../../math/cell-box.js';
import { likeness } from '../../math/series.js';

/** One placed object of a voxel scene. */
export interface VoxelPart {
  name: string;
  /** Four bytes a voxel: x, y, z and a colour index, which is 0 for none. */
  model: { voxels: Uint8Array };
  /** From the voxels' grid to model space, y up. Whole numbers only; it may mirror. */
  matrix: Mat4;
  /** The groups that it lies in, outermost first. */
  groups: number[];
  /** Around its voxels, in model space. */
  box: Box;
}

export interface RiggedPart extends Pick<VoxelPart, 'name' | 'model' | 'matrix'> {
  /** An index into the same list, or -1. */
  parent: number;
  /** In model space. */
  pivot: Vec3;
}

/** What rigging knows of a part, in model space. */
export interface Solid {
  part: VoxelPart;
  box: Box;
  size: Vec3;
  middle: Vec3;
  /** In voxels. */
  volume: number;
  /** One for each axis. */
  views: View[];
}

/** A part seen along an axis: where each column of its box starts and ends, from the box's corner. */
interface View {
  starts: Int16Array;
  /** 0 in an empty column. */
  ends: Int16Array;
  /** Columns that are not empty. */
  area: number;
}

/** For a pair: the least ratio of their sides, and the most difference in level as a fraction of their height. */
const TWIN_SIZE = 0.6;
const TWIN_LEVEL = 0.6;

/** The cell in model space, along one axis, of the voxel that starts at byte `at`. */
export function placeOf({ matrix, model: { voxels } }: VoxelPart, at: number, axis: number): number {
  return (
    matrix[axis] * (voxels[at] + 0.5) +
    matrix[4 + axis] * (voxels[at + 1] + 0.5) +
    matrix[8 + axis] * (voxels[at + 2] + 0.5) +
    (matrix[12 + axis] - 0.5)
  );
}

export function solidOf(part: VoxelPart): Solid {
  const { box } = part;
  const { voxels } = part.model;
  const size = sizeOf(box);
  const views = size.map((_, axis): View => {
    const [across, along] = otherAxes(axis);
    const starts = new Int16Array(size[across] * size[along]).fill(size[axis]);
    const ends = new Int16Array(starts.length);
    const coordinate = (at: number, row: number): number => placeOf(part, at, row) - box.min[row];
    for (let at = 0; at < voxels.length; at += 4) {
      if (!voxels[at + 3]) continue;
      const column = coordinate(at, across) + coordinate(at, along) * size[across];
      const depth = coordinate(at, axis);
      if (depth < starts[column]) starts[column] = depth;
      if (depth >= ends[column]) ends[column] = depth + 1;
    }
    return { starts, ends, area: ends.reduce((sum, end) => sum + Math.sign(end), 0) };
  });
  return { part, box, size, middle: middleOf(box), volume: voxels.length / 4, views };
}

/** Whether two parts could be a pair: about the same shape, whichever way each is turned, and level. */
export function areTwins(first: Solid, second: Solid): boolean {
  const [sides, others] = [first, second].map(({ size: [x, y, z] }) => [y, Math.min(x, z), Math.max(x, z)]);
  const alike = perAxis((side) => likeness(sides[side], others[side]));
  const rise = Math.abs(first.middle[1] - second.middle[1]);
  return first !== second && Math.min(...alike) > TWIN_SIZE && rise < TWIN_LEVEL * sides[0];
}
