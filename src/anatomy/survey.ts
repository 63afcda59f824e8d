import { vec3 } from 'gl-matrix';
import { newVec3, originOf, type Mat4, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { childrenOf, jointsByNode, type Joint, type Rig } from '../rig/rig.js';
import { bindingMatrices } from '../rig/skinning.js';
import { samplePatch, type Patch } from './flesh.js';
import type { Motion } from './motion.js';
import { boxOf, leastBy, levelDistance, likeness, middleOf, minOf, sizeOf, type Box } from './space.js';

/** A node that carries geometry, itself or further down. Positions are in model space. */
export interface Bone {
  node: number;
  name: string;
  parent?: Bone;
  children: Bone[];
  /** The point it turns about. */
  pivot: Vec3;
  /** Its own geometry, with that of the children that only hold a mesh for it. */
  patches: Patch[];
  /** A sample of `patches`; in a rig with no meshes, the pivot. */
  points: Vec3[];
  box: Box;
  /** Where a child with no geometry marks the end of the bone. */
  ends: Vec3[];
  hinges: Joint[];
  isSkinJoint: boolean;
  isMoved: boolean;
  /** Neither skin, hinge nor clip shows it to be a moving part. */
  isStill: boolean;
  /** A still mesh with no children. */
  isShell: boolean;
  /** True when `parent` is the bone it acts as a child of, and not its parent in the file. */
  isGrafted: boolean;
}

/** A rig in one pose, reduced to what bears on its anatomy. */
export interface Survey {
  rig: Rig;
  pose: Pose;
  motion: Motion;
  /** The pose's `bindingMatrices`. */
  matrices: Mat4[];
  /** Parents first. */
  bones: Bone[];
  /** Per node: its bone, or the bone it holds a mesh for. */
  boneOf: Map<number, Bone>;
  box: Box;
  isBare: boolean;
}

export function surveyRig(rig: Rig, pose: Pose, patches: Patch[][], motion: Motion): Survey {
  const matrices = bindingMatrices(rig.bindings, pose);
  const isBare = patches.every((own) => own.length === 0);
  const boneOf = boneForEachNode(rig, pose, patches, motion);
  for (const bone of boneOf.values()) {
    bone.points = isBare ? [bone.pivot] : bone.patches.flatMap((patch) => samplePatch(patch, matrices));
    bone.box = boxOf(bone.points);
  }
  const all = [...boneOf.values()];
  if (isBare && rig.joints.length > 0) standOnFloor(all);
  if (!isBare) foldShells(all, boneOf);
  const bones = pruneEmpty(all, boneOf);
  for (const bone of bones) mendPivot(bone);
  const box = boxOf(bones.flatMap((bone) => (bone.points.length > 0 ? [bone.box.min, bone.box.max] : [])));
  return { rig, pose, motion, matrices, bones, boneOf, box, isBare };
}

/** `roots` and all that lies below them, parents first. */
export function bonesFrom(roots: readonly Bone[]): Bone[] {
  const bones = [...roots];
  for (const bone of bones) for (const child of bone.children) bones.push(child);
  return bones;
}

export function isBelow(bone: Bone, ancestor: Bone): boolean {
  for (let step: Bone | undefined = bone; step; step = step.parent) if (step === ancestor) return true;
  return false;
}

function boneForEachNode(rig: Rig, pose: Pose, patches: Patch[][], motion: Motion): Map<number, Bone> {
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
    else if (rig.format === 'rig-json' && parent && !vec3.length(pivot)) vec3.copy(pivot, parent.pivot);
    const isSkinJoint = skinJoints.has(node);
    const isMoved = motion.moved.has(node);
    // A voxel object is given a parent only where a joint was found.
    const isJointed = hinges.length > 0 || (rig.format === 'vox' && parent !== undefined);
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
      isShell: isStill && nodeChildren[node].length === 0 && patches[node].length > 0,
      isGrafted: false,
    };
    parent?.children.push(bone);
    boneOf.set(node, bone);
  }
  return boneOf;
}

/** Hands the geometry of mesh-holding children to the bone or group that they dress. */
function foldShells(bones: readonly Bone[], boneOf: Map<number, Bone>): void {
  const dressedBy = new Map<Bone, Bone>();
  for (const bone of bones.toReversed()) {
    if (bone.patches.length > 0 && !bone.isSkinJoint) continue;
    const shells = shellsOf(bone);
    if (shells.length === 0) continue;
    const parts = [bone, ...shells];
    bone.patches = parts.flatMap((part) => part.patches);
    bone.points = parts.flatMap((part) => part.points);
    bone.box = boxOf(bone.points);
    for (const shell of shells) {
      shell.points = [];
      dressedBy.set(shell, bone);
    }
    bone.children = bone.children.filter((child) => !dressedBy.has(child));
  }
  for (const bone of bones) {
    const dressed = dressedBy.get(bone);
    if (dressed) boneOf.set(bone.node, boneOf.get(dressed.node) ?? dressed);
  }
}

function shellsOf({ children, isMoved, isSkinJoint, patches }: Bone): Bone[] {
  const hanging = children.filter((child) => child.isShell && hangsFromPivot(child));
  const isOnePieceLeg = (shell: Bone): boolean =>
    hangsFromPivot(shell) && hanging.some((other) => hangsBeside(shell, other));
  const isShin = (shell: Bone): boolean =>
    hangsFromPivot(shell) && children.some((other) => other.isShell && hangsBelow(shell, other));
  const shells = children.filter((child) => child.isShell && !isOnePieceLeg(child) && !isShin(child));
  if (shells.length > 0 || patches.length > 0 || !(isMoved || isSkinJoint)) return shells;
  // An empty joint may be dressed through one still group.
  const groups = children.filter((child) => child.isStill && child.children.length === 0);
  return groups.length === 1 && groups[0].points.length > 0 ? groups : [];
}

/** Whether the pivot is in the top part of the bone's own geometry, as a hip is. */
export function hangsFromPivot({ pivot, box }: Bone): boolean {
  const [width, height, depth] = sizeOf(box);
  const share = (pivot[1] - box.min[1]) / height;
  return (
    share > 0.6 &&
    share < 1.3 &&
    levelDistance(pivot, middleOf(box)) < 0.6 * Math.min(Math.max(width, depth), height)
  );
}

function hangsBeside(shell: Bone, other: Bone): boolean {
  const [width, height, depth] = sizeOf(shell.box);
  return (
    Math.abs(shell.pivot[1] - other.pivot[1]) < 0.1 * height &&
    likeness(height, sizeOf(other.box)[1]) > 0.7 &&
    levelDistance(shell.pivot, other.pivot) > 0.8 * Math.min(width, depth)
  );
}

/** Whether `shell` turns about the lower end of `other`, a piece about as long, as a shin does under its thigh. */
function hangsBelow(shell: Bone, other: Bone): boolean {
  const [width, height, depth] = sizeOf(other.box);
  return (
    height > Math.max(width, depth) &&
    Math.abs(shell.pivot[1] - other.box.min[1]) < 0.2 * height &&
    likeness(height, sizeOf(shell.box)[1]) > 0.5 &&
    levelDistance(shell.pivot, middleOf(other.box)) < 0.5 * Math.max(width, depth)
  );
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
function mendPivot(bone: Bone): void {
  const { parent, pivot, box, points } = bone;
  if (!parent || bone.isSkinJoint || bone.hinges.length > 0 || bone.patches.length === 0) return;
  const nearest = vec3.min(newVec3(), box.max, vec3.max(newVec3(), box.min, pivot));
  const height = sizeOf(box)[1];
  const isOutside = vec3.distance(pivot, nearest) > 0.05 * height && pivot[1] < box.min[1] + 0.9 * height;
  const origin = leastBy([parent, ...parent.children], (other) =>
    other === bone ? Infinity : vec3.distance(other.pivot, pivot),
  );
  const isShared = vec3.distance(origin.pivot, pivot) < 1e-3 * height || vec3.length(pivot) === 0;
  if (!isOutside || !isShared) return;
  bone.pivot = middleOf(boxOf(points.filter((point) => point[1] >= box.max[1] - 0.1 * height)));
}

/** With no meshes, nothing shows how far the last parts reach; by the format's habit, down to y = 0. */
function standOnFloor(bones: readonly Bone[]): void {
  const swings = (bone?: Bone): boolean =>
    bone?.hinges.some((hinge) => hinge.kind === 'rotation' && Math.abs(hinge.axis[1]) < 0.5) ?? false;
  const tips = bones.filter((bone) => bone.children.length === 0 && (swings(bone) || swings(bone.parent)));
  const paired = tips.filter((tip) =>
    tips.some((other) => other.pivot[1] === tip.pivot[1] && levelDistance(other.pivot, tip.pivot) > 0),
  );
  const lowest = minOf(paired, (tip) => tip.pivot[1]);
  const highest = boxOf(bones.map((bone) => bone.pivot)).max[1];
  if (lowest < 0 || lowest > 0.8 * highest) return;
  const isLow = ({ pivot, parent }: Bone): boolean =>
    pivot[1] <= Math.max(1.3 * lowest + 0.05 * highest, 0.35 * (parent?.parent?.pivot[1] ?? 0));
  for (const tip of tips.filter(isLow)) {
    tip.points.push([tip.pivot[0], 0, tip.pivot[2]]);
    tip.box = boxOf(tip.points);
  }
}
