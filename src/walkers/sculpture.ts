import { NO_CELLS, reflected, union } from '../math/cell-box.js';
import { meshVolume, type PaintedGeometry } from '../formats/voxel/mesher.js';
import { cellOf, EMPTY, Volume, type Cell } from '../formats/voxel/volume.js';
import { SLATE, STEEL } from './palette.js';
import { disc, type Shape } from './shapes.js';

interface Stroke {
  shapes: Shape[];
  change(cell: Cell): Cell;
}

/** Applies the strokes in order to the left half of a part (x ≥ 0), and mirrors them to the right. */
export function sculpt(...strokes: (Stroke | Stroke[])[]): PaintedGeometry {
  const steps = strokes.flat();
  // Painting and cutting leave an empty cell empty, so they cannot widen the part.
  const adding = steps.filter((step) => step.change(EMPTY)).flatMap((step) => step.shapes);
  const half = adding.reduce((bounds, shape) => union(bounds, shape.bounds), NO_CELLS);
  const volume = new Volume(union(half, reflected(half, 0, 0)));
  for (const { shapes, change } of steps) {
    for (const { bounds, contains } of shapes) {
      volume.update(
        { min: [Math.max(0, bounds.min[0]), bounds.min[1], bounds.min[2]], max: bounds.max },
        (x, y, z, cell) => (contains([x + 0.5, y + 0.5, z + 0.5]) ? change(cell) : cell),
      );
    }
  }
  volume.update(volume.bounds, (x, y, z, cell) => (x < 0 ? volume.get(-1 - x, y, z) : cell));
  return meshVolume(volume);
}

export function add(rgb: number, ...shapes: Shape[]): Stroke {
  return { shapes, change: () => cellOf(rgb) };
}

/** Recolours what is already there. */
export function paint(rgb: number, ...shapes: Shape[]): Stroke {
  return { shapes, change: (cell) => cell && cellOf(rgb) };
}

export function cut(...shapes: Shape[]): Stroke {
  return { shapes, change: () => EMPTY };
}

/**
 * A drum on the part's own hinge, which hides the seam at any angle. Give it a width that the parent has
 * nowhere near the hinge, or their sides will flicker through each other.
 */
export function hub(halfWidth: number, radius: number, cap: number): Stroke[] {
  return [
    add(SLATE, disc('x', halfWidth, radius)),
    paint(STEEL, disc('x', halfWidth, radius - 1)),
    paint(cap, disc('x', halfWidth, Math.max(1, radius - 2))),
  ];
}
