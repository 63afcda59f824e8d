// Makes a model solid, and tells the figure in it from what it stands on and beside.
import { sizeOf } from '../../math/cell-box.js';
import { maxBy } from '../../math/series.js';
import { merged, type Cells, type Grid } from './grid.js';

/** A plinth is no more than this fraction of the model's height, and covers this many times what stands on it. */
const PLINTH = { height: 0.45, area: 3 };

/**
 * Fills closed hollows, and gives all that is hidden inside the colour of the surface nearest in its row. A cut
 * then shows a solid of the colour around it. Returns every filled cell.
 */
export function solidify(grid: Grid): number[] {
  const { colors } = grid;
  const isOutside = outsideOf(grid);
  const [, layer, row] = grid.strides;
  const cells: number[] = [];
  for (let cell = 0, lastShown = 0; cell < colors.length; cell++) {
    if (isOutside[cell]) continue;
    cells.push(cell);
    const isShown =
      isOutside[cell - 1] |
      isOutside[cell + 1] |
      isOutside[cell - row] |
      isOutside[cell + row] |
      isOutside[cell - layer] |
      isOutside[cell + layer];
    if (!isShown) continue;
    for (let hidden = isOutside[cell - 1] ? cell : lastShown + 1; hidden < cell; hidden++)
      colors[hidden] = colors[2 * hidden < lastShown + cell ? lastShown : cell];
    lastShown = cell;
  }
  return cells;
}

/** Floods the air, a run at a time. A step off one edge of the grid lands in the border of the other. */
function outsideOf({ colors, strides: [, layer, row] }: Grid): Uint8Array {
  const isOutside = new Uint8Array(colors.length);
  const waiting = [0];
  for (let start = waiting.pop(); start !== undefined; start = waiting.pop()) {
    if (isOutside[start]) continue;
    let end = start;
    while (start > 0 && !colors[start - 1]) start--;
    while (end < colors.length && !colors[end]) end++;
    isOutside.fill(1, start, end);
    for (const step of [row, -row, layer, -layer]) {
      const last = Math.min(end + step, colors.length);
      for (let first = Math.max(0, start + step), cell = first; cell < last; cell++)
        if (!colors[cell] && !isOutside[cell] && (cell === first || colors[cell - 1])) waiting.push(cell);
    }
  }
  return isOutside;
}

/** `cells` less the lowest layers, if those are a plinth or a ground plate. */
export function withoutPlinth(grid: Grid, cells: Cells): Cells | undefined {
  const layers = grid.planes(cells, 1);
  for (let top = 1; top <= PLINTH.height * layers.length; top++) {
    if (layers[top].length === 0 || layers[top - 1].length < PLINTH.area * layers[top].length) continue;
    const [below, above] = [merged(layers.slice(0, top)), merged(layers.slice(top))];
    if (isPlinth(grid, below, layers[top], above)) return above;
  }
  return undefined;
}

/** A pair of shoes that touch is no wider than its wearer, and has toes at one end or a notch between them. */
function isPlinth(grid: Grid, below: Cells, feet: Cells, above: Cells): boolean {
  const base = maxBy(grid.components(shadowOf(grid, below), grid.inPlane(1)), ({ length }) => length)!;
  const [outer, inner] = [grid.boxOf(base), grid.boxOf(feet)];
  const margins = [0, 2].map((axis) => [
    inner.min[axis] - outer.min[axis],
    outer.max[axis] - inner.max[axis],
  ]);
  if (margins.flat().some((margin) => margin < 0)) return false;
  if (base.length > 2 * shadowOf(grid, above).length) return true;
  const isCentred = margins.every(
    ([one, other]) => Math.min(one, other) >= Math.max(1, 0.6 * one, 0.6 * other),
  );
  const [width, , depth] = sizeOf(outer);
  const runs = (step: number): number => grid.components(base, [step, -step]).length;
  return isCentred && runs(grid.strides[0]) === depth && runs(grid.strides[2]) === width;
}

/** `cells` pressed into the lowest layer. */
function shadowOf({ strides: [, layer] }: Grid, cells: Cells): Cells {
  const isCovered = new Uint8Array(layer);
  for (const cell of cells) isCovered[cell % layer] = 1;
  return [...isCovered.keys()].filter((place) => isCovered[place]).map((place) => layer + place);
}

/** The largest thing among `cells` as seen from above, with all that floats around it. */
export function mainFigure(grid: Grid, cells: Cells): Cells {
  const layer = grid.strides[1];
  const islands = grid.components(shadowOf(grid, cells), grid.inPlane(1));
  if (islands.length === 1) return cells;
  const islandAt = new Int32Array(layer);
  islands.forEach((island, index) => island.forEach((shadow) => (islandAt[shadow - layer] = index)));
  const things = islands.map((): number[] => []);
  for (const cell of cells) things[islandAt[cell % layer]].push(cell);
  const main = maxBy(things, ({ length }) => length)!;
  const floor = grid.coordinate(cells[0], 1);
  // Feet may stand clear of the body, but are slight, and come in twos.
  const stands = (thing: Cells): boolean => grid.coordinate(thing[0], 1) === floor;
  const isFoot = (thing: Cells): boolean =>
    !stands(main) &&
    thing.length < 0.1 * main.length &&
    things.filter(({ length }) => length === thing.length).length % 2 === 0;
  const isKept = things.map((thing) => thing === main || !stands(thing) || isFoot(thing));
  return cells.filter((cell) => isKept[islandAt[cell % layer]]);
}
