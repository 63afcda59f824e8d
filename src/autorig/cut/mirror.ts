// Finds the upright plane in which a figure is most nearly its own mirror image.
import { maxBy } from '../../math/series.js';
import type { Cells, Grid } from './grid.js';

export interface Mirror {
  /** The level axis that crosses the plane: 0 or 2. */
  across: number;
  /** The plane's place on that axis, a whole or a half number. */
  middle: number;
  /** The fraction of the surface whose image is surface too, and that whose image also has its colour. */
  shape: number;
  color: number;
}

/** Planes that are tried in full, of those that halve the most rows. */
const CANDIDATES = 3;
/** Artists mottle one colour by about this `contrast`. */
const SAME_COLOR = 0.15;

export function findMirror(grid: Grid, surface: Cells, across: number): Mirror {
  const { colors, strides } = grid;
  const stride = strides[across];
  const votes = new Array<number>(2 * grid.size[across] + 1).fill(0);
  for (const cell of surface) {
    if (colors[cell - stride]) continue;
    const length = grid.runFrom(cell, stride);
    votes[2 * grid.coordinate(cell, across) + length] += length;
  }
  const likeliest = [...votes.keys()].sort((a, b) => votes[b] - votes[a]).slice(0, CANDIDATES);
  const mirrors = likeliest.map((twice): Mirror => {
    let [shape, color] = [0, 0];
    for (const cell of surface) {
      const own = grid.coordinate(cell, across);
      const other = twice - 1 - own;
      const image = cell + (other - own) * stride;
      if (other < 0 || other >= grid.size[across] || !grid.isShown(image)) continue;
      shape++;
      if (grid.contrast(cell, image) < SAME_COLOR) color++;
    }
    return { across, middle: twice / 2, shape: shape / surface.length, color: color / surface.length };
  });
  return maxBy(mirrors, ({ shape, color }) => shape + color)!;
}

/** From the plane to the middle of a cell. */
export function offsetOf(grid: Grid, { across, middle }: Mirror, cell: number): number {
  return grid.coordinate(cell, across) + 0.5 - middle;
}
