import { vec3 } from 'gl-matrix';
import { lerp, type Vec3 } from '../math/core.js';
import { bonesFrom, isBelow, spanOf, type Bone } from './bone.js';
import { parting } from './clip-samples.js';
import { guessTip, isSkeleton } from './skeleton.js';
import { boxOf, middleOf } from '../math/bounds.js';
import { likeness, lowest, maxBy, minBy } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** Gaps are fractions of the distance from the upper bone's pivot to the loose one's. */
const TIGHT_GAP = 0.2;
/** A foot's pivot is often at its heel, some way from where the shin's geometry stops. */
const FOOT_GAP = 0.55;
/** Clips may stretch an IK leg a little past its foot; more than this and the two are unrelated. */
const MOST_PARTING = 0.3;

interface ChainEnd {
  bone: Bone;
  /** Where the next bone would start. */
  tips: Vec3[];
}

interface Reparenting {
  loose: Bone;
  onto: Bone;
  gap: number;
}

/**
 * Rigs exported with their IK controls hang the feet off the root, and flattened ones hang every bone
 * there. This moves each such bone, in the tree only, below the bone whose end it follows.
 */
export function reparentLooseBones(tree: BoneTree): void {
  const { bones, box } = tree;
  const ceiling = lerp(box.min[1], box.max[1], 0.75);
  const chainEnds = bones.filter((bone) => bone.children.length === 0).map((bone) => chainEndOf(tree, bone));
  const claims = new Map<Bone, Reparenting[]>();
  for (const loose of looseBones(tree).filter((bone) => bone.pivot[1] < ceiling)) {
    const reparenting = findNewParent(tree, loose, chainEnds);
    if (reparenting) claims.set(reparenting.onto, [...(claims.get(reparenting.onto) ?? []), reparenting]);
  }
  for (const rivals of claims.values()) {
    const best = minBy(rivals, (rival) => rival.gap);
    // Several bones equally near one end are legs below a torso.
    const isShared = rivals.some(
      ({ loose, gap }) => gap < 1.3 * best.gap + 0.02 && !isBelow(loose, best.loose),
    );
    if (!isShared && !isBelow(best.onto, best.loose)) attach(best);
  }
  tree.bones = bonesFrom(bones.filter((bone) => !bone.parent));
}

function attach({ loose, onto }: Reparenting): void {
  // Controls that held nothing but this bone go with it.
  for (let step = loose; step.parent; step = step.parent) {
    const { parent } = step;
    parent.children = parent.children.filter((child) => child !== step);
    if (parent.children.length > 0 || parent.points.length > 0) break;
  }
  loose.parent = onto;
  loose.isReparented = true;
  onto.children.push(loose);
}

function chainEndOf(tree: BoneTree, bone: Bone): ChainEnd {
  const { pivot, points, ends, parent } = bone;
  if (isSkeleton(tree) && parent?.children.length === 1) {
    // A shin with no end marker points down; a toe does not, and has no foot to look for.
    const tip = guessTip(tree, bone);
    if (pivot[1] - tip[1] > 0.7 * vec3.distance(pivot, tip)) return { bone, tips: [pivot, tip] };
  }
  const farthest = spanOf(bone);
  const farEnd = points.filter((point) => vec3.distance(point, pivot) >= 0.8 * farthest);
  return { bone, tips: [middleOf(boxOf(farEnd)), ...ends] };
}

/** Bones that hang from the trunk beside another of their kind, which a shin below its thigh does not. */
function looseBones({ bones, isBare }: BoneTree): Bone[] {
  const carriers = new Map<Bone, Bone | undefined>();
  const groups = new Map<Bone | undefined, Bone[]>();
  for (const bone of bones) {
    const { parent } = bone;
    const carrier = !parent || parent.points.length > 0 ? parent : carriers.get(parent);
    carriers.set(bone, carrier);
    if (!groups.has(carrier)) groups.set(carrier, []);
    const isFolder = bone.isStill && bone.points.length === 0 && bone.children.length > 1;
    if (!bone.isMeshHolder && !isFolder && bone.hinges.length === 0) groups.get(carrier)?.push(bone);
  }
  const isSameKind = (bone: Bone, other: Bone): boolean =>
    bone !== other &&
    bone.children.length === other.children.length &&
    likeness(bone.points.length, other.points.length) > 0.7 &&
    (isBare || bone.points.length === 0 || likeness(spanOf(bone), spanOf(other)) > 0.75);
  return [...groups.values()].flatMap((group) =>
    group.filter((bone) => group.some((other) => isSameKind(bone, other))),
  );
}

function findNewParent(tree: BoneTree, loose: Bone, chainEnds: readonly ChainEnd[]): Reparenting | undefined {
  const { motion, pose, isBare } = tree;

  const gapTo = ({ bone, tips }: ChainEnd): number => {
    if (jointAbove(bone, isBare)[1] <= loose.pivot[1]) return Infinity;
    const nearest = lowest(tips, (tip) => vec3.squaredDistance(tip, loose.pivot));
    const gap = Math.sqrt(nearest / vec3.squaredDistance(jointAbove(bone, isBare), loose.pivot));
    return gap < FOOT_GAP && !isBelow(bone, loose) ? gap : Infinity;
  };
  const chainEnd = minBy(chainEnds, gapTo);
  const onto = chainEnd.bone;
  const gap = gapTo(chainEnd);
  if (gap === Infinity) return undefined;
  const floor = lowest(bonesFrom([loose]), (bone) => bone.box.min[1]);
  if (isPartOfLimb(loose, onto, floor - 0.5 * spanOf(loose))) return undefined;
  const isFoot = !isBare && loose.pivot[1] - floor < 0.35 * (onto.pivot[1] - floor);
  const isToe = !isBare && loose.pivot[1] - floor < 0.5 * spanOf(loose);
  if (gap > TIGHT_GAP && !isFoot && !isToe) return undefined;
  // A jointed limb that starts where an unmoving plate ends is a leg under the hips, not the rest of one.
  if (!isBare && !isFoot && onto.isStill && loose.children.length > 0) return undefined;
  if (movesAlone(tree, loose, onto)) return undefined;
  const apart = parting(motion, pose, [onto.node, loose.node], loose.pivot);
  return apart < MOST_PARTING * vec3.distance(jointAbove(onto, isBare), loose.pivot)
    ? { loose, onto, gap }
    : undefined;
}

/** A foot that moves keeps nearer to its shin than to the trunk. A leg does not, whatever hangs near its hip. */
function movesAlone({ motion, pose }: BoneTree, loose: Bone, onto: Bone): boolean {
  if (!loose.isMoved) return false;
  let trunk = loose.parent;
  while (trunk && !isBelow(onto, trunk)) trunk = trunk.parent;
  const from = (base: Bone | undefined, point: Vec3): number =>
    parting(motion, pose, [base?.node ?? -1, loose.node], point, 0.95);
  const end = maxBy(loose.points, (point) => vec3.distance(point, loose.pivot)) ?? loose.pivot;
  return from(trunk, end) > 0.15 * spanOf(loose) && from(onto, loose.pivot) >= 0.7 * from(trunk, loose.pivot);
}

/** Whether a bone's own group, of which `onto` is no part, goes on down past `height`, as a thigh's does. */
function isPartOfLimb({ parent, pivot }: Bone, onto: Bone, height: number): boolean {
  if (!parent || isBelow(onto, parent)) return false;
  return parent.children.some((other) => other.pivot !== pivot && other.box.min[1] < height);
}

/** The last node of a bare chain marks only where the bone before it ends. */
function jointAbove(bone: Bone, isBare: boolean): Vec3 {
  return ((isBare && bone.parent) || bone).pivot;
}
