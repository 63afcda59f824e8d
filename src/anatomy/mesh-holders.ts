// Merges nodes that only hold a mesh into the bones that move them.
import { vec3 } from 'gl-matrix';
import { areOneSize, hangsFromPivot, hasStrayPivot, nearestToPivot, type Bone } from './bone.js';
import { boxOf, levelDistance, middleOf, sizeOf } from '../math/bounds.js';
import { likeness } from '../math/series.js';

/** Hands the geometry of mesh-holding children to the bone or group that they hold geometry for. */
export function foldMeshHolders(bones: readonly Bone[], boneOf: Map<number, Bone>): void {
  const ownerOf = new Map<Bone, Bone>();
  const strays = bones.filter(isStrayPost);
  for (const bone of bones.toReversed()) {
    const holders = bone.patches.length > 0 && !bone.isSkinJoint ? [] : meshHoldersOf(bone, strays);
    if (holders.length === 0 && endsInRider(bone)) holders.push(bone.children[0]);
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

/** Whether its one child is a still end part that would turn about a point far from both, and so is no joint. */
function endsInRider({ children, box }: Bone): boolean {
  const [child] = children;
  if (children.length !== 1 || !child.isStill || child.children.length > 0) return false;
  const isInside = vec3.exactEquals(child.pivot, nearestToPivot({ ...child, box }));
  return child.patches.length > 0 && hasStrayPivot(child) && !isInside;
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
  const movedCopiesOf = (holder: Bone): Bone[] =>
    children.filter((child) => child.isMoved && child.children.length === 0 && areOneSize(child, holder));
  const isOnePieceLeg = (holder: Bone): boolean =>
    hangsFromPivot(holder) &&
    [...hanging, ...movedCopiesOf(holder), ...(strays.includes(holder) ? strays : [])].some((other) =>
      hangsBeside(holder, other),
    );
  const isShin = (holder: Bone): boolean =>
    hangsFromPivot(holder) && children.some((other) => other.isMeshHolder && hangsBelow(holder, other));
  const holders = children.filter((child) => child.isMeshHolder && !isOnePieceLeg(child) && !isShin(child));
  if (holders.length > 0 || patches.length > 0 || !(isMoved || isSkinJoint)) return holders;
  // An empty joint may hold its mesh through one still group.
  const groups = children.filter((child) => child.isStill && child.children.length === 0);
  return groups.length === 1 && groups[0].points.length > 0 ? groups : [];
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
