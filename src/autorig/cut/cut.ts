// Rigs a voxel creature that was made in one piece, by finding its limbs and cutting them off.
import { cellCount, perAxis, sizeOf, union } from '../../math/cell-box.js';
import { mean } from '../../math/series.js';
import type { Axis } from '../../rig/conventions.js';
import type { RiggedPart, VoxelPart } from '../voxel/solid.js';
import { cutArms } from './arms.js';
import { findFacing } from './facing.js';
import { findFigure, type Figure } from './figure.js';
import { Grid, merged, type Cells } from './grid.js';
import { cutHead, cutTail } from './head-and-tail.js';
import { mainFigure, solidify, withoutPlinth } from './isolate.js';
import { jointLegs } from './leg-joints.js';
import { measureLeg, type Pair, type VoxelLeg } from './legs.js';
import type { Limb } from './limb.js';
import { piecesOf } from './pieces.js';
import { looksLike, whyNoCreature, whyNoFront } from './verdict.js';

/** A figure that is taken for a creature. */
export interface Creature extends Figure {
  /** 1 if it faces up its `along` axis, and otherwise -1. */
  facing: number;
  /** Whether a plinth or other things were left out. */
  hasScenery: boolean;
}

export interface CutCreature {
  parts: RiggedPart[];
  /** By the names of parts. */
  legs: { hip: string; foot: string }[];
}

/** Cells around the model. Beyond this it is a scene, and the search would take seconds. */
const MOST_CELLS = 2 ** 23;
/** A voxel's coordinates are bytes. */
const LONGEST_SIDE = 256;
/** Of all that stands on the floor, a character is at least this fraction. */
const LEAST_SHARE = 0.6;

export const TOO_LARGE = looksLike('a scene', 'it is too large to be one character');
const NO_LEGS = 'It stands still, since nothing under it parts into a left and a right leg.';

/** The creature that all the parts make together, or a sentence on why they make none. */
export function findCreature(parts: readonly VoxelPart[], palette: readonly number[]): Creature | string {
  const box = parts.map((part) => part.box).reduce(union);
  if (cellCount(box) > MOST_CELLS || Math.max(...sizeOf(box)) > LONGEST_SIDE) return TOO_LARGE;
  const grid = new Grid(parts, palette);
  const all = solidify(grid);
  const standing = withoutPlinth(grid, all) ?? all;
  const cells = mainFigure(grid, standing);
  if (cells.length < LEAST_SHARE * standing.length) return looksLike('a scene', 'it holds several things');
  const figure = findFigure(grid, cells);
  if (!figure) return NO_LEGS;
  const objection = whyNoCreature(figure);
  if (objection) return figure.isFused ? NO_LEGS : objection;
  const creature = { ...figure, facing: findFacing(figure), hasScenery: cells.length < all.length };
  const doubt = figure.isFused ? NO_LEGS : whyNoFront(figure);
  // A head and arms tell legs that have no gap from a post, and a mannequin from a piece of furniture.
  return !doubt || hasUpperBody(creature) ? creature : doubt;
}

function hasUpperBody(creature: Creature): boolean {
  const names = cutUpperBody(creature, jointLegs(creature)).map(({ name }) => name);
  return (
    names.includes('head') && (names.includes('arm_1') || (creature.isFused && creature.pairs.length > 1))
  );
}

export function forwardOf({ facing, along }: Creature): Axis {
  return `${facing > 0 ? '+' : '-'}${along === 0 ? 'x' : 'z'}`;
}

export function cutCreature(creature: Creature): CutCreature {
  const { grid } = creature;
  const whole = jointLegs(creature);
  const upperBody = cutUpperBody(creature, whole);
  const hands = merged(upperBody.map(({ cells }) => cells));
  const withoutHands = ({ side, layers }: VoxelLeg): VoxelLeg =>
    measureLeg(grid, {
      side,
      layers: grid
        .planes(grid.select(merged(layers), hands, false), 1)
        .slice(creature.box.min[1], creature.box.min[1] + layers.length),
    });
  const legs = creature.isUpright
    ? jointLegs({ ...creature, pairs: [creature.pairs[0].map(withoutHands) as Pair] })
    : whole;
  const limbs = [...legs.flat(), ...upperBody];
  const centre = perAxis((axis) => mean(legs, ([top]) => top.pivot[axis]));
  return {
    parts: piecesOf(creature, limbs, centre),
    legs: legs.map((leg) => ({ hip: leg[0].name, foot: leg.at(-1)!.name })),
  };
}

function cutUpperBody(creature: Creature, legs: Limb[][]): Limb[] {
  const { grid, cells, facing, isUpright } = creature;
  const without = (from: Cells, limbs: readonly Limb[]): Cells =>
    grid.select(from, merged(limbs.map((limb) => limb.cells)), false);
  const legless = without(cells, legs.flat());
  const tail = cutTail(creature, legless, facing);
  const body = without(legless, tail);
  const head = cutHead(creature, body, facing);
  const arms = isUpright ? cutArms(creature, without(body, head)) : [];
  if (!isUpright || arms.length > 0 || head.length === 0) return [...head, ...arms, ...tail];
  // What was taken for a neck may be a waist, with the arms above it.
  const higher = cutArms(creature, body);
  return [
    ...(higher.length > 0 ? cutHead(creature, without(body, higher), facing) : head),
    ...higher,
    ...tail,
  ];
}
