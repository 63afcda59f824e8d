// Cuts a person's arms off at the sides of the trunk.
import { middleOf } from '../../math/bounds.js';
import { sizeOf } from '../../math/cell-box.js';
import { maxBy, mean, sum } from '../../math/series.js';
import type { Figure } from './figure.js';
import { merged, type Cells } from './grid.js';
import type { Limb } from './limb.js';
import { offsetOf } from './mirror.js';

/** An arm covers no more than this fraction of the side of the trunk. */
const MOST_COVERED = 0.65;
/** Planes that are tried on each side. */
const TRIES = 3;

/** Both arms, or none. `body` is the figure less its legs, head and tail. */
export function cutArms(figure: Figure, body: Cells): Limb[] {
  const arms = [1, -1].flatMap((side, index) => {
    const arm = cutArm(figure, body, side);
    return arm && !isThigh(figure, arm.cells, index)
      ? { ...arm, name: `arm_${index + 1}`, cells: withHand(figure, arm.cells) }
      : [];
  });
  const isLevel =
    arms.length === 2 && Math.abs(arms[0].pivot[1] - arms[1].pivot[1]) < 0.15 * sizeOf(figure.box)[1];
  return isLevel ? arms : [];
}

/** What stands on a leg is its upper part, against the flank. */
function isThigh({ grid, pairs }: Figure, cells: Cells, side: number): boolean {
  const top = pairs[0][side].layers.at(-1)!;
  return (
    grid.select(
      top.map((cell) => cell + grid.strides[1]),
      cells,
    ).length >
    0.7 * top.length
  );
}

/** A hand that lies against a thigh was swept up with it. It hangs from the arm, and stops short of the floor. */
function withHand({ grid, pairs, box }: Figure, arm: number[]): number[] {
  const down = -grid.strides[1];
  const wrist = grid.select(
    arm.map((cell) => cell + down),
    merged(pairs[0].flatMap(({ layers }) => layers)),
  );
  const hand = wrist.flatMap((cell) => {
    const length = grid.runFrom(cell, down);
    return length > grid.coordinate(cell, 1) - box.min[1]
      ? []
      : Array.from({ length }, (_, count) => cell + count * down);
  });
  return arm.concat(hand);
}

/** The side of the trunk is the plane beyond which the most of it ends. */
function cutArm(figure: Figure, body: Cells, side: number): Omit<Limb, 'name'> | undefined {
  const { grid, mirror } = figure;
  const inward = -side * grid.strides[mirror.across];
  const planes = grid.planes(body, mirror.across);
  // A blocky arm covers the whole side of the trunk, and only the leg below shows where that ends.
  const legs = grid.planes(merged(figure.pairs[0].flatMap(({ layers }) => layers)), mirror.across);
  const sides = planes.flatMap((cells, plane) => {
    if (cells.length === 0 || side * offsetOf(grid, mirror, cells[0]) < 1.5) return [];
    const trunk = planes[plane - side].length + Math.max(0, legs[plane - side].length - legs[plane].length);
    const covered = grid.select(
      cells,
      planes[plane - side].map((cell) => cell - inward),
    ).length;
    return covered < MOST_COVERED * trunk ? { plane, drop: trunk - covered } : [];
  });
  for (const { plane } of sides.sort((first, second) => second.drop - first.drop).slice(0, TRIES)) {
    const outboard = merged(planes.filter((_, each) => side * each >= side * plane));
    const inner = planes[plane - side].map((cell) => cell - inward);
    // An arm one voxel thick may hang by an edge.
    const touching = inner.flatMap((cell) => [0, ...grid.inPlane(mirror.across)].map((step) => cell + step));
    const arms = grid.components(outboard, grid.around).flatMap((cells) => {
      const flush = grid.select(inner, cells);
      const root = flush.length > 0 ? flush : grid.select(cells, touching);
      return root.length > 0 ? (armOf(figure, cells, root, side) ?? []) : [];
    });
    const arm = maxBy(arms, ({ cells }) => cells.length);
    if (arm) return arm;
  }
  return undefined;
}

/** Undefined for what is no arm: an ear, a hem, a wing, or a slice of a round belly. */
function armOf(
  { grid, box, hips, mirror: { across }, along }: Figure,
  cells: number[],
  contact: Cells,
  side: number,
): Omit<Limb, 'name'> | undefined {
  const outward = side * grid.strides[across];
  // A hand may rest on the hip.
  const root = maxBy(grid.components(contact, grid.inPlane(across)), (piece) => grid.boxOf(piece).max[1])!;
  const joint = grid.boxOf(root);
  const [tall, deep] = [sizeOf(joint)[1], sizeOf(joint)[along]];
  const size = sizeOf(grid.boxOf(cells));
  const thickness = mean(root, (cell) => grid.runFrom(cell, outward));
  const rise = (joint.max[1] - hips.max[1]) / (box.max[1] - hips.max[1]);
  const isShoulder = rise > 0.2 && rise < 0.92 && deep <= 2 * thickness + 1;
  const length = Math.max(...size);
  const isLong = length >= Math.max(2, 0.15 * sizeOf(box)[1]) && sum(size) - length < 2 * length;
  if (!isShoulder || !isLong) return undefined;
  // It swings from the top of the shoulder, about its own middle.
  const radius = Math.min(thickness, tall, deep) / 2;
  const pivot = middleOf(joint);
  pivot[1] = joint.max[1] - radius;
  pivot[across] += side * (radius - 0.5);
  return { cells, root, axis: across, sign: -side, pivot };
}
