// Merges nodes that only hold a mesh into the bones that move them.
import { vec3 } from 'gl-matrix';
import { hangsFromPivot, spanOf, type Bone } from './bone.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { likeness } from '../math/series.js';

/** Hands the geometry of mesh-holding children to the bone or group that they hold geometry for. */
export function foldMeshHolders(bones: readonly Bone[], boneOf: Map<number, Bone>): void {
  const ownerOf = new Map<Bone, Bone>();
  const strays = bones.filter(isStrayPost);
  for (const bone of bones.toReversed()) {
    if (bone.patches.length > 0 && !bone.isSkinJoint) continue;
    const holders = meshHoldersOf(bone, strays);
    if (holders.length === 0) continue;
    const parts = [bone, ...holders];
    bone.patches = parts.flatMap((part) => part.patches);
    bone.points = parts.flatMap((part) => part.points);
    bone.box = boxOf(bone.points);
    for (const holder of holders) {
      holder.points = [];
      ownerOf.set(holder, bone);
    }
    bone.children = bone.children.filter((child) => !ownerOf.has(child));
  }
  for (const bone of bones) {
    const owner = ownerOf.get(bone);
    if (owner) boneOf.set(bone.node, boneOf.get(owner.node) ?? owner);
  }
}

/** A piece that hangs from a pivot of its own, away from that of its still parent. Its twin may be filed anywhere. */
function isStrayPost(bone: Bone): boolean {
  const { parent, pivot, box } = bone;
  if (!bone.isMeshHolder || !parent?.isStill || !hangsFromPivot(bone)) return false;
  return vec3.distance(pivot, parent.pivot) > 0.15 * sizeOf(box)[1];
}

function meshHoldersOf({ children, isMoved, isSkinJoint, patches }: Bone, strays: Bone[]): Bone[] {
  const hanging = children.filter((child) => child.isMeshHolder && hangsFromPivot(child));
  // A clip may move only one leg of a pair.
  const movedCopiesOf = ({ box }: Bone): Bone[] =>
    children.filter(
      (child) =>
        child.isMoved &&
        child.children.length === 0 &&
        sizeOf(child.box).every((side, axis) => likeness(side, sizeOf(box)[axis]) > 0.9),
    );
  const isOnePieceLeg = (holder: Bone): boolean =>
    hangsFromPivot(holder) &&
    [...hanging, ...movedCopiesOf(holder), ...(strays.includes(holder) ? strays : [])].some((other) =>
      hangsBeside(holder, other),
    );
  const isShin = (holder: Bone): boolean =>
    hangsFromPivot(holder) && children.some((other) => other.isMeshHolder && hangsBelow(holder, other));
  const fan = patches.length === 0 ? fanOfLegs(children) : [];
  const holders = children.filter(
    (child) => child.isMeshHolder && !isOnePieceLeg(child) && !isShin(child) && !fan.includes(child),
  );
  if (holders.length > 0 || patches.length > 0 || !(isMoved || isSkinJoint)) return holders;
  // An empty joint may hold its mesh through one still group.
  const groups = children.filter((child) => child.isStill && child.children.length === 0);
  return groups.length === 1 && groups[0].points.length > 0 ? groups : [];
}

/** The legs of one side of a spider may be filed, and keyed, as one group. Only their names tell them from feathers. */
function fanOfLegs(children: Bone[]): Bone[] {
  const rods = children.filter((child) => child.isMeshHolder && /leg/i.test(child.name) && reachesOut(child));
  const isApart = (rod: Bone, other: Bone): boolean =>
    likeness(spanOf(rod), spanOf(other)) > 0.8 &&
    levelDistance(middleOf(rod.box), middleOf(other.box)) > 0.1 * spanOf(rod);
  return rods.filter((rod) => rods.filter((other) => isApart(rod, other)).length >= 2);
}

function reachesOut(bone: Bone): boolean {
  return levelDistance(bone.pivot, middleOf(bone.box)) > 0.3 * spanOf(bone);
}

function hangsBeside(holder: Bone, other: Bone): boolean {
  const [width, height, depth] = sizeOf(holder.box);
  return (
    Math.abs(holder.pivot[1] - other.pivot[1]) < 0.1 * height &&
    likeness(height, sizeOf(other.box)[1]) > 0.7 &&
    levelDistance(holder.pivot, other.pivot) > 0.8 * Math.min(width, depth)
  );
}

/** Whether `holder` turns about the lower end of `other`, a piece about as long, as a shin does under its thigh. */
function hangsBelow(holder: Bone, other: Bone): boolean {
  const [width, height, depth] = sizeOf(other.box);
  return (
    height > Math.max(width, depth) &&
    Math.abs(holder.pivot[1] - other.box.min[1]) < 0.2 * height &&
    likeness(height, sizeOf(holder.box)[1]) > 0.5 &&
    levelDistance(holder.pivot, middleOf(other.box)) < 0.5 * Math.max(width, depth)
  );
}
