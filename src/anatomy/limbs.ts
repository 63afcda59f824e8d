// Measures every branch of the bone tree as a candidate for a leg.
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/core.js';
import { memoize } from '../rig/memo.js';
import { areOneSize, isBelow, spanOf, type Bone } from './bone.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { highest, likeness, lowest, mean, minBy } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';
import { legNameScore } from './names.js';

/** No leg has more bones from hip to toe; the limit keeps ropes and snakes from costing time. */
const MOST_BONES = 32;

/** A bone with all that lies below it, measured along its way to the ground. */
export interface LegCandidate {
  top: Bone;
  /** The child through which it goes on down. */
  next?: LegCandidate;
  branches: LegCandidate[];
  /** The pivot of the first bone that is more than a grouping node. */
  root: Vec3;
  /** The middle of its lowest part, at the height of its lowest point. */
  tip: Vec3;
  /** The height of its highest point. */
  high: number;
  /** From `root` along the bones to the far end, and so nearly the same in any pose. */
  length: number;
  /** How many bones there are on that way. */
  depth: number;
  /** How many points its bones have in all. */
  bulk: number;
  /** Whether clips move any bone on the way down. */
  isMoved: boolean;
}

export function measureLimbs({ bones }: BoneTree): Map<Bone, LegCandidate> {
  const limbs = new Map<Bone, LegCandidate>();
  for (const bone of bones.toReversed()) {
    const branches = bone.children.flatMap((child) => limbs.get(child) ?? []);
    limbs.set(bone, measureLimb(bone, branches));
  }
  return limbs;
}

function measureLimb(top: Bone, branches: LegCandidate[]): LegCandidate {
  const { pivot, points, box } = top;
  const lengthBy = (branch: LegCandidate): number => vec3.distance(pivot, branch.root) + branch.length;
  // Of a heel and a toe that are equally low, the longer is the way on.
  let next: LegCandidate | undefined = minBy(branches, (branch) => branch.tip[1] - 0.15 * lengthBy(branch));
  const span = spanOf(top);
  const isOrnament = next && span > 0 && next.tip[1] - box.min[1] > (top.isSkinJoint ? 0.7 : 0.35) * span;
  // A raised leg goes on upward from a short first bone.
  const goesOn = next && branches.length === 1 && top.isSkinJoint && next.isMoved && next.length > 2 * span;
  if (isOrnament && !goesOn) next = undefined;
  const bottom = points.filter((point) => point[1] <= box.min[1] + 0.1 * span);
  const tip = next ? ([...next.tip] as Vec3) : middleOf(boxOf(bottom));
  tip[1] = Math.min(
    box.min[1],
    lowest(branches, (branch) => branch.tip[1]),
  );
  const high = Math.max(
    box.max[1],
    highest(branches, (branch) => branch.high),
  );
  const bulk = branches.reduce((sum, branch) => sum + branch.bulk, points.length);
  const isMoved = top.isMoved || (next?.isMoved ?? false);
  const limb = { top, next, isMoved, branches, tip, high, bulk, root: pivot, length: span, depth: 1 };
  if (!next) return limb;
  const main = next;
  const isShared = branches.some((other) => other !== main && other.tip[1] - tip[1] < 0.25 * main.length);
  const isFolder = isShared || pivot[1] < next.root[1] || (top.isStill && next.isMoved);
  if (points.length === 0 && top.hinges.length === 0 && isFolder) {
    return { ...limb, root: next.root, length: next.length, depth: next.depth };
  }
  return { ...limb, length: lengthBy(next), depth: next.depth + 1 };
}

/** The bones from the top of the limb to its far end. */
export function pathOf(limb: LegCandidate): Bone[] {
  const path: Bone[] = [];
  for (let step: LegCandidate | undefined = limb; step; step = step.next) path.push(step.top);
  return path;
}

export function endOf(limb: LegCandidate): Bone {
  let last = limb;
  while (last.next) last = last.next;
  return last.top;
}

/** From the lowest point to the root; for a foot that floats free, to its top. */
export function heightOf(limb: LegCandidate): number {
  return Math.max(limb.root[1] - limb.tip[1], 0.5 * (limb.high - limb.tip[1]));
}

export interface LimbSearch {
  /** The largest limbs that have a twin: legs, but also arms, ears and wings. */
  twinned: LegCandidate[];
  /** Limbs passed over for want of one: tails and necks, and now and then an odd leg. */
  lone: LegCandidate[];
}

/** Works down from the roots and stops at twins, so that the toes of a leg are never looked at. */
export function searchLimbs(limbs: Map<Bone, LegCandidate>): LimbSearch {
  const search: LimbSearch = { twinned: [], lone: [] };
  let level = [...limbs.values()].filter(({ top }) => !top.parent || !limbs.has(top.parent));
  while (level.length > 0) {
    const single = level.filter((limb) => limb.length > 0 && limb.depth <= MOST_BONES && !forks(limb));
    const twinned = new Set(single.filter((limb) => single.some((other) => areTwins(limb, other))));
    // A leg may be filed deeper than its twin, which an earlier level passed over.
    for (const limb of single.filter((each) => !twinned.has(each))) {
      const twin = search.lone.find((other) => areImages(limb, other));
      if (!twin) continue;
      twinned.add(limb);
      const isOutside = ({ top }: LegCandidate): boolean => !isBelow(top, twin.top);
      search.twinned = [...search.twinned.filter(isOutside), twin];
      search.lone = search.lone.filter(isOutside);
      level = level.filter(isOutside);
    }
    for (const limb of single.filter((each) => level.includes(each)))
      search[twinned.has(limb) ? 'twinned' : 'lone'].push(limb);
    level = level.flatMap((limb) => (twinned.has(limb) ? [] : limb.branches));
  }
  return search;
}

function areImages(limb: LegCandidate, other: LegCandidate): boolean {
  return (
    limb.depth === other.depth &&
    likeness(limb.length, other.length) * likeness(limb.bulk, other.bulk) > 0.9 &&
    !isBelow(limb.top, other.top) &&
    areTwins(limb, other)
  );
}

/** Twins start equally high and are about as long; one may be raised, or be built differently. */
export function areTwins(limb: LegCandidate, other: LegCandidate): boolean {
  const length = Math.max(limb.length, other.length);
  const similarity = likeness(limb.length, other.length);
  if (limb === other || similarity < 0.7) return false;
  const areSiblings = limb.top.parent === other.top.parent;
  // Where legs move by their hips, a rest pose in mid-stride has one of two exact copies lifted whole.
  const areCopies = areSiblings && limb.depth === other.depth && limb.depth > 1 && similarity > 0.999;
  if (Math.abs(limb.root[1] - other.root[1]) > (areCopies ? 0.45 : 0.15) * length) return false;
  if (levelDistance(limb.tip, other.tip) < 0.03 * length) return false;
  if (limb.depth === other.depth && similarity > 0.85) return true;
  // The same piece twice measures differently from pivots that were placed by eye.
  const arePieces = areSiblings && !limb.next && !other.next && !limb.top.isStill;
  if (arePieces && areOneSize(limb.top, other.top)) return true;
  const areLevel = Math.abs(limb.tip[1] - other.tip[1]) < 0.05 * length;
  return (
    areSiblings &&
    areLevel &&
    likeness(sidewaysReachOf(limb) + length, sidewaysReachOf(other) + length) > 0.85
  );
}

/** How far to one side of its root the limb ends. */
export function sidewaysReachOf(limb: LegCandidate): number {
  return levelDistance(limb.root, limb.tip);
}

/** Whether the limb divides into several legs, as against toes or twist bones. */
export function forks(limb: LegCandidate): boolean {
  const floor = limb.tip[1];
  const isLong = ({ length, tip, high }: LegCandidate): boolean =>
    length > 0.45 * limb.length && tip[1] - floor < 0.35 * (high - floor);
  // The legs of a crocodile are short beside its spine, but unlike toes they start high.
  const isTall = ({ root, tip }: LegCandidate): boolean =>
    root[1] - floor > 0.55 * heightOf(limb) && tip[1] - floor < 0.15 * heightOf(limb);
  // A bird's toes can be as long as its leg, but they start on the ground, and at one point.
  const isToe = ({ root }: LegCandidate): boolean => root[1] - floor < 0.2 * (limb.root[1] - floor);
  const areLegs = (first: LegCandidate, second: LegCandidate): boolean => {
    if (isToe(first) && isToe(second) && levelDistance(first.root, second.root) < 0.5 * first.length)
      return false;
    if (!isLong(first) || !isLong(second)) return isTall(first) && isTall(second) && areTwins(first, second);
    return levelDistance(first.tip, second.tip) > 0.3 * limb.length || areTwins(first, second);
  };
  for (let step: LegCandidate | undefined = limb; step; step = step.next) {
    const { branches } = step;
    if (branches.some((first) => branches.some((second) => areLegs(first, second)))) return true;
  }
  return false;
}

/** A disc on its edge: as tall as it is long, thinner than that, and with no corners. */
export function isWheel(limb: LegCandidate): boolean {
  const { points, box } = endOf(limb);

  const size = sizeOf(box);
  const along = size[0] > size[2] ? 0 : 2;
  if (limb.depth > 1 || likeness(size[1], size[along]) < 0.9 || size[2 - along] > 0.85 * size[1])
    return false;
  const hub = middleOf(box);
  return points.every((point) => Math.hypot(point[1] - hub[1], point[along] - hub[along]) < 0.56 * size[1]);
}

/** From 0 to 1, for copies that stand alike. */
export function resemblance(limb: LegCandidate, other: LegCandidate): number {
  return (
    likeness(limb.length, other.length) *
    likeness(limb.depth, other.depth) *
    likeness(limb.bulk, other.bulk) *
    likeness(limb.length + sidewaysReachOf(limb), limb.length + sidewaysReachOf(other)) *
    likeness(2 + namingOf(limb), 2 + namingOf(other))
  );
}

/** 1 when its names speak of a leg, -1 when of something else. */
export const namingOf = memoize((limb: LegCandidate): number =>
  Math.sign(mean(pathOf(limb), (bone) => legNameScore(bone.name))),
);
