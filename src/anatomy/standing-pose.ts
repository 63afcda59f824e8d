import { vec3 } from 'gl-matrix';
import { newVec3 } from '../math/core.js';
import { nodesByName } from '../rig/names.js';
import { Pose } from '../rig/pose.js';
import type { LegHint } from './anatomy.js';
import { hangsFromPivot } from './bone.js';
import { chooseLegs } from './choose-legs.js';
import type { ChosenLimb } from './found-leg.js';
import { reparentLooseBones } from './reparent.js';
import { hintedLimbs } from './hints.js';
import { measureLimbs, namingOf } from './limbs.js';
import { follow, type SampledMotion } from './clip-samples.js';
import { travelNameScore } from './names.js';
import { isSkeleton, standSkeleton } from './skeleton.js';
import { mean } from '../math/series.js';
import { buildBoneTree, type BoneTree } from './bone-tree.js';
import type { Subject } from './subject.js';
import { stridesOf } from './swing.js';
import { isCreature, stillLimbNodes } from './unrigged.js';

/** Legs that drop by this fraction of their length are standing; flatter ones are sprawled or lying. */
const UPRIGHT = 0.5;
/** A clip must stand the rig this much more upright to be believed over the rest pose. */
const CLEAR_GAIN = 0.25;
const MOST_TRIES = 3;

/** A pose in which the rig stands, and the limbs that it stands on. */
export interface StandingPose {
  tree: BoneTree;
  chosen: ChosenLimb[];
  /** The motion of which the pose is a frame; absent for the rest pose. */
  sample?: SampledMotion;
}

export function standIn(subject: Subject, pose: Pose, hints?: readonly LegHint[]): StandingPose {
  const rigged = standOn(subject, pose, hints);
  if (rigged.tree.isBare || subject.rig.joints.length > 0) return rigged;
  if (hints?.length) {
    // Feet that are taken for parts of the trunk come out as one limb, or as one with no hip.
    const hasHip = ({ limb: { top, next } }: ChosenLimb): boolean =>
      !top.isStill || (next ? !!top.parent : hangsFromPivot(top));
    const feet = hints.flatMap(({ foot }) => nodesByName(subject.rig).get(foot) ?? []);
    return rigged.chosen.filter(hasHip).length < feet.length ? standOn(subject, pose, hints, feet) : rigged;
  }
  const nodes = stillLimbNodes(rigged.tree);
  const guessed = nodes.length > 0 ? standOn(subject, pose, hints, nodes) : rigged;
  const countOf = ({ chosen }: StandingPose): number =>
    chosen.filter(({ limb }) => namingOf(limb) > 0).length;
  // Limbs that step are the legs, unless each is a whole side of a spider, keyed as one group.
  const isBetter = countOf(guessed) > countOf(rigged) && (countOf(guessed) >= 6 || !steps(rigged));
  return isBetter && isCreature(guessed.tree, guessed.chosen) ? guessed : rigged;
}

function standOn(subject: Subject, pose: Pose, hints?: readonly LegHint[], jointed?: number[]): StandingPose {
  const tree = buildBoneTree(subject, pose, jointed);
  reparentLooseBones(tree);
  if (isSkeleton(tree)) standSkeleton(tree);
  const limbs = measureLimbs(tree);
  const chosen = hints?.length
    ? hintedLimbs(tree, limbs, hints)
    : chooseLegs(tree, limbs).map((limb) => ({ limb }));
  return { tree, chosen };
}

/** Takes the rest pose, unless the rig lies down in it until a clip is applied. */
export function findStandingPose(subject: Subject, hints?: readonly LegHint[]): StandingPose {
  const { rig, motion } = subject;
  const rest = standIn(subject, new Pose(rig), hints);
  const { isAligned, lacksRestPose } = rig.conventions;
  if (isAligned || lacksRestPose || uprightness(rest) > UPRIGHT) return rest;
  // Sprawled legs that step as they lie are not to be stood up by a clip in which the creature dies.
  const walks = stepsIn(rest);
  for (const sample of (walks.length > 0 ? walks : motion.samples).slice(0, MOST_TRIES)) {
    // Not the first frame, which may be a bind pose.
    const pose = new Pose(rig).sample(sample.clip, sample.phases[2]).updateWorld();
    const standing = { ...standIn(subject, pose, hints), sample };
    if (standing.chosen.length === 0) continue;
    const gain = uprightness(standing) - uprightness(rest);
    // Wings can hang like legs in a clip, but that does not turn the body over, nor is it a walk.
    const isRighted = isTilted(rest, standing)
      ? gain > 0 || standing.chosen.length > rest.chosen.length
      : gain > CLEAR_GAIN &&
        standing.chosen.length >= rest.chosen.length &&
        (travelNameScore(sample.clip.name) !== 0 || steps(standing));
    if (isRighted) return standing;
  }
  return rest;
}

/** The sampled motions in which the legs step. */
export function stepsIn({ tree, chosen }: StandingPose): SampledMotion[] {
  const limbs = chosen.map(({ limb }) => limb);
  return stridesOf(tree, limbs);
}

export function steps(standing: StandingPose): boolean {
  return stepsIn(standing).length > 0;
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
