// Finds which end of a figure is its front.
import { middleOf } from '../../math/bounds.js';
import { sizeOf } from '../../math/cell-box.js';
import { clamp } from '../../math/core.js';
import { mean, sum } from '../../math/series.js';
import type { Figure } from './figure.js';

/** Each cue gives -1 to 1 along the figure, and is listed with its weight for a person and for an animal. */
const CUES: [upright: number, level: number, cue: (figure: Figure) => number][] = [
  [2, 1.3, faceSeen],
  [1.2, 1.4, detailAhead],
  [2, 1.1, toesAhead],
  [0, 2, headAhead],
  // Most artists turn a model to MagicaVoxel's camera.
  [0.6, 0.6, ({ along }) => Number(along === 2)],
];

/** 1 if it faces up the axis that it lies along, and otherwise -1. */
export function findFacing(figure: Figure): number {
  const column = figure.isUpright ? 0 : 1;
  return sum(CUES, (row) => row[column] * clamp(row[2](figure) || 0, -1, 1)) < 0 ? -1 : 1;
}

/** Whether one end has much more to look at than the other. */
export function hasFace(figure: Figure): boolean {
  return Math.abs(faceSeen(figure)) > 0.3;
}

/** Eyes, nose and mouth: changes of colour from side to side, seen from each end. The higher, the more they count. */
function faceSeen({ grid, surface, along, box }: Figure): number {
  const [width, height] = [grid.size[2 - along] + 1, sizeOf(box)[1]];
  const [ahead, behind] = [1, -1].map((sign) => {
    const view = new Map<number, number>();
    for (const cell of surface) {
      const pixel = grid.coordinate(cell, 2 - along) + width * (grid.coordinate(cell, 1) - box.min[1]);
      if (sign > 0 || !view.has(pixel)) view.set(pixel, cell);
    }
    return sum([...view], ([pixel, cell]) => {
      const beside = view.get(pixel + 1);
      return beside ? grid.contrast(cell, beside) ** 2 * (0.3 + pixel / width / height) : 0;
    });
  });
  return (2 * (ahead - behind)) / (ahead + behind + 0.1);
}

/** Where the colours of the upper surface are busiest. It finds eyes that look sideways. */
function detailAhead({ grid, surface, along, box, pairs }: Figure): number {
  const upper = surface.filter((cell) => grid.coordinate(cell, 1) > pairs[0][0].box.max[1]);
  const detail = (cell: number): number =>
    sum(grid.faces, (step) => (grid.colors[cell + step] ? grid.contrast(cell, cell + step) ** 2 : 0));
  const centre = grid.centreOf(upper)[along];
  const lead = sum(upper, (cell) => detail(cell) * (grid.coordinate(cell, along) + 0.5 - centre));
  return lead / (sum(upper, detail) + 0.5) / (0.15 * sizeOf(box)[along]);
}

function toesAhead({ grid, pairs, along }: Figure): number {
  return mean(pairs.flat(), ({ layers, section }) => {
    const filled = layers.filter(({ length }) => length > 0);
    const ankle = filled.length > 1 ? filled[Math.max(1, Math.round(0.3 * filled.length))] : filled[0];
    const [sole, shin] = [filled[0], ankle].map((layer) => grid.boxOf(layer));
    const [toe, heel] = [sole.max[along] - shin.max[along], shin.min[along] - sole.min[along]];
    // A slanted leg has its sole ahead too, but the sole is then no longer than the shin.
    const spare = Math.max(0, toe + heel);
    return clamp(clamp(toe - heel, -spare, spare) / Math.sqrt(section / 4), -1, 1);
  });
}

/** A beast carries its head high. An insect or a spider drags its bulk behind its legs, and a crab does neither. */
function headAhead({ grid, surface, along, box, pairs, hips }: Figure): number {
  const size = sizeOf(box);
  if (pairs.length > 2 && size[along] < size[2 - along]) return 0;
  const top = surface.filter((cell) => grid.coordinate(cell, 1) >= box.min[1] + 0.7 * size[1]);
  const front = pairs.length > 2 ? middleOf(hips) : grid.centreOf(top);
  return (front[along] - grid.centreOf(surface)[along]) / (0.2 * size[along]);
}
