import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Joint } from '../rig/rig.js';
import type { Patch } from './patches.js';
import { levelDistance, middleOf, sizeOf, type Bounds } from '../math/bounds.js';
import { highest, likeness } from '../math/series.js';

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
  box: Bounds;
  /** Where a child with no geometry marks the end of the bone. */
  ends: Vec3[];
  hinges: Joint[];
  isSkinJoint: boolean;
  isMoved: boolean;
  /** Neither skin, hinge nor clip shows it to be a moving part. */
  isStill: boolean;
  /** A still mesh with no children. */
  isMeshHolder: boolean;
  /** True when `parent` is the bone it acts as a child of, and not its parent in the file. */
  isReparented: boolean;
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

/** Whether the pivot is in the top part of the bone's own geometry, as a hip is. */
export function hangsFromPivot({ pivot, box }: Bone): boolean {
  const [width, height, depth] = sizeOf(box);
  const fraction = (pivot[1] - box.min[1]) / height;
  return (
    fraction > 0.6 &&
    fraction < 1.3 &&
    levelDistance(pivot, middleOf(box)) < 0.6 * Math.min(Math.max(width, depth), height)
  );
}

export function areOneSize({ box }: Bone, other: Bone): boolean {
  return sizeOf(box).every((side, axis) => likeness(side, sizeOf(other.box)[axis]) > 0.9);
}

export function nearestToPivot({ pivot, box }: Bone): Vec3 {
  return vec3.min(newVec3(), box.max, vec3.max(newVec3(), box.min, pivot));
}

/** Whether the pivot is well to one side of the bone's own geometry. */
export function hasStrayPivot(bone: Bone): boolean {
  const [width, , depth] = sizeOf(bone.box);
  return levelDistance(bone.pivot, nearestToPivot(bone)) > 0.3 * Math.min(width, depth);
}

/** From the pivot to the farthest of the bone's own points; 0 with none. */
export function spanOf({ points, pivot }: Bone): number {
  return Math.max(
    0,
    highest(points, (point) => vec3.distance(point, pivot)),
  );
}
