// Finds where two voxel parts meet.
import { boxOf } from '../../math/bounds.js';
import { intersection, otherAxes, perAxis, type Box } from '../../math/cell-box.js';
import type { Solid } from './solid.js';

/** Where two parts touch, overlap or come nearest, seen from the one that would be the parent. */
export interface VoxelContact {
  parent: Solid;
  child: Solid;
  /** The child lies this way from the parent. */
  axis: number;
  sign: number;
  /** Voxels between them: 0 when they touch, negative when they overlap. */
  gap: number;
  /** How many columns along `axis` are that near. 0 when they meet only at an edge or a corner. */
  area: number;
  /** Around the faces that meet, with the gap or overlap between them. */
  box: Box;
  /** The mean thickness of the child in those columns. */
  depth: number;
}

/** The side on which the two are nearest to just touching, and of equal sides the widest. */
export function findContact(parent: Solid, child: Solid): VoxelContact {
  let best: VoxelContact | undefined;
  for (let side = 0; side < 6; side++) {
    const contact = facing(parent, child, side >> 1, side & 1 ? 1 : -1);
    if (!contact) continue;
    const lead = best ? Math.abs(best.gap) - Math.abs(contact.gap) || contact.area - best.area : 1;
    if (lead > 0) best = contact;
  }
  return best ?? diagonal(parent, child);
}

/** Per axis, the space between two boxes; negative where they overlap. */
export function gapsBetween(first: Box, second: Box): number[] {
  const { min, max } = intersection(first, second);
  return perAxis((axis) => min[axis] - max[axis]);
}

function facing(parent: Solid, child: Solid, axis: number, sign: number): VoxelContact | undefined {
  const [across, along] = otherAxes(axis);
  const { min, max } = intersection(parent.box, child.box);
  const columnOf = ({ box, size }: Solid, u: number, v: number): number =>
    u - box.min[across] + (v - box.min[along]) * size[across];
  const [outer, inner] = [parent.views[axis], child.views[axis]];
  let contact: VoxelContact | undefined;
  // The first pass finds the least gap, and the second gathers the columns that have it.
  let gap = Infinity;
  for (const isGathering of [false, true]) {
    for (let v = min[along]; v < max[along]; v++) {
      for (let u = min[across]; u < max[across]; u++) {
        const own = columnOf(parent, u, v);
        const other = columnOf(child, u, v);
        if (!outer.ends[own] || !inner.ends[other]) continue;
        const from = parent.box.min[axis] + (sign > 0 ? outer.ends : outer.starts)[own];
        const to = child.box.min[axis] + (sign > 0 ? inner.starts : inner.ends)[other];
        gap = Math.min(gap, sign * (to - from));
        if (!isGathering || sign * (to - from) > Math.max(gap, 0)) continue;
        contact ??= { parent, child, axis, sign, gap, area: 0, depth: 0, box: boxOf([]) };
        contact.depth += (inner.ends[other] - inner.starts[other] - contact.depth) / ++contact.area;
        include(contact.box, across, u, u + 1);
        include(contact.box, along, v, v + 1);
        include(contact.box, axis, from, to);
      }
    }
  }
  return contact;
}

/** No column passes through both, so their boxes have to do. */
function diagonal(parent: Solid, child: Solid): VoxelContact {
  const gaps = gapsBetween(parent.box, child.box);
  const widest = Math.max(...gaps);
  const axis = gaps[1] === widest ? 1 : gaps.indexOf(widest);
  const { min, max } = intersection(parent.box, child.box);
  const box = boxOf([]);
  gaps.forEach((_, component) => include(box, component, min[component], max[component]));
  const sign = child.middle[axis] > parent.middle[axis] ? 1 : -1;
  const gap = Math.hypot(...gaps.map((space) => Math.max(0, space)));
  return { parent, child, axis, sign, gap, area: 0, box, depth: child.size[axis] };
}

function include({ min, max }: Box, axis: number, from: number, to: number): void {
  min[axis] = Math.min(min[axis], from, to);
  max[axis] = Math.max(max[axis], from, to);
}
