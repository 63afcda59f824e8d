// How clips swing limbs: how far, and whether in turn, as legs step.
import { mat4, vec3 } from 'gl-matrix';
import { inverseOf } from '../math/affine.js';
import { newMat4, newVec3, type Vec3 } from '../math/core.js';
import { mean } from '../math/series.js';
import { between, centroidOf, unit } from '../math/vector.js';
import { memoize } from '../rig/memo.js';
import type { BoneTree } from './bone-tree.js';
import { follow, type SampledMotion } from './clip-samples.js';
import { endOf, type LegCandidate } from './limbs.js';
import { travelNameScore } from './names.js';

/** Of a limb's length: the least range of a step, and of a bound. */
const LEAST_SWEEP = 0.1;
const LEAST_BOUND = 0.3;
/** The correlation below which two limbs move against each other. */
const OPPOSED = -0.5;
/** Of many limbs, a few show whether they step. */
const MOST_COMPARED = 12;

const swingsOf = memoize<LegCandidate, [], Map<SampledMotion, Vec3[]>>(() => new Map());

/** Per frame: where the limb's tip is from its mean place, as seen from a body that keeps the pose of `tree`. */
function swingOf({ pose }: BoneTree, limb: LegCandidate, sample: SampledMotion): Vec3[] {
  const swings = swingsOf(limb);
  if (!swings.has(sample)) {
    const carrier = limb.top.parent?.node ?? -1;
    const tipAt = follow(pose, endOf(limb).node, limb.tip);
    const back = newMat4();
    const path = sample.frames.map((frame) => {
      if (carrier >= 0) mat4.multiply(back, pose.world[carrier], inverseOf(frame[carrier]));
      return vec3.transformMat4(newVec3(), tipAt(frame), back);
    });
    const middle = centroidOf(path);
    swings.set(
      sample,
      path.map((point) => between(middle, point)),
    );
  }
  return swings.get(sample)!;
}

/** The range of a sine wave with the same mean square, which one stray frame hardly changes. */
function rangeOf(swing: Vec3[]): number {
  return Math.sqrt(8 * mean(swing, vec3.squaredLength));
}

export function sweepOf(tree: BoneTree, limb: LegCandidate, sample: SampledMotion): number {
  return rangeOf(swingOf(tree, limb, sample));
}

/** The sampled motions in which two of `limbs` swing in turn. Where clips are named as walks, only those count. */
export function stepsOf(tree: BoneTree, limbs: readonly LegCandidate[]): SampledMotion[] {
  const moved = limbs.filter((limb) => limb.isMoved).slice(0, MOST_COMPARED);
  if (moved.length < 2) return [];
  const { samples } = tree.motion;
  const walks = samples.filter(({ clip }) => travelNameScore(clip.name) !== 0);
  return (walks.length > 0 ? walks : samples).filter((sample) =>
    moved.some((limb, index) => moved.slice(0, index).some((other) => areInTurn(tree, limb, other, sample))),
  );
}

/** `stepsOf`, or else the walks in which two of `limbs` go far together, as in a gallop or a hop. */
export function stridesOf(tree: BoneTree, limbs: readonly LegCandidate[]): SampledMotion[] {
  const steps = stepsOf(tree, limbs);
  if (steps.length > 0 || !limbs.some((limb) => limb.isMoved)) return steps;
  const goesFar = (limb: LegCandidate, sample: SampledMotion): boolean =>
    sweepOf(tree, limb, sample) > LEAST_BOUND * limb.length;
  return tree.motion.samples.filter(
    (sample) =>
      travelNameScore(sample.clip.name) !== 0 && limbs.filter((limb) => goesFar(limb, sample)).length > 1,
  );
}

function areInTurn(tree: BoneTree, limb: LegCandidate, other: LegCandidate, sample: SampledMotion): boolean {
  // Wings that beat together are opposed too, but only along the line between them.
  const isOneRoot = vec3.distance(limb.root, other.root) < 0.02 * limb.length;
  const across = unit(isOneRoot ? between(limb.tip, other.tip) : between(limb.root, other.root));
  const [first, second] = [limb, other].map((each) =>
    swingOf(tree, each, sample).map((offset) =>
      vec3.scaleAndAdd(newVec3(), offset, across, -vec3.dot(offset, across)),
    ),
  );
  const ranges = [rangeOf(first), rangeOf(second)];
  const agreement = 8 * mean(first.map((offset, frame) => vec3.dot(offset, second[frame])));
  return Math.min(...ranges) > LEAST_SWEEP * limb.length && agreement < OPPOSED * ranges[0] * ranges[1];
}
