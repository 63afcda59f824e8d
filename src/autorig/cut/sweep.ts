// Sweeps a plane up through a figure, and follows each piece that stands on the floor until it joins the rest.
import { highest, lowest, sum } from '../../math/series.js';
import { merged, type Cells, type Grid } from './grid.js';
import { offsetOf, type Mirror } from './mirror.js';

/** What stands on one side of the mirror plane, and may be a leg. */
export interface Support {
  /** 1 or -1, along the axis that crosses the plane. */
  side: number;
  /** Its cells in each layer, from the floor to the last in which it is apart from the other side. */
  layers: Cells[];
}

/** One piece of a layer, or half of a piece that lies across the mirror plane. */
interface Slice {
  cells: Cells;
  side: number;
  isHalf: boolean;
}

/** A node of the merge tree: a piece from where it starts, or where others meet, to where it meets another. */
interface Branch {
  side: number;
  bottom: number;
  below: Branch[];
  layers: Cells[];
  /** The layers in which it is apart from the other side, and how many it has been joined to it in. */
  free: number[];
  joined: number;
}

/** Fractions of the figure's height: the highest hips, and how long legs may touch and still part again. */
const HIGHEST_HIP = 0.75;
const LONGEST_TOUCH = 0.22;
/** A foot in mid-stride is no further from the floor than this fraction of its leg's height. */
const RAISED = 0.45;
/** A piece with no more than this fraction across the plane belongs to one side. */
const STRAY = 0.25;

/** `layers` holds the figure's cells from its floor up. */
export function findSupports(grid: Grid, layers: readonly Cells[], mirror: Mirror): Support[] {
  const layer = grid.strides[1];
  const under = [0, ...grid.inPlane(1)];
  const roots = new Set<Branch>();
  // By place in the layer below.
  const owners = new Array<Branch | undefined>(layer);
  for (let level = 0; level < HIGHEST_HIP * layers.length; level++) {
    const slices = slicesOf(grid, layers[level], mirror);
    const groups = groupSlices(slices, ({ cells, side }) => {
      const carriers: Branch[] = [];
      for (const cell of cells) {
        for (const step of under) {
          const branch = owners[(cell % layer) + step];
          if (branch?.side === side && !carriers.includes(branch)) carriers.push(branch);
        }
      }
      return carriers;
    });
    owners.fill(undefined);
    for (const [members, carriers] of groups) {
      const standing = carriers.filter(({ bottom }) => bottom <= RAISED * level);
      const bottom = Math.min(
        level,
        lowest(carriers, (branch) => branch.bottom),
      );
      // What has crossed the plane off the floor is the body, and a leg ends where it meets that.
      const joined = Math.max(
        0,
        highest(carriers, (each) => (each.joined > 0 && !standing.includes(each) ? Infinity : each.joined)),
      );
      const { side } = members[0];
      const branch =
        standing.length === 1 ? standing[0] : { side, bottom, below: carriers, layers: [], free: [], joined };
      for (const carrier of carriers) if (standing.length !== 1 || carrier !== branch) roots.delete(carrier);
      roots.add(branch);
      branch.layers[level] = merged(members.map(({ cells }) => cells));
      branch.joined = joined;
      if (members.some(({ isHalf }) => isHalf)) branch.joined++;
      else if (joined <= LONGEST_TOUCH * layers.length) branch.free.push(level);
      for (const cell of branch.layers[level]) owners[cell % layer] = branch;
    }
    if (level > 0 && owners.every((branch) => !branch || branch.joined > LONGEST_TOUCH * layers.length))
      break;
  }
  return [...roots].flatMap(legsIn).map((branch) => ({
    side: branch.side,
    layers: Array.from({ length: branch.free.at(-1)! + 1 }, (_, level) => layerOf(branch, level)),
  }));
}

function slicesOf(grid: Grid, layer: Cells, mirror: Mirror): Slice[] {
  const sideOf = (cell: number): number => Math.sign(offsetOf(grid, mirror, cell));
  return grid.components(layer, grid.inPlane(1)).flatMap((cells): Slice[] => {
    const halves = [1, -1].map((side) => ({
      cells: cells.filter((cell) => sideOf(cell) === side),
      side,
      isHalf: true,
    }));
    const most = halves.find((half) => half.cells.length >= (1 - STRAY) * cells.length);
    return most
      ? [{ cells, side: most.side, isHalf: false }]
      : halves.filter((half) => half.cells.length > 0);
  });
}

/** Slices that stand on the same branch, directly or through each other, with all the branches under them. */
function groupSlices(slices: Slice[], carriersOf: (slice: Slice) => Branch[]): [Slice[], Branch[]][] {
  const groupOf = new Map<Branch, [Slice[], Branch[]]>();
  const groups = new Set<[Slice[], Branch[]]>();
  for (const slice of slices) {
    const carriers = carriersOf(slice);
    const met = [
      ...new Set(carriers.flatMap((branch) => (groupOf.has(branch) ? [groupOf.get(branch)!] : []))),
    ];
    const group: [Slice[], Branch[]] = [
      [slice, ...met.flatMap(([members]) => members)],
      [...new Set([...carriers, ...met.flatMap(([, branches]) => branches)])],
    ];
    for (const old of met) groups.delete(old);
    for (const branch of group[1]) groupOf.set(branch, group);
    groups.add(group);
  }
  return [...groups];
}

/** Pieces that meet are toes if they go on together for longer than they were apart, and otherwise legs. */
function legsIn(branch: Branch): Branch[] {
  const { below, free, bottom } = branch;
  const parts = below.flatMap(legsIn);
  const isLeg = free.length > 0 && bottom <= RAISED * (free.at(-1)! + 1);
  const lengths = parts.map((part) => part.free.length).sort((a, b) => b - a);
  return isLeg && free.length > (lengths[1] ?? 0) ? [branch] : parts;
}

function layerOf(branch: Branch, level: number): Cells {
  return branch.layers[level] ?? branch.below.flatMap((part) => layerOf(part, level));
}

export function volumeOf({ layers }: Support): number {
  return sum(layers, ({ length }) => length);
}
