// Resolves the node names in the user's `legs` hints.
import { vec3 } from 'gl-matrix';
import { WalkerError } from '../rig/errors.js';
import { originOf } from '../math/core.js';
import { findNode } from '../rig/find-node.js';
import type { LegHint } from './anatomy.js';
import { isBelow, type Bone } from './bone.js';
import type { ChosenLimb } from './found-leg.js';
import { forks, pathOf, searchLimbs, type LegCandidate } from './limbs.js';
import { minBy } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** One limb for each foot named. Two names within one foot give one leg. */
export function hintedLimbs(
  tree: BoneTree,
  limbs: Map<Bone, LegCandidate>,
  hints: readonly LegHint[],
): ChosenLimb[] {
  const feet = hints.map((hint) => boneNamed(tree, hint.foot));
  const { twinned } = searchLimbs(limbs);
  const chosen = new Map<Bone, ChosenLimb>();
  hints.forEach((hint, index) => {
    const foot = feet[index];
    const hip = hint.hip === undefined ? undefined : boneNamed(tree, hint.hip);
    if (hip && !isBelow(foot, hip)) {
      throw new WalkerError(
        'unknown-node',
        `The hip ${JSON.stringify(hint.hip)} is not above the foot ${JSON.stringify(hint.foot)}.`,
      );
    }
    const others = feet.filter((other) => !isBelow(other, foot) && !isBelow(foot, other));
    const known = twinned.find(({ top }) => isBelow(foot, top))?.top;
    const isOwn = known && !others.some((other) => isBelow(other, known));
    const top = hip ?? (isOwn ? known : climb(foot, others, limbs));
    if (!chosen.has(top)) chosen.set(top, { limb: limbThrough(top, foot, limbs), hint, hip });
  });
  return [...chosen.values()];
}

/** Goes up from a foot until the next bone would be the trunk. */
function climb(foot: Bone, otherFeet: readonly Bone[], limbs: Map<Bone, LegCandidate>): Bone {
  let top = foot;
  for (let above = top.parent; above?.parent; top = above, above = top.parent) {
    const trunk = above;
    const limb = limbs.get(trunk);
    const holdsMore = limb?.branches.some(
      (branch) => branch.top !== top && branch.length > 0.5 * limb.length,
    );
    if (!limb || holdsMore || forks(limb) || otherFeet.some((other) => isBelow(other, trunk))) break;
  }
  return top;
}

/** The limb from `top`, made to pass through `foot` where that is not its lowest branch. */
function limbThrough(top: Bone, foot: Bone, limbs: Map<Bone, LegCandidate>): LegCandidate {
  const limbOf = (bone: Bone): LegCandidate => limbs.get(bone) as LegCandidate;
  if (pathOf(limbOf(top)).includes(foot)) return limbOf(top);
  let limb = limbOf(foot);
  for (let bone = foot; bone !== top && bone.parent; bone = bone.parent) {
    limb = { ...limbOf(bone.parent), next: limb, root: bone.parent.pivot };
  }
  return limb;
}

/** A node with no geometry stands for the bone it ends, the lowest bone its skinned mesh has, or the nearest. */
function boneNamed({ rig, pose, bones, boneOf, foreign }: BoneTree, name: string): Bone {
  const node =
    rig.order.find((each) => rig.nodes[each].name === name && !foreign.has(each)) ?? findNode(rig, name);
  const own = boneOf.get(node);
  if (own && bones.includes(own)) return own;
  const parent = boneOf.get(rig.nodes[node].parent);
  if (parent?.children.length === 0 && parent.points.length > 0) return parent;
  const skinned = bones.filter((bone) => bone.patches.some(({ mesh }) => mesh.node === node));
  if (skinned.length > 0) return minBy(skinned, (bone) => bone.box.min[1]);
  const origin = originOf(pose.world[node]);
  return minBy(bones, (bone) => (bone.points.length > 0 ? vec3.distance(bone.pivot, origin) : Infinity));
}
