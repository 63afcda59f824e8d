// Tells a creature from the furniture, vehicles and buildings that also stand on legs.
import { sizeOf } from '../../math/cell-box.js';
import { highest, likeness, mean } from '../../math/series.js';
import { hasFace } from './facing.js';
import type { Figure } from './figure.js';
import { heightOf, type VoxelLeg } from './legs.js';

/** Each test, with what a figure that it holds for is taken to be, and why. */
const OBJECTS: [holds: (figure: Figure) => boolean, kind: string, cause: string][] = [
  [isLopsided, 'a scene', 'its left and right do not match'],
  [topples, 'a scene', 'most of it is not over the legs that were found'],
  [rolls, 'a vehicle or a building', 'it rests on wheels, tracks or walls'],
  [hasNoTrunk, 'furniture', 'its legs carry a slab or a frame, and no body'],
  [hasTabletop, 'furniture', 'its top is flat from end to end'],
  [standsAtCorners, 'furniture', 'it has stubs or posts at its corners, and no head'],
];

/** The `brightness` of a tyre. */
const DARK = 0.3;

/** Why the figure is no creature, if it is not. */
export function whyNoCreature(figure: Figure): string | undefined {
  const found = OBJECTS.find(([holds]) => holds(figure));
  return found && looksLike(found[1], found[2]);
}

export function looksLike(kind: string, cause: string): string {
  return `It looks like ${kind}, so it stands still: ${cause}.`;
}

/** A creature caught in a lively pose still matches its image in a third of its surface. */
function isLopsided({ mirror, crossMirror }: Figure): boolean {
  return mirror.shape < 0.3 || mirror.color < crossMirror.color - 0.3;
}

function topples({ grid, surface, box, hips, along }: Figure): boolean {
  const centre = grid.centreOf(surface)[along];
  return Math.max(hips.min[along] - centre, centre - hips.max[along]) > 0.6 * sizeOf(box)[1];
}

function rolls(figure: Figure): boolean {
  const legs = figure.pairs.flat();
  return legs.filter((leg) => isWheel(figure, leg)).length >= legs.length / 2;
}

/** It is long and thin, as a track or a wall is, or round, or the dark underside of a tyre. */
function isWheel({ grid, along, pairs }: Figure, { layers }: VoxelLeg): boolean {
  const filled = layers.filter(({ length }) => length > 0);
  const [bottom, top] = [filled[0], filled.at(-1)!].map((layer) => grid.boxOf(layer));
  const [length, width] = [sizeOf(top)[along], sizeOf(top)[2 - along]];
  if (length > 1.5 * (layers.length + width)) return true;
  const isRound = top.min[along] < bottom.min[along] && top.max[along] > bottom.max[along];
  const isDark = mean(filled[0], (cell) => grid.brightness(cell)) < DARK;
  const widest = highest(filled, (layer) => sizeOf(grid.boxOf(layer))[along]);
  const isBall =
    Math.max(length, sizeOf(bottom)[along]) <= widest / 2 && likeness(widest, filled.length) > 0.8;
  const isDisc = length > 1.5 * layers.length && length > 1.4 * width;
  return pairs.length > 1 && (isBall || (isDisc && (isRound || isDark)));
}

/** Between its hips, a body is about as tall and as deep as they are far apart. */
function hasNoTrunk({ grid, profile, pairs, along, mirror: { across, middle } }: Figure): boolean {
  const hips = pairs.flat().map(({ hip }) => hip);
  const centre = mean(hips, (hip) => hip[along]);
  const width = 2 * mean(hips, (hip) => Math.abs(hip[across] - middle));
  // A quadruped's back may be a seat, so only its middle counts. A biped's trunk may lean.
  const reach = pairs.length > 1 ? 1 : 1 + heightOf(pairs[0]) / 2;
  const trunk = profile.filter((cell) => Math.abs(grid.coordinate(cell, along) + 0.5 - centre) < reach);
  const [height, depth] = [1, along].map((axis) =>
    highest(trunk, (cell) => grid.runFrom(cell, grid.strides[axis])),
  );
  const legs = heightOf(pairs.flat());
  return pairs.length > 1
    ? height < 2 || height < (0.7 / pairs.length) * Math.min(width, 1.5 * legs + 4)
    : height < 0.6 * width || height < 0.3 * legs || depth < 0.2 * width;
}

/** A blocky creature may differ in nothing but its face. */
export function whyNoFront(figure: Figure): string | undefined {
  const { shape, color } = figure.crossMirror;
  const isAlike = (figure.pairs.length > 1 ? shape > 0.86 : color > 0.97) && !hasFace(figure);
  return isAlike ? looksLike('an object', 'its front is like its back') : undefined;
}

function hasTabletop(figure: Figure): boolean {
  const { grid, box, surface, pairs } = figure;
  const [width, height, depth] = sizeOf(box);
  const top = surface.filter(
    (cell) =>
      grid.coordinate(cell, 1) >= box.max[1] - 1 - 0.05 * height && !grid.colors[cell + grid.strides[1]],
  );
  return pairs.length > 1 && top.length > 0.7 * width * depth && !hasFace(figure);
}

function standsAtCorners(figure: Figure): boolean {
  const { grid, box, hips, pairs, along } = figure;
  const legs = pairs.flat();
  const [length, width] = [sizeOf(hips)[along], sizeOf(hips)[2 - along]];
  const overhang = Math.max(hips.min[along] - box.min[along], box.max[along] - hips.max[along]);
  // A dachshund has stubs too, but is long and has a face. Castors are black.
  const isDark = mean(legs, ({ layers }) => grid.brightness(layers.at(-1)![0])) < DARK;
  const isLongBodied = length > width && hasFace(figure) && !isDark;
  if (heightOf(legs) < 0.11 * (isLongBodied ? width : Math.max(width, length))) return true;
  if (pairs.length > 1 && isDark && heightOf(legs) < 0.15 * sizeOf(box)[1] && !hasFace(figure)) return true;
  return pairs.length > 1 && overhang < 0.06 * sizeOf(box)[along];
}
