// Finds how a one-piece figure lies and what it stands on.
import { sizeOf, type Box } from '../../math/cell-box.js';
import type { Cells, Grid } from './grid.js';
import { findPairs, type Pair } from './legs.js';
import { findMirror, offsetOf, type Mirror } from './mirror.js';
import { partFusedLegs, partThighs } from './touching-legs.js';

export interface Figure {
  grid: Grid;
  cells: Cells;
  /** The cells that show. */
  surface: Cells;
  /** The cells next to the mirror plane. */
  profile: Cells;
  box: Box;
  /** Between its left and right. */
  mirror: Mirror;
  /** The best that can be said for a plane between its front and back. */
  crossMirror: Mirror;
  /** The level axis that runs from back to front, or from front to back. */
  along: number;
  pairs: Pair[];
  /** Around the tops of the legs. */
  hips: Box;
  /** Whether it stands as a person does, and not as a bird or a dog. */
  isUpright: boolean;
  /** Whether its legs have no gap between them, so that only the rest of it shows them to be legs. */
  isFused: boolean;
}

/** Of the two ways that it may lie, the more symmetric in which it has legs. */
export function findFigure(grid: Grid, cells: Cells): Figure | undefined {
  const surface = cells.filter((cell) => grid.isShown(cell));
  const box = grid.boxOf(surface);
  const layers = grid.planes(cells, 1).slice(box.min[1], box.max[1]);
  const mirrors = [0, 2]
    .map((across) => findMirror(grid, surface, across))
    .sort((first, second) => second.shape + second.color - first.shape - first.color);
  const figureOn = (mirror: Mirror, found: Pair[], isFused = false): Figure => {
    const along = 2 - mirror.across;
    const profile = cells.filter((cell) => Math.abs(offsetOf(grid, mirror, cell)) < 1);
    const isUpright = found.length === 1 && sizeOf(grid.boxOf(profile))[along] < 0.7 * layers.length;
    const pairs = isUpright && !isFused ? [partThighs(grid, layers, mirror, found[0])] : found;
    const hips = grid.boxOf(pairs.flat().flatMap((leg) => leg.layers.at(-1)!));
    const crossMirror = mirrors.find((other) => other !== mirror)!;
    return {
      grid,
      cells,
      surface,
      profile,
      box,
      mirror,
      crossMirror,
      along,
      pairs,
      hips,
      isUpright,
      isFused,
    };
  };
  for (const mirror of mirrors) {
    const pairs = findPairs(grid, layers, mirror);
    if (pairs.length > 0) return figureOn(mirror, pairs);
    const fused = partFusedLegs(grid, layers, mirror);
    if (fused.length > 0) return figureOn(mirror, fused, true);
  }
  return undefined;
}
