// Tells apart the characters of a file that holds several.
import { vec3 } from 'gl-matrix';
import { boxOf, levelDistance, middleOf, sizeOf, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/core.js';
import { highest, lowest, minBy, sum } from '../math/series.js';
import { between, unit } from '../math/vector.js';
import { bonesFrom, isBelow, type Bone } from './bone.js';
import type { BoneTree } from './bone-tree.js';
import { chooseLegs } from './choose-legs.js';
import { heightOf, measureLimbs, type LegCandidate } from './limbs.js';
import { overlap } from './scenery.js';
import type { StandingPose } from './standing-pose.js';
import { stepsOf } from './swing.js';

/** Leg heights between the middles of two sets of hips: within the first they are a copy, within the second a variant. */
const SAME_PLACE = 0.02;
const SAME_SPOT = 0.3;
/** Leg heights: feet this near in height are on one floor, as a rider's and a mount's are not. */
const SAME_FLOOR = 0.15;
/** Of a figure's height. */
const SHORTEST_LEGS = 0.2;

/** A branch of the tree that has legs, and a body on them. */
interface Figure {
  top: Bone;
  legs: LegCandidate[];
  hips: Vec3;
  floor: number;
  height: number;
}

/** The top node of each character, the likeliest walker first; none when there is only one. */
export function findCharacters({ tree, chosen }: StandingPose): number[] {
  // Below a part that moves or shows, all is one body.
  const isFolder = (bone: Bone): boolean => bone.isStill && tree.patches[bone.node].length === 0;
  // Hands have fingers to stand on too, but the model does not stand on them.
  const isStoodOn = ({ top }: Figure): boolean => chosen.some(({ limb }) => isBelow(limb.top, top));
  for (let level = tree.bones.filter((bone) => !bone.parent); ;) {
    const holders = level.filter(({ children }) => children.length > 0);
    const figures = holders.length > 1 ? holders.flatMap((top) => figureOf(tree, top) ?? []) : [];
    if (figures.length > 1)
      return chosen.length === 0 || figures.some(isStoodOn) ? charactersAmong(tree, figures, level) : [];
    const only = holders.length === 1 ? holders[0] : figures.at(0)?.top;
    if (!only || !isFolder(only)) return [];
    level = only.children;
  }
}

function charactersAmong(tree: BoneTree, figures: Figure[], siblings: Bone[]): number[] {
  const firstStep = ({ legs }: Figure): number => {
    const [first] = stepsOf(tree, legs);
    return first ? tree.motion.samples.indexOf(first) : tree.motion.samples.length;
  };
  const bulk = ({ top }: Figure): number => sum(bonesFrom([top]), ({ points }) => points.length);
  const floor = lowest(figures, (figure) => figure.floor);
  const standing = figures.filter((figure) => figure.floor - floor < SAME_FLOOR * figure.height);
  const [first, ...others] = standing.sort((a, b) => firstStep(a) - firstStep(b) || bulk(b) - bulk(a));
  if (others.length === 0) return [];
  const joined = joinedTo(first, siblings);
  const apart = others.filter((other) => isAnother(first, other, joined.has(other.top)));
  return apart.length > 0 ? [first, ...apart].map(({ top }) => top.node) : [];
}

function figureOf(tree: BoneTree, top: Bone): Figure | undefined {
  const bones = bonesFrom([top]);
  if (bones.length < 3) return undefined;
  const own = { ...tree, bones, box: boxAround(top) };
  const legs = chooseLegs(own, measureLimbs(own));
  if (legs.length === 0) return undefined;
  const hips = middleOf(boxOf(legs.map(({ root }) => root)));
  const height = highest(legs, heightOf);
  // A leg stands on its toes too, but they are tiny and do not step.
  if (height < SHORTEST_LEGS * sizeOf(own.box)[1] && !legs.some((leg) => leg.top.isMoved)) return undefined;
  const inLegs = new Set(bonesFrom(legs.map((leg) => leg.top)));
  const hasBody = bones.some((bone) => !inLegs.has(bone) && bone.box.max[1] > hips[1] + 0.2 * height);
  return hasBody ? { top, legs, hips, height, floor: lowest(legs, ({ tip }) => tip[1]) } : undefined;
}

/** The fore and hind quarters of one creature are in line, and touch. */
function isAnother({ legs, hips, height }: Figure, other: Figure, isJoined: boolean): boolean {
  const distance = levelDistance(hips, other.hips);
  if (distance < SAME_SPOT * height) return vec3.distance(hips, other.hips) > SAME_PLACE * height;
  const [first, ...rest] = legs;
  const twin = minBy(rest, ({ root }) => vec3.distance(root, first.root)) ?? first;
  const aside = Math.abs(vec3.dot(unit(between(first.root, twin.root)), between(hips, other.hips)));
  return !isJoined || (legs.length === 2 && aside > 0.9 * distance);
}

/** The siblings that touch the figure above its feet, directly or through others. */
function joinedTo({ top, floor, height }: Figure, siblings: Bone[]): Set<Bone> {
  const boxes = new Map(siblings.map((bone) => [bone, boxAround(bone)]));
  const joined = new Set([top]);
  for (const bone of joined) {
    for (const [other, box] of boxes)
      if (box.max[1] > floor + height / 2 && overlap(boxes.get(bone)!, box, 0.2 * height)) joined.add(other);
  }
  return joined;
}

function boxAround(top: Bone): Bounds {
  return boxOf(bonesFrom([top]).flatMap(({ points, box }) => (points.length > 0 ? [box.min, box.max] : [])));
}
