// Divides a leg into a thigh, a shin and a foot, so far as it is long enough.
import { vec3 } from 'gl-matrix';
import { middleOf } from '../../math/bounds.js';
import { sizeOf } from '../../math/cell-box.js';
import { newVec3 } from '../../math/core.js';
import { highest, maxBy, mean } from '../../math/series.js';
import { between } from '../../math/vector.js';
import type { Figure } from './figure.js';
import { merged, type Cells, type Grid } from './grid.js';
import { heightOf, type Pair, type VoxelLeg } from './legs.js';
import type { Limb } from './limb.js';
import { followInward } from './sprawled-legs.js';

/** A leg has a knee if it is this many voxels longer than it is thick, and this many times as long. */
const KNEED = { spare: 3.5, slimness: 1.9 };
/** Of a figure's height: hips are no lower, however little of the legs shows. */
const LOWEST_HIP = 0.24;

/** Each leg's parts from the hip down. */
export function jointLegs(figure: Figure): Limb[][] {
  const { grid, pairs, along } = figure;
  const inward = followInward(figure);
  const legs = pairs.flat();
  const thickness = Math.sqrt(mean(legs, ({ section }) => section));
  const length = mean(
    legs,
    (leg) => Math.hypot(leg.layers.length, splayOf(figure, leg)) + inward.get(leg)!.length,
  );
  const hasKnees = length >= Math.max(KNEED.spare + thickness, KNEED.slimness * thickness);
  // A splayed leg turns about the upright as it steps, and would screw a sole of its own into the ground.
  const isSplayed = legs.some(
    (leg) => inward.get(leg)!.length > 0 || splayOf(figure, leg) > 0.6 * leg.layers.length,
  );
  return legs.map((leg, index) => {
    const upright = leg.layers.filter((layer) => layer.length > 0);
    const layers = [...upright, ...inward.get(leg)!];
    const isArched = layers.length > upright.length;
    const hip = findHip(figure, pairs[index >> 1], hasKnees);
    const ankle = findAnkle(upright, pairs.length === 1);
    // The knee of an arched leg is where it turns in.
    const knee = isArched
      ? Math.max(upright.length, ankle + 1)
      : findKnee(grid, layers, ankle, hip.height - leg.box.max[1]);
    const isKneed = hasKnees && layers.length > 3;
    const tops = Object.entries(
      isKneed
        ? { thigh: layers.length, shin: knee, foot: ankle }
        : { leg: layers.length, ...(isSplayed && layers.length > 2 && { foot: ankle }) },
    );
    const parts: Limb[] = [];
    for (const [name, top] of tops) {
      const parent = parts.at(-1);
      const joint =
        isArched && top >= upright.length ? jointBeside(grid, layers, top) : jointAbove(grid, layers, top);
      if (!parent && !isArched) [joint.pivot[1], joint.pivot[along]] = [hip.height, hip.place];
      const cells = merged(layers.slice(tops[parts.length + 1]?.[1] ?? 0, top));
      const ledge = !parent && !isArched && (isKneed || pairs.length > 1) ? ledgeOver(grid, leg) : [];
      parts.push({ name: `${name}_${index + 1}`, parent, cells: cells.concat(ledge), ...joint });
    }
    return parts;
  });
}

/** How much further out its sole is than its top. */
function splayOf({ grid, mirror: { across } }: Figure, { side, layers, hip }: VoxelLeg): number {
  return side * (grid.centreOf(layers.find(({ length }) => length > 0)!)[across] - hip[across]);
}

/** What lies thinly on top of a leg with nothing over it, such as a shoulder, or a raised thigh's upper side. */
function ledgeOver(grid: Grid, { layers }: VoxelLeg): number[] {
  const up = grid.strides[1];
  return layers.at(-1)!.flatMap((cell) => {
    const thickness = grid.runFrom(cell + up, up);
    return thickness <= Math.max(1, 0.2 * layers.length)
      ? Array.from({ length: thickness }, (_, count) => cell + (count + 1) * up)
      : [];
  });
}

type Joint = Pick<Limb, 'root' | 'axis' | 'sign' | 'pivot'>;

/** The level cut under layer `top`. */
function jointAbove(grid: Grid, layers: readonly Cells[], top: number): Joint {
  const [layer, above] = [layers[top - 1], layers.at(top)];
  const carrying = above
    ? grid.select(
        layer,
        above.map((cell) => cell - grid.strides[1]),
      )
    : layer;
  const root = carrying.length > 0 ? carrying : layer;
  const pivot = middleOf(grid.boxOf(root));
  // Layers that touch only at an edge turn about that edge.
  if (above && carrying.length === 0) vec3.lerp(pivot, pivot, grid.centreOf(above), 0.5);
  pivot[1] = grid.coordinate(layer[0], 1) + 1;
  return { root, axis: 1, sign: 1, pivot };
}

/** The cut before layer `top` of an arched leg, which may run any way. */
function jointBeside(grid: Grid, layers: readonly Cells[], top: number): Joint {
  const root = layers[top - 1];
  const pivot = grid.centreOf(root);
  const way =
    top < layers.length
      ? between(pivot, grid.centreOf(layers[top]))
      : between(grid.centreOf(layers[top - 2]), pivot);
  const axis = maxBy([0, 1, 2], (each) => Math.abs(way[each]))!;
  return { root, axis, sign: way[axis] < 0 ? -1 : 1, pivot: vec3.scaleAndAdd(pivot, pivot, way, 0.5) };
}

/** A pair's hips lie inside the body, opposite each other even where the legs are in mid-stride. */
function findHip(
  { grid, box, pairs, along }: Figure,
  pair: Pair,
  hasKnees: boolean,
): { height: number; place: number } {
  const length = heightOf(pair);
  const thickness = Math.sqrt(mean(pair, ({ layers }) => layers.at(-1)!.length));
  // An animal's thigh and upper arm are within its flank.
  const hidden = pairs.length > 1 ? Math.max(0.6 * thickness, hasKnees ? 0.35 * length : 0) : 0.3 * thickness;
  const wanted = Math.max(hidden, LOWEST_HIP * sizeOf(box)[1] - length);
  const covered = ({ layers }: VoxelLeg): number =>
    highest(layers.at(-1)!, (cell) => grid.runFrom(cell, grid.strides[1]) - 1);
  const rise = Math.min(wanted, 1.5 * length, highest(pair, covered) / 2);
  return {
    height: highest(pair, (leg) => leg.box.max[1]) + rise,
    place: mean(pair, ({ layers }) => middleOf(grid.boxOf(layers.at(-1)!))[along]),
  };
}

/** The first layer of the shin. A foot ends where the leg narrows most, and a hoof is a sixth of it. */
function findAnkle(layers: readonly Cells[], isBiped: boolean): number {
  const usual = Math.max(1, Math.round(0.15 * layers.length));
  const levels = [...layers.keys()].slice(1, 1 + Math.max(1, (isBiped ? 0.3 : 0.25) * layers.length));
  return (
    maxBy(
      levels,
      (level) => layers[level - 1].length / layers[level].length + (level === usual ? 0.25 : 0),
    ) ?? 1
  );
}

/** The first layer of the thigh: where the leg is bent, or else halfway. */
function findKnee(grid: Grid, layers: readonly Cells[], ankle: number, rise: number): number {
  const last = layers.length - 1;
  const centres = layers.map((layer) => grid.centreOf(layer));
  const halfway = (ankle + layers.length + rise / 2) / 2;
  const levels = [...layers.keys()].filter(
    (level) => level > ankle && Math.abs(level - halfway) <= Math.max(0.5, 0.15 * layers.length),
  );
  const bend = (level: number): number => {
    const straight = vec3.lerp(newVec3(), centres[ankle], centres[last], (level - ankle) / (last - ankle));
    return vec3.distance(straight, centres[level]) - 0.6 * Math.abs(level - halfway);
  };
  return maxBy(levels, bend) ?? last;
}
