import { vec3 } from 'gl-matrix';
import type { Clip } from '../rig/clip.js';
import { newVec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import type { LegHint } from './anatomy.js';
import { chooseLegs } from './choose-legs.js';
import { patchesByNode } from './patches.js';
import type { ChosenLimb } from './found-leg.js';
import { reparentLooseBones } from './reparent.js';
import { hintedLimbs } from './hints.js';
import { endOf, heightOf, measureLimbs } from './limbs.js';
import { follow, ClipSamples } from './clip-samples.js';
import { travelNameScore } from './names.js';
import { isSkeleton, standSkeleton } from './skeleton.js';
import { highest, lowest, mean } from '../math/series.js';
import { buildBoneTree, type BoneTree } from './bone-tree.js';

/** Legs that drop by this fraction of their length are standing; flatter ones are sprawled or lying. */
const UPRIGHT = 0.5;
/** A clip must stand the rig this much more upright to be believed over the rest pose. */
const CLEAR_GAIN = 0.25;
const MOST_TRIES = 2;

/** A pose in which the rig stands, and the limbs that it stands on. */
export interface StandingPose {
  tree: BoneTree;
  chosen: ChosenLimb[];
  /** The clip whose first frame is the pose; absent for the rest pose. */
  clip?: Clip;
}

/** Takes the rest pose, unless the rig lies down or is out of place in it until a clip is applied. */
export function findStandingPose(rig: Rig, hints?: readonly LegHint[]): StandingPose {
  const patches = patchesByNode(rig);
  const motion = new ClipSamples(rig);
  const standingIn = (clip?: Clip): StandingPose => {
    const pose = new Pose(rig);
    if (clip) pose.sample(clip, 0).updateWorld();
    const tree = buildBoneTree(rig, pose, patches, motion);
    reparentLooseBones(tree);
    if (isSkeleton(tree)) standSkeleton(tree);
    const limbs = measureLimbs(tree);
    const chosen = hints?.length
      ? hintedLimbs(tree, limbs, hints)
      : chooseLegs(tree, limbs).map((limb) => ({ limb }));
    return { tree, chosen, clip };
  };
  const rest = standingIn();
  if (rig.conventions.isAligned) return rest;
  const isMisplaced = isLeftByEveryClip(rest);
  if (uprightness(rest) > UPRIGHT && !isMisplaced) return rest;
  for (const clip of motion.clips.slice(0, MOST_TRIES)) {
    const standing = standingIn(clip);
    if (standing.chosen.length === 0) continue;
    const gain = uprightness(standing) - uprightness(rest);
    // Wings can hang like legs in a clip, but that does not turn the body over, nor is it called a walk.
    const isRighted = isTilted(rest, standing)
      ? gain > 0 || standing.chosen.length > rest.chosen.length
      : gain > CLEAR_GAIN && travelNameScore(clip.name) !== 0;
    if (isRighted || (isMisplaced && gain > -CLEAR_GAIN)) return standing;
  }
  return rest;
}

/** Whether what carries the legs of `standing` is turned by more than 60 degrees from upright in `rest`. */
function isTilted(rest: StandingPose, { tree, chosen }: StandingPose): boolean {
  const carrier = chosen[0].limb.top.parent?.node ?? -1;
  const [base, above] = [newVec3(), newVec3(0, 1, 0)].map((point) =>
    follow(tree.pose, carrier, point)(rest.tree.pose.world),
  );
  return above[1] - base[1] < 0.5 * vec3.distance(above, base);
}

/** The fraction of their length by which the legs drop; 0 with none. */
export function uprightness({ chosen }: StandingPose): number {
  return mean(chosen, ({ limb }) => (limb.root[1] - limb.tip[1]) / limb.length);
}

/** Whether every clip plays on a floor half a leg or more from the one of this pose. */
function isLeftByEveryClip({ tree: { pose, motion }, chosen }: StandingPose): boolean {
  if (chosen.length === 0 || motion.clips.length === 0) return false;
  const ground = lowest(chosen, ({ limb }) => limb.tip[1]);
  const height = highest(chosen, ({ limb }) => Math.max(heightOf(limb), limb.length / 2));
  const tips = chosen.map(({ limb }) => follow(pose, endOf(limb).node, limb.tip));
  return motion.samples.every(({ frames }) =>
    frames.every((frame) => Math.abs(lowest(tips, (tip) => tip(frame)[1]) - ground) > 0.5 * height),
  );
}
