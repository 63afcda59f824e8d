// Finds the floor and the feet of a skeleton that has no meshes.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { bonesFrom, type Bone } from './bone.js';
import { boxOf, sizeOf } from '../math/bounds.js';
import { highest, likeness, lowest } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** Fractions of a skeleton's height: within the first a node is on the floor; foot controls stay below the second. */
const ON_FLOOR = 0.02;
const CONTROL_HEIGHT = 0.2;
/** How many times as long as the bone before it a last bone may be. */
const LONGEST_TIP = 1.5;

/** A skeleton of freely turning bones that came without its meshes, as an animation-only export does. */
export function isSkeleton({ isBare, rig }: BoneTree): boolean {
  return isBare && rig.joints.length === 0;
}

/** Files do not say where a last bone ends. Bones share an axis, so take it to be as its parent is. */
export function guessTip({ rig, pose }: BoneTree, { node }: Bone): Vec3 {
  return vec3.transformMat4(newVec3(), rig.nodes[node].translation, pose.world[node]);
}

/** Leaves out what is no part of the body, and stands the last bones of the legs on the floor. */
export function standSkeleton(tree: BoneTree): void {
  const height = sizeOf(tree.box)[1];
  const trunk = tree.bones.filter((bone) => !bone.parent && bone.children.length > 0);
  const origin = lowest(trunk, ({ pivot }) => pivot[1]);
  // Where the origin is in the body, as in motion capture, it says nothing of the floor.
  const isOnFloor = origin - tree.box.min[1] < CONTROL_HEIGHT * height;
  if (isOnFloor) dropControls(tree, origin, height);
  const tips = tree.bones.filter(isLowestEnd);
  const bottom = lowest(tips, ({ pivot }) => pivot[1]);
  const reachesOrigin = (tip: Bone): boolean => tip.pivot[1] - origin < LONGEST_TIP * reachOf(tip);
  const floor = isOnFloor && tips.some(reachesOrigin) ? Math.min(origin, bottom) : bottom;
  const isLow = ({ pivot, parent }: Bone): boolean =>
    pivot[1] - floor <=
    Math.max(1.3 * (bottom - floor) + 0.05 * height, 0.35 * ((parent?.parent?.pivot[1] ?? floor) - floor));
  const feet = tips.filter((tip) => isLow(tip) && tip.pivot[1] - floor < LONGEST_TIP * reachOf(tip));
  for (const foot of tips) {
    // A foot that is raised in this pose is no thicker than its twin.
    const twins = feet.filter((other) => likeness(reachOf(foot), reachOf(other)) > 0.99);
    if (twins.length === 0) continue;
    const thickness = lowest(twins, ({ pivot }) => pivot[1] - floor);
    foot.points.push([foot.pivot[0], foot.pivot[1] - thickness, foot.pivot[2]]);
    foot.box = boxOf(foot.points);
  }
}

/** Ancestors of the body that lie on the floor are no part of it, and their low children are IK controls. */
function dropControls(tree: BoneTree, floor: number, height: number): void {
  const isBody = (bone: Bone): boolean =>
    highest(bonesFrom([bone]), ({ pivot }) => pivot[1]) > floor + CONTROL_HEIGHT * height;
  const roots = tree.bones.filter((bone) => !bone.parent && isBody(bone));
  const ancestors = [...roots];
  for (const bone of ancestors) {
    if (Math.abs(bone.pivot[1] - floor) > ON_FLOOR * height) continue;
    bone.points = [];
    bone.box = boxOf([]);
    bone.children = bone.children.filter(isBody);
    for (const child of bone.children) ancestors.push(child);
  }
  if (roots.length > 0) tree.bones = bonesFrom(roots);
}

/** Twist bones and former mesh holders are ends too, but beside a branch that goes on further down. */
function isLowestEnd({ parent, children, pivot }: Bone): boolean {
  if (!parent || children.length > 0) return false;
  const slack = 0.1 * vec3.distance(pivot, parent.pivot);
  return (
    parent.points.length === 0 ||
    bonesFrom(parent.children).every((other) => other.pivot[1] >= pivot[1] - slack)
  );
}

function reachOf({ pivot, parent }: Bone): number {
  return vec3.distance(pivot, parent?.pivot ?? pivot);
}
