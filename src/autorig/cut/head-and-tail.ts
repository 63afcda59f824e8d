// Cuts off a head and a tail, each at a flat section that parts it cleanly from the body.
import { middleOf } from '../../math/bounds.js';
import { sizeOf } from '../../math/cell-box.js';
import { highest, maxBy } from '../../math/series.js';
import type { Figure } from './figure.js';
import type { Cells } from './grid.js';
import { heightOf } from './legs.js';
import type { Limb } from './limb.js';
import { offsetOf } from './mirror.js';

/** A piece of one plane that crosses the mirror plane. What would be cut off lies `outward` along `axis`. */
interface Section {
  cells: Cells;
  axis: number;
  outward: number;
  /** Its area where it meets the plane before, and the greatest areas a little before and beyond it. */
  area: number;
  near: number;
  far: number;
}

/** Sections that are tried for one limb. Each costs a pass over the body. */
const TRIES = 4;

/** Fractions of the body: the least for a head on a neck and for one without, and the most on top and in front. */
const HEAD = { least: 0.03, leastWithNoNeck: 0.1, mostOnTop: 0.92, mostInFront: 0.5 };
/** Of a person's height. A grown figure's neck is higher, and its waist lower. */
const SHOULDERS = 0.62;

/** One limb or none. `body` is what is left of the figure, and `facing` the sign of its front. */
export function cutHead(figure: Figure, body: Cells, facing: number): Limb[] {
  const { grid, box, hips, along, isUpright, pairs } = figure;
  const height = sizeOf(box)[1];
  const isBiped = pairs.length === 1;
  const isHigh = ({ cells }: Section): boolean =>
    grid.coordinate(cells[0], 1) > box.min[1] + SHOULDERS * height;
  const leadOf = ({ cells }: Section): number =>
    (facing * (grid.centreOf(cells)[along] - middleOf(hips)[along])) / sizeOf(hips)[along];
  const mayBeNeck = (section: Section): boolean =>
    isUpright
      ? isHigh(section) || heightOf(pairs[0]) < 0.28 * height
      : leadOf(section) > (isBiped ? -0.5 : 0.2) && (isBiped || isNeck(section));
  const upward = sectionsOf(figure, body, 1, 1, hips.max[1] + Math.max(2, Math.round(0.15 * height)));
  const forward = isUpright ? [] : sectionsOf(figure, body, along, facing, endOf(figure, facing));
  // A waist is narrow too, so the upper part is looked at first. With no neck, a step in width will do.
  const rank = (section: Section): number =>
    narrowingOf(section) -
    (0.01 * section.cells.length) / section.far -
    (isNeck(section) ? 1 + Number(isHigh(section)) : 0);
  const sections = [...upward.filter(mayBeNeck), ...forward]
    .filter((section) => narrowingOf(section) < 0.82 && section.far > 0.15 * section.near)
    .sort((first, second) => rank(first) - rank(second));
  return firstCut(figure, body, 'head', sections, (cells, section) => {
    const share = cells.length / body.length;
    if (share < (isNeck(section) ? HEAD.least : HEAD.leastWithNoNeck)) return false;
    if (share > (section.axis === 1 ? HEAD.mostOnTop : HEAD.mostInFront)) return false;
    // Nor is it a pair of shoulders, a crest, or a muzzle on a face.
    const head = grid.boxOf(cells);
    const isRound = Math.max(...sizeOf(head)) < 2.5 * Math.min(...sizeOf(head));
    const behind = facing > 0 ? head.min[along] - 1 : head.max[along];
    const isBrow = (cell: number): boolean =>
      grid.coordinate(cell, along) === behind && grid.coordinate(cell, 1) >= head.max[1];
    if (isNeck(section)) return isRound || (isUpright && isHigh(section));
    return isRound && (section.axis === 1 || !figure.profile.some(isBrow));
  });
}

function isNeck({ area, near, far }: Section): boolean {
  return area < 0.8 * Math.min(near, far);
}

function narrowingOf({ area, near, far }: Section): number {
  return area / Math.sqrt(near * far);
}

export function cutTail(figure: Figure, body: Cells, facing: number): Limb[] {
  const { grid, box, hips, along, isUpright } = figure;
  const size = sizeOf(box);
  const girth = highest(grid.planes(body, along), ({ length }) => length);
  const place = (cells: Cells, axis: number): number => grid.centreOf(cells)[axis];
  const backward = sectionsOf(figure, body, along, -facing, endOf(figure, -facing));
  const upward = (isUpright ? [] : sectionsOf(figure, body, 1, 1, hips.max[1] + 1)).filter(
    ({ cells }) => facing * (middleOf(box)[along] - place(cells, along)) > 0.25 * size[along],
  );
  // On a person, what sticks out higher up is hair or a pack.
  const sections = [...backward, ...upward].filter(
    ({ cells, area, near }) =>
      area < 0.25 * girth &&
      area < 0.45 * near &&
      (!isUpright || place(cells, 1) < hips.max[1] + 0.2 * size[1]),
  );
  return firstCut(figure, body, 'tail', sections, (cells, { axis, area }) => {
    const length = sizeOf(grid.boxOf(cells))[axis];
    return cells.length < 0.25 * body.length && length >= Math.max(2, Math.sqrt(area), 0.08 * size[along]);
  });
}

/** The first plane beyond the hips. */
function endOf({ hips, along }: Figure, sign: number): number {
  return sign > 0 ? hips.max[along] : hips.min[along] - 1;
}

/** From plane `first` outward. */
function sectionsOf(figure: Figure, body: Cells, axis: number, outward: number, first: number): Section[] {
  const { grid, mirror } = figure;
  const span = Math.ceil(0.15 * sizeOf(figure.box)[axis]);
  const central = grid
    .planes(body, axis)
    .map((cells, plane) => grid.components(outward * (first - plane) > span ? [] : cells, grid.inPlane(axis)))
    .map((pieces) =>
      pieces.filter((piece) => piece.some((cell) => Math.abs(offsetOf(grid, mirror, cell)) < 1)),
    );
  const widest = (from: number, to: number): number =>
    highest(
      central.slice(Math.max(0, Math.min(from, to)), Math.max(from, to) + 1).flat(),
      ({ length }) => length,
    );
  const inward = -outward * grid.strides[axis];
  const sections: Section[] = [];
  for (let plane = first; central[plane + outward]; plane += outward) {
    const near = widest(plane - outward, plane - span * outward);
    const far = widest(plane, plane + span * outward);
    for (const cells of central[plane]) {
      const area = cells.filter((cell) => grid.colors[cell + inward]).length;
      if (area > 0) sections.push({ cells, axis, outward, area, near, far });
    }
  }
  return sections;
}

function firstCut(
  figure: Figure,
  body: Cells,
  name: string,
  sections: Section[],
  suits: (cells: Cells, section: Section) => boolean,
): Limb[] {
  for (const section of sections.slice(0, TRIES)) {
    const limb = cutAt(figure, body, section);
    if (limb && suits(limb.cells, section)) return [{ ...limb, name }];
  }
  return [];
}

/** Undefined if what lies beyond the section is joined to the body somewhere else too. */
function cutAt(
  { grid }: Figure,
  body: Cells,
  { cells, axis, outward }: Section,
): Omit<Limb, 'name'> | undefined {
  const step = outward * grid.strides[axis];
  const pieces = grid.components(grid.select(body, cells, false), grid.faces);
  const [inner, outer] = [-step, step].map((by) => cells.map((cell) => cell + by));
  const trunk = maxBy(pieces, (piece) => piece.length * Math.sign(grid.select(inner, piece).length)) ?? [];
  const root = grid.select(inner, trunk).map((cell) => cell + step);
  if (root.length === 0 || grid.select(outer, trunk).length > 0) return undefined;
  const beyond = pieces.filter((piece) => grid.select(outer, piece).length > 0);
  const pivot = middleOf(grid.boxOf(root));
  pivot[axis] -= outward / 2;
  return { cells: cells.concat(...beyond), root, axis, sign: -outward, pivot };
}
