// Follows the legs of a spider or a crab over their knees and in to the body, which a sweep upward cannot.
import type { Figure } from './figure.js';
import { merged, type Cells } from './grid.js';
import type { VoxelLeg } from './legs.js';
import { offsetOf } from './mirror.js';

/** A step along a leg takes in no more than this many times its section. */
const THICKEST = 3.5;

/** For each leg of each pair, the further layers that lead from its top to the body. Often there are none. */
export function followInward(figure: Figure): Map<VoxelLeg, Cells[]> {
  const { grid, pairs } = figure;
  const isTaken = new Uint8Array(grid.colors.length);
  for (const { layers } of pairs.flat()) for (const cell of merged(layers)) isTaken[cell] = 1;
  const found = new Map<VoxelLeg, Cells[]>();
  for (const pair of pairs) {
    const paths = pair.map((leg) => (pairs.length > 1 ? pathFrom(figure, leg, isTaken) : []));
    const isShared = paths.every(({ length }) => length > 0);
    pair.forEach((leg, index) => found.set(leg, isShared ? paths[index] : []));
    for (const leg of pair) for (const cell of found.get(leg)!.flat()) isTaken[cell] = 1;
  }
  return found;
}

function pathFrom({ grid, mirror }: Figure, leg: VoxelLeg, isTaken: Uint8Array): Cells[] {
  const aside = (cells: Cells): number => Math.abs(grid.centreOf(cells)[mirror.across] - mirror.middle);
  const seen = new Set<number>();
  const path: Cells[] = [];
  for (let front = leg.layers.at(-1)!; ;) {
    const next = new Set<number>();
    for (const cell of front) {
      for (const step of grid.around)
        if (grid.colors[cell + step] && !isTaken[cell + step] && !seen.has(cell + step))
          next.add(cell + step);
    }
    front = [...next];
    const isBody =
      front.length > THICKEST * leg.section + 1 ||
      front.some((cell) => Math.abs(offsetOf(grid, mirror, cell)) < 1);
    if (front.length === 0 || isBody) break;
    for (const cell of front) seen.add(cell);
    path.push(front);
  }
  // The last steps have begun to spread over the body.
  while (path.length > 1 && path.at(-1)!.length > path.at(-2)!.length) path.pop();
  const inward = path.length > 0 ? aside(leg.layers.at(-1)!) - aside(path.at(-1)!) : 0;
  return inward >= Math.max(1.5, Math.sqrt(leg.section), 0.3 * path.length) ? path : [];
}
