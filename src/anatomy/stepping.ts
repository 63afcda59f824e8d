// Lets a clip that swings limbs in turn correct the legs that were chosen by shape.
import { vec3 } from 'gl-matrix';
import { levelDistance } from '../math/bounds.js';
import { highest, likeness, lowest, maxBy, mean } from '../math/series.js';
import { isBelow } from './bone.js';
import type { BoneTree } from './bone-tree.js';
import { follow, type SampledMotion } from './clip-samples.js';
import {
  endOf,
  forks,
  heightOf,
  isWheel,
  namingOf,
  resemblance,
  sidewaysReachOf,
  type LegCandidate,
} from './limbs.js';
import { stepsOf, stridesOf, sweepOf } from './swing.js';

/** The `resemblance` of limbs made from one design. */
const SAME_BUILD = 0.95;
/** The least fraction of the longest stroke that another leg covers. */
const LEAST_SHARE = 0.3;
/** Of a limb's length: a tip that comes this near the floor steps on it. */
const ON_FLOOR = 0.15;
/** The search for a pair compares every two of this many limbs. */
const MOST_TRIED = 24;

/** Feet on one ground all cover the same distance. A cape or a skirt reaches the floor too, but does not keep up. */
export function dropTrailing(tree: BoneTree, limbs: LegCandidate[]): LegCandidate[] {
  const legs = limbs.filter((limb) => namingOf(limb) >= 0);
  if (limbs.length < 4 || legs.length < 2) return limbs;
  const buildOf = (limb: LegCandidate): LegCandidate[] =>
    legs.filter((other) => resemblance(limb, other) > SAME_BUILD);
  const samples = stepsOf(tree, legs);
  const sweep = (limb: LegCandidate): number => mean(samples, (sample) => sweepOf(tree, limb, sample));
  const lead = legs
    .toSorted((a, b) => sweep(b) - sweep(a))
    .find((limb) => stepsOf(tree, buildOf(limb)).length > 0);
  if (!lead) return legs;
  const leaders = buildOf(lead);
  return legs.filter((limb) => {
    if (!limb.isMoved && legs.some((leg) => isSpareOf(limb, leg))) return false;
    if (leaders.includes(limb) || namingOf(limb) > 0) return true;
    const share = highest(samples, (sample) => sweepOf(tree, limb, sample) / sweepOf(tree, lead, sample));
    if (!hangsBeside(limb, leaders)) return share > LEAST_SHARE;
    return share > 2 * LEAST_SHARE && stepsOf(tree, buildOf(limb)).length > 0;
  });
}

/** Whether a still limb is a stepping leg again in another pose, kept in a group of its own. */
function isSpareOf(limb: LegCandidate, leg: LegCandidate): boolean {
  const isNear = levelDistance(leg.root, limb.root) < 0.3 * heightOf(leg);
  return leg.isMoved && isNear && leg.top.parent !== limb.top.parent;
}

/** Whether a limb hangs over about the same spot as upright legs do, as an arm or a skirt does. */
export function hangsBeside(limb: LegCandidate, legs: readonly LegCandidate[]): boolean {
  const height = highest(legs, heightOf);
  const spacing = lowest(legs, ({ root }) => levelDistance(root, limb.root));
  const rise = limb.root[1] - highest(legs, ({ root }) => root[1]);
  return (
    mean(legs, sidewaysReachOf) < 0.7 * height &&
    (spacing < 0.4 * height || rise > Math.min(spacing, 0.6 * height))
  );
}

/** `chosen` with the limbs that step beside them; or, if they never step, the limbs that step instead. */
export function withSteppers(tree: BoneTree, all: LegCandidate[], chosen: LegCandidate[]): LegCandidate[] {
  const free = all.filter((limb) => limb.top.isMoved && limb.length > 0 && namingOf(limb) >= 0);
  const pair = stridesOf(tree, chosen).length === 0 && steppingPair(tree, free);
  const legs = pair && outranks(pair, chosen) ? pair : chosen;
  const samples = stridesOf(tree, legs);
  const length = mean(legs, (leg) => leg.length);
  const floorIn = (limb: LegCandidate, { frames }: SampledMotion): number => {
    const { node, points, pivot } = endOf(limb);
    const tipAt = follow(tree.pose, node, maxBy(points, (point) => vec3.distance(point, pivot)) ?? limb.tip);
    return lowest(frames, (frame) => tipAt(frame)[1]);
  };
  const stepsAlong = (limb: LegCandidate, sample: SampledMotion): boolean =>
    sweepOf(tree, limb, sample) > LEAST_SHARE * highest(legs, (leg) => sweepOf(tree, leg, sample)) &&
    floorIn(limb, sample) < highest(legs, (leg) => floorIn(leg, sample)) + ON_FLOOR * limb.length;
  const added: LegCandidate[] = [];
  const arms: LegCandidate[] = [];
  for (const limb of samples.length > 0 ? free : []) {
    const isTaken = [...legs, ...added, ...arms].some((other) => areKin(limb, other));
    if (isTaken || limb.length < 0.55 * length || !canStep(limb)) continue;
    // A spine rises from the hips too, but it does not hang, and forelegs may start from it.
    if (hangsBeside(limb, legs)) {
      if (limb.tip[1] < limb.root[1] - 0.5 * limb.length) arms.push(limb);
    } else if (likeness(limb.length, length) > 0.55 && samples.some((sample) => stepsAlong(limb, sample)))
      added.push(limb);
  }
  // A tail that drags has no like, and hands that are down in a crawl are not in the first walk.
  const paired = added.filter((limb) =>
    [...legs, ...added].some((other) => other !== limb && resemblance(limb, other) > 0.6),
  );
  const isEven = (legs.length + paired.length) % 2 === 0;
  const isUsual = samples.slice(0, 1).every((sample) => paired.some((limb) => stepsAlong(limb, sample)));
  return isEven && isUsual ? [...legs, ...paired] : legs;
}

/** Legs that a clip leaves still are not replaced by the arms that it swings. */
function outranks(pair: LegCandidate[], chosen: LegCandidate[]): boolean {
  const lead = lowest(chosen, ({ tip }) => tip[1]) - lowest(pair, ({ tip }) => tip[1]);
  if (lead > ON_FLOOR * pair[0].length) return true;
  const isNamed = (limbs: LegCandidate[]): boolean => limbs.some((limb) => namingOf(limb) > 0);
  if (isNamed(pair) !== isNamed(chosen)) return isNamed(pair);
  return !chosen.some((limb) => limb.isMoved) && lead > -0.05 * pair[0].length;
}

/** The outermost two limbs that reach the bottom of the model and swing in turn. */
function steppingPair(tree: BoneTree, limbs: LegCandidate[]): LegCandidate[] | undefined {
  const { min, max } = tree.box;
  const isLow = (limb: LegCandidate): boolean =>
    limb.tip[1] - min[1] < (namingOf(limb) > 0 ? 0.5 * (max[1] - min[1]) : ON_FLOOR * limb.length);
  const low = limbs.filter((limb) => isLow(limb) && canStep(limb)).slice(0, MOST_TRIED);
  return low
    .flatMap((limb, index) => low.slice(0, index).map((other) => [other, limb]))
    .find(
      ([a, b]) => !areKin(a, b) && likeness(a.length, b.length) > 0.6 && stepsOf(tree, [a, b]).length > 0,
    );
}

function canStep(limb: LegCandidate): boolean {
  return !forks(limb) && !isWheel(limb);
}

function areKin({ top }: LegCandidate, other: LegCandidate): boolean {
  return isBelow(top, other.top) || isBelow(other.top, top);
}
