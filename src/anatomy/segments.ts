// Divides a limb into its chain of segments and its ankle.
import { vec3 } from 'gl-matrix';
import { newVec3, toRadians, type Vec3 } from '../math/core.js';
import type { Bone } from './bone.js';
import { pathOf, type LegCandidate } from './limbs.js';
import { parting } from './clip-samples.js';
import { isSkeleton } from './skeleton.js';
import { levelDistance, sizeOf } from '../math/bounds.js';
import { highest, minBy } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** Joints closer than this fraction of the leg's length are one joint. */
const SAME_JOINT = 0.02;
/** A twist bone lies on the line of its segment to within this; a modelled knee is bent further. */
const STRAIGHT = toRadians(2);
/** Radians. A joint that clips turn less than this is not one that they walk with. */
const STIFF = 0.08;

/** A limb divided into what an IK solver turns and what it holds level. */
export interface Segments {
  chain: Bone[];
  ankle?: Bone;
  /** From the top of the limb to its far end, stubs, twist bones and toes included. */
  path: Bone[];
}

/** `hip` is the user's choice of first bone, one of the limb's path. */
export function divideLimb(tree: BoneTree, limb: LegCandidate, hip?: Bone): Segments {
  const path = pathOf(limb);
  const first = hip ? path.indexOf(hip) : path.findIndex((bone) => bone.pivot === limb.root);
  const bones = path.slice(first);
  const ankle = findAnkle(bones, limb);
  const above = ankle ? bones.slice(0, bones.indexOf(ankle)) : bones;
  const hinged = above.filter((bone) => bone === hip || bone.hinges.length > 0);
  if (hinged.some((bone) => bone.hinges.length > 0)) return { chain: hinged, ankle, path };

  const end = ankle?.pivot ?? limb.tip;
  const chain = dropTwistBones(tree, dropDoubles(above, end, limb.length, hip), end);
  while (!hip && startsWithStub(tree, chain, end, limb)) chain.shift();
  return { chain, ankle, path };
}

/** Divides `limb` at the same places as its twin, whose pose shows them better. */
export function divideLike(limb: LegCandidate, twin: Segments): Segments | undefined {
  const path = pathOf(limb);
  if (path.length !== twin.path.length) return undefined;
  const match = (bone: Bone): Bone => path[twin.path.indexOf(bone)];
  return { chain: twin.chain.map(match), ankle: twin.ankle && match(twin.ankle), path };
}

function findAnkle(bones: readonly Bone[], limb: LegCandidate): Bone | undefined {
  const { tip, length } = limb;
  const top = highest(bones, (bone) => bone.pivot[1]) - tip[1];
  const isSprawled = levelDistance(limb.root, tip) > 0.7 * top;
  const reparented = bones.filter((bone, index) => index > 0 && bone.isReparented);
  if (reparented.length === 1 && reparented[0].pivot[1] - tip[1] < 0.35 * top) return reparented[0];

  let segments = 0;
  return bones.find((bone, index) => {
    if (index === 0) return false;
    if (vec3.distance(bone.pivot, bones[index - 1].pivot) > SAME_JOINT * length) segments++;
    if (segments === 0 || vec3.distance(bone.pivot, tip) > (isSprawled ? 0.4 : 0.55) * length) return false;
    const height = (bone.pivot[1] - tip[1]) / top;
    const next = bones.at(index + 1);
    if (next) {
      const isSteep = bone.pivot[1] - next.pivot[1] > 1.6 * levelDistance(bone.pivot, next.pivot);
      // A steep bone this high up is the third segment of a leg that stands on its toes, or a twist bone.
      // A foot on tiptoe is steep too, but short.
      const isShort = segments > 1 && vec3.distance(bone.pivot, next.pivot) < 0.15 * length;
      if (isSteep) return height < (isShort ? 0.27 : segments > 2 ? 0.23 : 0.17);
      return height < (isSprawled ? 0.2 : 0.4);
    }
    const [width, tall, depth] = sizeOf(bone.box);
    const isFlat = Math.max(width, depth) > 0.9 * tall && !isSprawled;
    return height < (isFlat ? 0.42 : segments > 1 ? 0.3 : 0.22);
  });
}

/** Of several nodes at one joint, keeps the one that clips turn, or else the first. */
function dropDoubles(bones: readonly Bone[], end: Vec3, length: number, hip?: Bone): Bone[] {
  const kept: Bone[] = [];
  for (const bone of bones) {
    const last = kept.at(-1);
    const isAt = (point: Vec3): boolean => vec3.distance(bone.pivot, point) < SAME_JOINT * length;
    if (last && isAt(end)) continue;
    if (!last || !isAt(last.pivot)) kept.push(bone);
    else if (bone.isMoved && !last.isMoved && last !== hip) kept[kept.length - 1] = bone;
  }
  return kept;
}

function dropTwistBones(tree: BoneTree, bones: Bone[], end: Vec3): Bone[] {
  if (bones.length < 3) return bones;
  const bends = bones.filter((bone, index) => {
    if (index === 0) return true;
    const next = bones[index + 1]?.pivot ?? end;
    const arriving = vec3.subtract(newVec3(), bone.pivot, bones[index - 1].pivot);
    const leaving = vec3.subtract(newVec3(), next, bone.pivot);
    return vec3.angle(arriving, leaving) > STRAIGHT || swingOf(tree, bone, next, bones[index - 1]) > STIFF;
  });
  // A leg that is modelled straight still has a knee: the joint nearest the middle of the straight part.
  const last = bends[bends.length - 1];
  const straight = bones.slice(bones.indexOf(last) + 1);
  if (straight.length === 0 || vec3.distance(last.pivot, end) < 0.7 * vec3.distance(bones[0].pivot, end))
    return bends;
  const halfway = vec3.lerp(newVec3(), last.pivot, end, 0.5);
  return [...bends, minBy(straight, (bone) => vec3.distance(bone.pivot, halfway))];
}

/** Roughly the angle, in radians, by which clips swing the bone that ends at `end` against `base`. */
function swingOf({ motion, pose }: BoneTree, bone: Bone, end: Vec3, base = bone.parent): number {
  if (!bone.isMoved) return 0;
  return parting(motion, pose, [base?.node ?? -1, bone.node], end) / vec3.distance(bone.pivot, end);
}

/** Whether the chain starts with a piece of the pelvis or shoulder rather than of the leg. */
function startsWithStub(tree: BoneTree, chain: readonly Bone[], end: Vec3, limb: LegCandidate): boolean {
  const [first, second, third] = chain;
  if (!second) return false;
  if (!third) return first.points.length === 0 && !first.isMoved && !first.isSkinJoint && second.isMoved;
  const span = vec3.distance(first.pivot, second.pivot);
  // In a skeleton, a bone that starts where its twin does is half of the pelvis.
  const isShared = (other: Bone): boolean =>
    other !== first &&
    other.children.length > 0 &&
    vec3.distance(other.pivot, first.pivot) < SAME_JOINT * span;
  if (isSkeleton(tree) && span < 0.3 * limb.length && first.parent?.children.some(isShared)) return true;
  const swing = swingOf(tree, first, second.pivot);
  const nextSwing = swingOf(tree, second, third.pivot);
  const isIdle = nextSwing > STIFF && swing < 0.25 * nextSwing;
  const isUpright = levelDistance(first.pivot, limb.tip) < 0.55 * (first.pivot[1] - limb.tip[1]);
  if (!isUpright) return span < 0.2 * limb.length && (isIdle || second.pivot[1] < first.pivot[1] - span);
  const isLevel = first.pivot[1] - second.pivot[1] < 0.6 * span;
  if (isLevel && span < 0.5 * vec3.distance(second.pivot, end)) return true;
  if (span < 0.12 * limb.length) return swing <= nextSwing;
  return isIdle || (chain.length > 3 && swing <= 0.6 * nextSwing);
}
