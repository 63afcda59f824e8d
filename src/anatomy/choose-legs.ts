// Decides which of a rig's limbs are its legs.
import { vec3 } from 'gl-matrix';
import { hangsFromPivot, isBelow, type Bone } from './bone.js';
import {
  areTwins,
  endOf,
  heightOf,
  isWheel,
  namingOf,
  resemblance,
  sidewaysReachOf,
  pathOf,
  searchLimbs,
  type LegCandidate,
} from './limbs.js';
import { levelDistance, sizeOf } from '../math/bounds.js';
import { highest, likeness, lowest, mean, minBy, percentile } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';
import { dropTrailing, hangsBeside, withSteppers } from './stepping.js';

/** Fractions of a limb's height. Within the first it stands on the ground; within the second it may. */
const TOUCHING = 0.05;
const NEARLY_TOUCHING = 0.2;
/** The same, for limbs that are named as legs. */
const CALLED_TOUCHING = 0.4;
/** The fraction of a model that may hang below its feet: a tail or a staff, but not its belly. */
const MOST_BELOW = 0.12;
/** The `resemblance` that an odd leg must have to another. */
const SAME_IMAGE = 0.85;
/** What it takes from their `merit` that limbs hang as arms do. */
const ARM_PENALTY = 3;

/** Limbs that are twins of one another. */
interface Family {
  limbs: LegCandidate[];
  /** The height of the lowest tip. */
  low: number;
  height: number;
  length: number;
  depth: number;
  isMoved: boolean;
  /** From -1 to 1: whether the names speak of legs. */
  naming: number;
}

/** Picks the limbs that the rig stands on. */
export function chooseLegs(tree: BoneTree, limbs: Map<Bone, LegCandidate>): LegCandidate[] {
  const outermostFirst = tree.bones.flatMap((bone) => limbs.get(bone) ?? []);
  return withSteppers(tree, outermostFirst, chooseByShape(tree, limbs));
}

/** First the likeliest twins, then all that stand with them. */
function chooseByShape(tree: BoneTree, limbs: Map<Bone, LegCandidate>): LegCandidate[] {
  const { twinned, lone } = searchLimbs(limbs);
  const families = groupTwins(twinned.filter((limb) => canSwing(tree, limb))).filter((family) =>
    canCarry(tree, family),
  );
  if (families.length === 0) return [];
  const floor = lowest(families, (family) => family.low);
  const longest = highest(families, (family) => family.length);
  const main = minBy(
    families,
    (family) =>
      ARM_PENALTY * Number(families.some((other) => areArmsOf(family, other))) -
      merit(family, floor, longest),
  );
  const standing = families.filter((family) => family === main || standsWith(family, main));
  const legs = standing.flatMap((family) => family.limbs);
  const chosen = dropImpostor(dropTrailing(tree, dropCopies(legs)));
  for (const limb of lone) if (isOddLeg(limb, chosen, main)) chosen.push(limb);
  return areWings(chosen) ? [] : chosen;
}

/** Nothing stands on one pair of limbs that lie out flat, unless its maker calls them legs. */
function areWings(limbs: readonly LegCandidate[]): boolean {
  return (
    limbs.length === 2 &&
    limbs.every((limb) => sidewaysReachOf(limb) > 1.2 * heightOf(limb) && namingOf(limb) <= 0)
  );
}

/** Clothes often come with their own copy of the skeleton. Of those that move, the lowest wears the shoes. */
function dropCopies(legs: readonly LegCandidate[]): LegCandidate[] {
  const kept: LegCandidate[] = [];
  for (const leg of legs.toSorted((a, b) => Number(b.isMoved) - Number(a.isMoved) || a.tip[1] - b.tip[1])) {
    const isCopy = (other: LegCandidate): boolean =>
      vec3.distance(leg.root, other.root) < 0.01 * leg.length &&
      levelDistance(leg.tip, other.tip) < 0.05 * leg.length;
    if (!kept.some(isCopy)) kept.push(leg);
  }
  return kept;
}

/** Rules out wheels, and the lumps of machinery and furniture that have no joint to swing from. */
function canSwing({ box }: BoneTree, limb: LegCandidate): boolean {
  if (isWheel(limb)) return false;
  if (limb.depth > 1 || pathOf(limb).some((bone) => !bone.isStill)) return true;
  const piece = endOf(limb);
  const size = sizeOf(piece.box);
  const isPost = hangsFromPivot(piece) && size.every((side) => side < 1.7 * size[1]);
  if (limb.top.isMeshHolder) return isPost || (namingOf(limb) > 0 && piece.parent?.points.length === 0);
  return isPost || namingOf(limb) > 0 || size[1] < 0.25 * sizeOf(box)[1];
}

function groupTwins(limbs: readonly LegCandidate[]): Family[] {
  const groups: LegCandidate[][] = [];
  const waiting = new Set(limbs);
  // Close likeness first, so that a skirt or a tail of about a leg's length does not join the legs.
  for (const matches of [areAlike, areTwins]) {
    for (const seed of waiting) {
      const twins = [...waiting].filter((other) => matches(seed, other));
      if (twins.length === 0) continue;
      groups.push([seed, ...twins]);
      for (const limb of [seed, ...twins]) waiting.delete(limb);
    }
  }
  for (const limb of waiting)
    groups
      .find((group) => group.some((other) => areAlike(limb, other) || areUnevenlyWeighted(limb, other)))
      ?.push(limb);
  return groups.map(describeFamily);
}

/** Automatic weights can leave a bone with no vertices on one side only, so that a leg seems a joint short. */
function areUnevenlyWeighted(limb: LegCandidate, other: LegCandidate): boolean {
  return areTwins(limb, other) && namingOf(limb) > 0 && likeness(limb.bulk, other.bulk) > SAME_IMAGE;
}

/** Twins that are built the same way and stand the same way, give or take a stride. */
function areAlike(limb: LegCandidate, other: LegCandidate): boolean {
  return (
    limb.depth === other.depth &&
    areTwins(limb, other) &&
    limb.isMoved === other.isMoved &&
    likeness(limb.bulk, other.bulk) > 0.5 &&
    Math.abs(sidewaysReachOf(limb) - sidewaysReachOf(other)) < 0.45 * limb.length
  );
}

function describeFamily(limbs: LegCandidate[]): Family {
  return {
    limbs,
    low: lowest(limbs, (limb) => limb.tip[1]),
    height: highest(limbs, heightOf),
    length: mean(limbs, (limb) => limb.length),
    depth: highest(limbs, (limb) => limb.depth),
    isMoved: limbs.some((limb) => limb.isMoved),
    naming: mean(limbs, namingOf),
  };
}

/** Whether the rest of the model is held up clear of the limbs' tips. Wings and fins fail this. */
function canCarry({ bones, box }: BoneTree, family: Family): boolean {
  const modelHeight = box.max[1] - family.low;
  if (family.length < 0.04 * modelHeight) return false;
  // A game's spider has level legs, above its belly, until the game turns them down.
  const isLevel = family.limbs.every((limb) => sidewaysReachOf(limb) > 1.2 * heightOf(limb));
  if (isLevel && family.limbs.length >= 4 && family.naming > 0.5) return true;
  const level = family.low - Math.min(0.1 * family.length, 0.03 * modelHeight);
  let below = 0;
  let all = 0;
  for (const bone of bones) {
    const isPlinth = !bone.isSkinJoint && !bone.isMoved && bone.box.max[1] < family.low + 0.05 * modelHeight;
    if (isPlinth && bone.patches.length > 0) continue;
    all += bone.points.length;
    if (bone.box.min[1] >= level) continue;
    const under = bone.points.filter((point) => point[1] < level).length;
    // Static scenery is merged into the root bone, so it does not count as body below the feet.
    const isScenery = !bone.isSkinJoint && !bone.parent && bone.children.length > 0 && family.depth > 1;
    if (!isScenery) below += under;
  }
  // With no sign that it was made to move, it must be clearly what the model rests on.
  const isStill = family.limbs.every((limb) => pathOf(limb).every((bone) => bone.isStill));
  const allowance = isStill ? 0.25 : family.isMoved && family.naming > 0.5 ? 2 : 1;
  return below <= allowance * MOST_BELOW * all && family.naming > -0.5;
}

/** Arms, with what they hold, may reach as low as legs or lower, but they start well above the hips. */
function areArmsOf(family: Family, legs: Family): boolean {
  return (
    (legs.isMoved || legs.naming > family.naming) &&
    legs.naming >= family.naming &&
    legs.length > 0.3 * family.length &&
    legs.low - family.low < 0.35 * legs.height &&
    family.limbs.every((limb) => limb.root[1] - legs.low > 1.4 * legs.height && hangsBeside(limb, legs.limbs))
  );
}

/** Being lowest counts most; length, a low hip, a knee, a foot, movement and names settle the rest. */
function merit(family: Family, floor: number, longest: number): number {
  const { limbs, low, height, length } = family;
  const hover = (low - floor) / Math.max(height, 0.25 * length);
  const rootHeight = lowest(limbs, (limb) => limb.root[1]) - floor;
  return (
    -8 * hover +
    Math.min(1, (2 * length) / longest) * 2 -
    (0.6 * rootHeight) / longest +
    0.3 * Math.min(family.depth, 3) +
    0.5 * mean(limbs, footWeight) +
    Number(family.isMoved) +
    0.5 * family.naming
  );
}

/** 1 when the limb ends in a bone that lies along the ground, as a foot does and a hem does not. */
function footWeight(limb: LegCandidate): number {
  return Number(limb.depth > 1 && sizeOf(endOf(limb).box)[1] < 0.2 * heightOf(limb));
}

function standsWith(family: Family, main: Family): boolean {
  const hover = (family.low - main.low) / Math.max(family.height, 0.25 * family.length);
  // Blocky legs are often left a little short, and their maker's word then counts.
  const isCalledLegs =
    family.naming > 0.5 && family.isMoved === main.isMoved && Math.abs(hover) < CALLED_TOUCHING;
  if (
    isCalledLegs &&
    family.length > 0.25 * main.length &&
    !family.limbs.some((limb) => hangsBeside(limb, main.limbs))
  )
    return true;
  if (Math.abs(hover) > NEARLY_TOUCHING) return false;
  const isTouching = hover < TOUCHING;
  // Long arms hang from far above the hips, and stop short of the floor.
  if (!isTouching && family.height > 2 * main.height) return false;
  if (main.isMoved && !family.isMoved && !(isTouching && family.depth === main.depth)) return false;
  // Mandibles and palps.
  const isSlight = family.length < 0.55 * main.length || family.depth < Math.min(main.depth, 2);
  if (isSlight && (!isTouching || family.length < 0.25 * main.length)) return false;
  if (mean(main.limbs, sidewaysReachOf) > 0.7 * main.height) return true;
  // Beside upright legs, whatever hangs from above the same spot is an arm, a skirt or an IK control.
  const spacing = percentile(
    family.limbs.map((limb) => lowest(main.limbs, (leg) => levelDistance(limb.root, leg.root))),
    0.5,
    Math.floor,
  );
  const rise = Math.abs(family.height - main.height);
  const isSameBuild = family.depth === main.depth && isTouching && rise < 0.15 * main.height;
  return isSameBuild || spacing > Math.max(0.4 * Math.min(main.height, family.height), rise);
}

/** A tail or a head can pass for a leg, but leaves the count odd and is the image of no other. */
function dropImpostor(legs: LegCandidate[]): LegCandidate[] {
  if (legs.length % 2 === 0) return legs;
  const bestMatch = (leg: LegCandidate): number =>
    highest(legs, (other) => (other === leg ? 0 : resemblance(leg, other)));
  const oddest = minBy(legs, bestMatch);
  return bestMatch(oddest) > SAME_IMAGE ? legs : legs.filter((leg) => leg !== oddest);
}

/** A limb with no twin at its own level of the tree is a leg only if it is the very image of one. */
function isOddLeg(limb: LegCandidate, legs: readonly LegCandidate[], main: Family): boolean {
  return (
    Math.abs(limb.tip[1] - main.low) < TOUCHING * main.height &&
    legs.some((leg) => areAlike(limb, leg) && resemblance(limb, leg) > SAME_IMAGE) &&
    !legs.some((leg) => isBelow(leg.top, limb.top) || isBelow(limb.top, leg.top))
  );
}
