// Picks a figure's legs from what stands on the floor: those that have a twin across the mirror plane.
import { sizeOf, type Box } from '../../math/cell-box.js';
import type { Vec3 } from '../../math/core.js';
import { likeness, lowest, maxBy, mean, percentile } from '../../math/series.js';
import { merged, type Cells, type Grid } from './grid.js';
import type { Mirror } from './mirror.js';
import { findSupports, volumeOf, type Support } from './sweep.js';

export interface VoxelLeg extends Support {
  box: Box;
  /** The middle of its top layer. */
  hip: Vec3;
  /** The usual number of cells in a layer. */
  section: number;
}

export type Pair = [VoxelLeg, VoxelLeg];

/** More things than this on the floor are a fence or a forest. */
const MOST_SUPPORTS = 64;
/** The least `resemblance` of a pair. */
const TWINS = 0.2;
/** A pair with less than this fraction of the voxels or of the height of the stoutest is a fringe or a feeler. */
const SLIGHT = { volume: 0.12, height: 0.3 };

/** In order along the figure. `layers` holds its cells from its floor up. */
export function findPairs(grid: Grid, layers: readonly Cells[], mirror: Mirror): Pair[] {
  const supports = findSupports(grid, layers, mirror);
  if (supports.length > MOST_SUPPORTS) return [];
  const legs = supports.map((support) => measureLeg(grid, support));
  const [left, right] = [1, -1].map((side) => legs.filter((leg) => leg.side === side));
  const ranked = left
    .flatMap((one) => right.map((other): Pair => [one, other]))
    .filter((pair) => resemblance(pair, mirror) > TWINS)
    .sort((first, second) => resemblance(second, mirror) - resemblance(first, mirror));
  const pairs: Pair[] = [];
  for (const pair of ranked) if (!pairs.flat().some((leg) => pair.includes(leg))) pairs.push(pair);

  const along = 2 - mirror.across;
  const inner = pairs.filter((pair) => !pairs.some((other) => hangsBeside(pair, other, mirror)));
  const stoutest = maxBy(inner, (pair) => mean(pair, volumeOf))!;
  const isSlight = (pair: Pair): boolean =>
    mean(pair, volumeOf) < SLIGHT.volume * mean(stoutest, volumeOf) ||
    heightOf(pair) < SLIGHT.height * heightOf(stoutest);
  return inner
    .filter((pair) => !isSlight(pair))
    .map((pair) => trimmed(grid, pair))
    .sort((first, second) => first[0].hip[along] - second[0].hip[along]);
}

export function measureLeg(grid: Grid, { side, layers }: Support): VoxelLeg {
  const sections = layers.map(({ length }) => length).filter(Boolean);
  const [box, hip] = [grid.boxOf(merged(layers)), grid.centreOf(layers.at(-1)!)];
  return { side, layers, box, hip, section: percentile(sections, 0.5, Math.floor) };
}

export function heightOf(legs: readonly VoxelLeg[]): number {
  return mean(legs, ({ layers }) => layers.length);
}

/** From 0 to 1. A stride may part the feet, but the hips stay opposite each other. */
function resemblance([one, other]: Pair, { across, middle }: Mirror): number {
  const height = Math.min(one.layers.length, other.layers.length);
  const aside = [one, other].map(({ hip }) => Math.abs(hip[across] - middle) + 1);
  const stagger = Math.abs(one.hip[2 - across] - other.hip[2 - across]);
  return (
    Math.sqrt(likeness(one.section, other.section) * likeness(one.layers.length, other.layers.length)) *
    likeness(aside[0], aside[1]) *
    Math.exp(-stagger / (height + Math.sqrt(one.section)))
  );
}

/** Long arms, and the sword and shield in them, reach the floor outside the legs. */
function hangsBeside(pair: Pair, legs: Pair, { across, middle }: Mirror): boolean {
  const along = 2 - across;
  const aside = (some: Pair): number => mean(some, ({ hip }) => Math.abs(hip[across] - middle));
  const gap = Math.abs(mean(pair, ({ hip }) => hip[along]) - mean(legs, ({ hip }) => hip[along]));
  const width = mean(legs, ({ box }) => sizeOf(box)[across]);
  const isNoLower = lowest(pair, ({ box }) => box.min[1]) >= lowest(legs, ({ box }) => box.min[1]);
  return isNoLower && aside(pair) - aside(legs) > Math.max(gap, 0.5 * width);
}

/** Leaves out a last layer that is belly, and what goes on far above the twin: something that touches the leg. */
function trimmed(grid: Grid, pair: Pair): Pair {
  const highestTop = 1.2 * lowest(pair, ({ layers }) => layers.length) + 0.4;
  return pair.map((leg) => {
    const { side, layers, section } = leg;
    const isBelly = layers.length > 2 && layers.at(-1)!.length > 3 * Math.max(section, layers.at(-2)!.length);
    const kept = layers.slice(0, Math.min(highestTop, layers.length - Number(isBelly)));
    return kept.at(-1)?.length ? measureLeg(grid, { side, layers: kept }) : leg;
  }) as Pair;
}
