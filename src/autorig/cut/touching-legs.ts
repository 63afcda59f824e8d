// Parts a person's legs along the mirror plane, where they touch and the sweep saw one piece.
import { maxBy, mean } from '../../math/series.js';
import type { Cells, Grid } from './grid.js';
import { measureLeg, type Pair } from './legs.js';
import { offsetOf, type Mirror } from './mirror.js';

/** Fractions of a person's height. */
const HIP = { lowest: 0.2, usual: 0.4, highest: 0.5 };
/** Legs that thicken by more than this from one layer to the next have reached the trunk. */
const GROWTH = 1.25;
const MOST_COLUMNS = 2;

/** `pair` carried on up to the hips. A gap of one voxel has no faces that touch, so it has closed for good. */
export function partThighs(grid: Grid, layers: readonly Cells[], mirror: Mirror, pair: Pair): Pair {
  const isLevel = pair[0].layers.length === pair[1].layers.length;
  if (mirror.middle % 1 !== 0 || !isLevel) return pair;
  const joined = pair[0].layers.map((cells, level) => cells.concat(pair[1].layers[level]));
  const column = growColumn(grid, layers, mirror, joined).slice(joined.length);
  return pair.map(({ side, layers: own }) =>
    measureLeg(grid, { side, layers: [...own, ...halfOf(grid, mirror, column, side)] }),
  ) as Pair;
}

/** Pairs with no gap at all, if the figure stands only on columns that are two legs wide and one deep. */
export function partFusedLegs(grid: Grid, layers: readonly Cells[], mirror: Mirror): Pair[] {
  const along = 2 - mirror.across;
  const columns = grid
    .components(layers[0], grid.inPlane(1))
    .filter((piece) => piece.some((cell) => Math.abs(offsetOf(grid, mirror, cell)) < 1))
    .slice(0, MOST_COLUMNS + 1)
    .map((soles) => growColumn(grid, layers, mirror, [soles]));
  const isPair = (column: Cells[]): boolean => {
    const { min, max } = grid.boxOf(column.at(-1)!);
    const [width, depth] = [mirror.across, along].map((axis) => max[axis] - min[axis]);
    const isCentred = Math.abs(min[mirror.across] + max[mirror.across] - 2 * mirror.middle) < 1;
    return (
      isCentred &&
      column.length >= HIP.lowest * layers.length &&
      depth <= 0.8 * width &&
      width <= 1.5 * column.length
    );
  };
  if (columns.length > MOST_COLUMNS || !columns.every(isPair)) return [];
  return columns.map(
    (column) =>
      [1, -1].map((side) => measureLeg(grid, { side, layers: halfOf(grid, mirror, column, side) })) as Pair,
  );
}

/** Adds layers up to the waist: where the figure thickens, or else where its colour changes most. */
function growColumn(grid: Grid, layers: readonly Cells[], mirror: Mirror, start: readonly Cells[]): Cells[] {
  const column = [...start];
  const up = grid.strides[1];
  const waists = new Map<number, number>();
  for (let level = column.length; level <= HIP.highest * layers.length; level++) {
    const below = column[level - 1];
    const box = grid.boxOf(below);
    // Hands hang beside the thighs.
    const beyond = (cell: number, axis: number): number =>
      Math.max(box.min[axis] - grid.coordinate(cell, axis), grid.coordinate(cell, axis) + 1 - box.max[axis]);
    const cells = layers[level].filter(
      (cell) => beyond(cell, mirror.across) <= 0 && beyond(cell, 2 - mirror.across) <= 2,
    );
    const hasTail = [1, 2].every((reach) => cells.some((cell) => beyond(cell, 2 - mirror.across) === reach));
    const isTrunk = cells.length > GROWTH * below.length || cells.length === 0 || hasTail;
    const change = isTrunk
      ? 0.4
      : mean(below, (cell) => (grid.colors[cell + up] ? grid.contrast(cell, cell + up) : 0));
    if (level >= HIP.lowest * layers.length || level === start.length || isTrunk)
      waists.set(level, change - Math.abs(level / layers.length - HIP.usual));
    if (isTrunk) break;
    column.push(cells);
  }
  const waist = maxBy(waists, ([, score]) => score);
  return column.slice(0, waist?.[0] ?? start.length);
}

/** Cells on the plane itself go to both legs. */
function halfOf(grid: Grid, mirror: Mirror, column: readonly Cells[], side: number): Cells[] {
  return column.map((cells) => cells.filter((cell) => side * offsetOf(grid, mirror, cell) >= 0));
}
