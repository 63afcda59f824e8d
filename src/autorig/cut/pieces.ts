// Turns the limbs that were cut from a figure into parts that can be meshed.
import { mat4, vec3 } from 'gl-matrix';
import { middleOf } from '../../math/bounds.js';
import { perAxis, union } from '../../math/cell-box.js';
import { clamp, newMat4, newVec3, type Vec3 } from '../../math/core.js';
import { maxBy } from '../../math/series.js';
import { between } from '../../math/vector.js';
import type { RiggedPart } from '../voxel/solid.js';
import type { Figure } from './figure.js';
import { merged, type Cells, type Grid } from './grid.js';
import type { Limb } from './limb.js';

/** Voxels by which a limb is set in from its parent, so that flanks which overlap in one plane do not flicker. */
const INSET = 1 / 64;

/** A cell, and the cell whose colour it takes. */
type Voxel = [place: number, color: number];

/** The body first, and then the limbs in order. `centre` is the body's pivot, on the grid. */
export function piecesOf(
  { grid, cells, mirror }: Figure,
  limbs: readonly Limb[],
  centre: Vec3,
): RiggedPart[] {
  // By cell: 0 for the body, or else the number of its limb.
  const owners = new Uint8Array(grid.colors.length);
  limbs.forEach(({ cells: own }, index) => own.forEach((cell) => (owners[cell] = index + 1)));
  const [body, ...scraps] = shareOutRest(grid, cells, owners, limbs.length);
  const depthOf = ({ parent }: Limb): number => (parent ? 1 + depthOf(parent) : 1);
  const pieces = limbs.map((limb, index): RiggedPart => {
    const parent = limb.parent ? 1 + limbs.indexOf(limb.parent) : 0;
    const plug = plugOf(grid, limb, (cell) => grid.colors[cell] > 0 && owners[cell] === parent);
    const part = partOf(grid, limb.name, limb.cells.concat(scraps[index]), plug, limb.pivot);
    const side = Math.sign(limb.pivot[mirror.across] - mirror.middle);
    part.matrix[12 + mirror.across] -= side * INSET * depthOf(limb);
    return { ...part, parent };
  });
  return [partOf(grid, 'body', body, [], centre), ...pieces];
}

/**
 * The cells that are in no limb: first the body's, and then for each limb those that the cuts have left hanging
 * from it alone, such as a raised toe, an antler or a staff.
 */
function shareOutRest(grid: Grid, figure: Cells, owners: Uint8Array, count: number): Cells[] {
  const scraps = grid.components(
    figure.filter((cell) => !owners[cell]),
    grid.around,
  );
  const trunk = maxBy(scraps, ({ length }) => length);
  const groups = Array.from({ length: count + 1 }, (): Cells[] => []);
  for (const scrap of scraps) {
    const touches = groups.map(() => 0);
    for (const cell of scrap === trunk ? [] : scrap)
      for (const step of grid.around) touches[owners[cell + step]]++;
    touches[0] = 0.5;
    groups[touches.indexOf(Math.max(...touches))].push(scrap);
  }
  return groups.map(merged);
}

/**
 * Carries a limb on into its parent, as far as the pivot and in a ball around it, so that no wedge opens when it
 * swings. It has the limb's colour, except where it shows at rest.
 */
function plugOf(
  grid: Grid,
  { root, axis, sign, pivot }: Limb,
  isInParent: (cell: number) => boolean,
): Voxel[] {
  const cut = grid.boxOf(root);
  const start = middleOf(cut);
  start[axis] = sign > 0 ? cut.max[axis] : cut.min[axis];
  // An arm's pivot lies within the arm, which needs no more than the ball.
  const shaft = sign * (pivot[axis] - start[axis]) > 0 ? between(pivot, start) : newVec3();
  const radius = 0.55 * Math.sqrt(root.length);
  const roots = new Set(root);
  const { min, max } = union(cut, {
    min: perAxis((each) => pivot[each] - radius),
    max: perAxis((each) => pivot[each] + radius),
  });
  const [from, to] = [
    min.map((value) => Math.max(0, Math.floor(value))),
    max.map((value, each) => Math.min(value, grid.size[each])),
  ];
  const plug: Voxel[] = [];
  const offset = newVec3();
  for (let y = from[1]; y < to[1]; y++) {
    for (let z = from[2]; z < to[2]; z++) {
      for (let x = from[0]; x < to[0]; x++) {
        const cell = grid.cellAt([x, y, z]);
        if (!isInParent(cell)) continue;
        vec3.set(offset, x + 0.5 - pivot[0], y + 0.5 - pivot[1], z + 0.5 - pivot[2]);
        const source =
          cell - (grid.coordinate(cell, axis) - grid.coordinate(root[0], axis)) * grid.strides[axis];
        const along = clamp(vec3.dot(offset, shaft) / (vec3.squaredLength(shaft) || 1), 0, 1);
        const isInLine = roots.has(source);
        const isBeforePivot = sign * offset[axis] <= 0;
        if (
          (isInLine && isBeforePivot) ||
          vec3.length(vec3.scaleAndAdd(offset, offset, shaft, -along)) <= radius
        )
          plug.push([cell, isInLine && !grid.isShown(cell) ? source : cell]);
      }
    }
  }
  return plug;
}

function partOf(grid: Grid, name: string, cells: Cells, plug: readonly Voxel[], pivot: Vec3): RiggedPart {
  const voxels = new Uint8Array(4 * (cells.length + plug.length));
  let at = 0;
  const add = (place: number, color: number): void => {
    for (let axis = 0; axis < 3; axis++) voxels[at++] = grid.coordinate(place, axis);
    voxels[at++] = grid.colors[color];
  };
  for (const cell of cells) add(cell, cell);
  for (const [place, color] of plug) add(place, color);
  const matrix = mat4.fromTranslation(newMat4(), grid.origin);
  return { name, model: { voxels }, matrix, parent: -1, pivot: vec3.add(newVec3(), pivot, grid.origin) };
}
