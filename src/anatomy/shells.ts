import { hangsFromPivot, type Bone } from './bone.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { likeness } from '../math/series.js';

/** Hands the geometry of mesh-holding children to the bone or group that they dress. */
export function foldShells(bones: readonly Bone[], boneOf: Map<number, Bone>): void {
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
