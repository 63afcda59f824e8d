// Reduces a posed rig to the tree of bones that carry geometry.
import { vec3 } from 'gl-matrix';
import { levelDistance, boxOf, middleOf, sizeOf, type Bounds } from '../math/bounds.js';
import { originOf, type Mat4 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { childrenOf, jointsByNode } from '../rig/rig.js';
import { bindingMatrices } from '../rig/skinning.js';
import { hasStrayPivot, isBelow, nearestToPivot, type Bone } from './bone.js';
import { samplePatch } from './patches.js';
import type { Subject } from './subject.js';
import { foldMeshHolders } from './mesh-holders.js';
import { lowest, minBy } from '../math/series.js';

/** A rig in one pose, reduced to what bears on its anatomy. */
export interface BoneTree extends Subject {
  pose: Pose;
  /** The pose's `bindingMatrices`. */
  matrices: Mat4[];
  /** Parents first. */
  bones: Bone[];
  /** Per node: its bone, or the bone it holds a mesh for. */
  boneOf: Map<number, Bone>;
  box: Bounds;
  isBare: boolean;
}

/** The nodes of `limbs` are taken to move, though nothing in the file shows it. */
export function buildBoneTree(subject: Subject, pose: Pose, limbs: readonly number[] = []): BoneTree {
  const { rig, patches, foreign } = subject;
  const matrices = bindingMatrices(rig.bindings, pose);
  const isBare = patches.every((own) => own.length === 0);
  const boneOf = boneForEachNode(subject, pose);
  for (const bone of boneOf.values()) {
    if (foreign.has(bone.node)) continue;
    bone.points = isBare ? [bone.pivot] : bone.patches.flatMap((patch) => samplePatch(patch, matrices));
    bone.box = boxOf(bone.points);
    if (limbs.includes(bone.node)) bone.isMeshHolder = false;
  }
  const all = [...boneOf.values()];
  if (isBare && rig.joints.length > 0) standOnFloor(all);
  if (!isBare) foldMeshHolders(all, boneOf);
  const bones = pruneEmpty(all, boneOf);
  const tops = bones.filter((bone) => bone.isStill && bone.patches.length > 0 && limbs.includes(bone.node));
  for (const top of tops) top.isStill = tops.some((other) => other !== top && isBelow(top, other));
  for (const bone of bones) mendPivot(bone, tops.includes(bone) && !bone.isStill);
  const box = boxOf(bones.flatMap((bone) => (bone.points.length > 0 ? [bone.box.min, bone.box.max] : [])));
  return { ...subject, pose, matrices, bones, boneOf, box, isBare };
}

function boneForEachNode({ rig, patches, motion }: Subject, pose: Pose): Map<number, Bone> {
  const nodeJoints = jointsByNode(rig);
  const nodeChildren = childrenOf(rig.nodes);
  const rigid = new Set(rig.meshes.map((mesh) => mesh.binding));
  const skinJoints = new Set(rig.bindings.filter((_, index) => !rigid.has(index)).map(({ node }) => node));
  const boneOf = new Map<number, Bone>();
  for (const node of rig.order) {
    const parent = boneOf.get(rig.nodes[node].parent);
    const hinges = nodeJoints[node].map((joint) => rig.joints[joint]);
    const turning = hinges.find((hinge) => hinge.kind === 'rotation');
    const pivot = originOf(pose.world[node]);
    if (turning) vec3.transformMat4(pivot, turning.pivot, pose.world[node]);
    // A part whose pivot was never set has it at the model's origin.
    else if (rig.conventions.hasOptionalPivots && parent && !vec3.length(pivot))
      vec3.copy(pivot, parent.pivot);
    const isSkinJoint = skinJoints.has(node);
    const isMoved = motion.moved.has(node);
    const isJointed = hinges.length > 0 || (!!rig.conventions.isAutoRigged && parent !== undefined);
    const isStill = !isSkinJoint && !isMoved && !isJointed;
    const bone: Bone = {
      node,
      name: rig.nodes[node].name,
      parent,
      children: [],
      pivot,
      patches: [...patches[node]],
      points: [],
      box: boxOf([]),
      ends: [],
      hinges,
      isSkinJoint,
      isMoved,
      isStill,
      isMeshHolder: isStill && nodeChildren[node].length === 0 && patches[node].length > 0,
      isReparented: false,
    };
    parent?.children.push(bone);
    boneOf.set(node, bone);
  }
  return boneOf;
}

/** Drops IK controls, sockets and end markers: all that carries no geometry. */
function pruneEmpty(bones: readonly Bone[], boneOf: Map<number, Bone>): Bone[] {
  const isKept = (bone: Bone): boolean => bone.points.length > 0 || bone.children.length > 0;
  for (const bone of bones.toReversed()) {
    bone.children = bone.children.filter(isKept);
    if (isKept(bone) || boneOf.get(bone.node) !== bone) continue;
    boneOf.delete(bone.node);
    bone.parent?.ends.push(bone.pivot);
  }
  return bones.filter(isKept);
}

/** Some exporters leave every origin at the model's. A part's joint is then where it meets its parent. */
function mendPivot(bone: Bone, isGuessed: boolean): void {
  const { parent, pivot, box, points } = bone;
  if (!parent || bone.isSkinJoint || bone.hinges.length > 0 || bone.patches.length === 0) return;
  const nearest = nearestToPivot(bone);
  const height = sizeOf(box)[1];
  const isOutside = vec3.distance(pivot, nearest) > 0.05 * height && pivot[1] < box.min[1] + 0.9 * height;
  const origin = minBy([parent, ...parent.children], (other) =>
    other === bone ? Infinity : vec3.distance(other.pivot, pivot),
  );
  const isShared = vec3.distance(origin.pivot, pivot) < 1e-3 * height || vec3.length(pivot) === 0;
  // A hip is at the top of an upright leg, and at one end of a level one.
  const isAtEnd =
    levelDistance(pivot, middleOf(box)) > height || Math.abs(box.max[1] - pivot[1]) < 0.25 * height;
  if ((isOutside && isShared) || (isGuessed && (hasStrayPivot(bone) || !isAtEnd)))
    bone.pivot = middleOf(boxOf(points.filter((point) => point[1] >= box.max[1] - 0.1 * height)));
  // Nobody sees the pivot of a part that is never turned, so it may have been left anywhere.
  else if (isOutside && bone.isStill && vec3.distance(pivot, nearest) > 0.5 * Math.max(...sizeOf(box)))
    bone.pivot = nearest;
}

/** In a jointed rig with no meshes, nothing shows how far the last parts reach; by the format's habit, down to y = 0. */
function standOnFloor(bones: readonly Bone[]): void {
  const swings = (bone?: Bone): boolean =>
    bone?.hinges.some((hinge) => hinge.kind === 'rotation' && Math.abs(hinge.axis[1]) < 0.5) ?? false;
  const tips = bones.filter((bone) => bone.children.length === 0 && (swings(bone) || swings(bone.parent)));
  const paired = tips.filter((tip) =>
    tips.some((other) => other.pivot[1] === tip.pivot[1] && levelDistance(other.pivot, tip.pivot) > 0),
  );
  const bottom = lowest(paired, (tip) => tip.pivot[1]);
  const top = boxOf(bones.map((bone) => bone.pivot)).max[1];
  if (bottom < 0 || bottom > 0.8 * top) return;
  const isLow = ({ pivot, parent }: Bone): boolean =>
    pivot[1] <= Math.max(1.3 * bottom + 0.05 * top, 0.35 * (parent?.parent?.pivot[1] ?? 0));
  for (const tip of tips.filter(isLow)) {
    tip.points.push([tip.pivot[0], 0, tip.pivot[2]]);
    tip.box = boxOf(tip.points);
  }
}
