import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { strongestBinding } from '../rig/skinning.js';
import { AXIS_VECTORS, type Anatomy, type AnatomyHints, type DetectedLeg } from './anatomy.js';
import type { Axis } from '../rig/conventions.js';
import { arrangeLegs, type PlacedLeg } from './arrange.js';
import { rotatedSubject, skewOf } from './bearing.js';
import { findBody } from './body.js';
import { poseFromClips } from './clip-stance.js';
import { findCopies } from './copies.js';
import { findWalker } from './find-walker.js';
import { findForward } from './forward.js';
import { buildLegs, type Stand } from './found-leg.js';
import { sizeOf } from '../math/bounds.js';
import { findStandingPose, standIn, type StandingPose } from './standing-pose.js';
import type { BoneTree } from './bone-tree.js';

/** Finds how a rig stands and walks. Throws `unknown-node` when a hint names a node that it lacks. */
export function findAnatomy(rig: Rig, hints: AnatomyHints = {}): Anatomy {
  const found = anatomyOf(rig, hints);
  if (rig.clips.length === 0 || !rig.clips.every(({ isDerived }) => isDerived)) return found;
  // A baked walk must not change what it was made from. It counts only where the bake lost the joints.
  const unbaked = anatomyOf({ ...rig, clips: [] }, hints);
  const known = new Set(unbaked.legs.flatMap(({ chain, ankle }) => [...chain, ankle]));
  return found.legs.every(({ chain }) => chain.some((node) => known.has(node))) ? unbaked : found;
}

function anatomyOf(rig: Rig, hints: AnatomyHints): Anatomy {
  const { standing, scenery, body, notes } = findWalker(rig, hints);
  const { tree, legs, ground, legLength, isPosed } = settle(standing, hints);
  const skew = rig.conventions.isAligned ? 0 : skewOf(legs.map((leg) => leg.hip));
  const forward =
    hints.forward ?? (skew ? forwardWhenTurned(tree, -skew, hints) : findForward(tree, legs, legLength));
  const ahead = vec3.rotateY(newVec3(), AXIS_VECTORS[forward], newVec3(), skew);
  const arranged = arrangeLegs(legs, ahead, legLength).map((placed) => publishLeg(rig, placed));
  const copies = legs.length > 0 ? findCopies(rig, legs[0].chain[0].node, legLength) : [];
  const still = stillCopiesOf(tree, copies);
  if (still.length > 0) {
    const name = JSON.stringify(rig.nodes[still[0]].name);
    notes.push(`${name} is a second skeleton that the clips leave still. The legs that move are judged.`);
  }
  return {
    legs: arranged,
    body: body ?? findBody(tree, arranged, legLength),
    forward,
    ground,
    legLength,
    ...((isPosed || tree.hidden.size > 0) && { standing: skeletonIn(tree) }),
    foreign: new Set([...tree.foreign, ...still]),
    scenery: rig.meshes.filter((mesh) => scenery.includes(rig.bindings[strongestBinding(mesh, 0)].node)),
    copies,
    hasGuessedSoles: tree.isBare,
    notes,
  };
}

function standOf({ tree, chosen }: StandingPose): Stand & { tree: BoneTree } {
  return { tree, ...(chosen.length > 0 ? buildLegs(tree, chosen) : leglessStand(tree)) };
}

/** The legs, in the pose that the clips give where that is the better guide. */
function settle(standing: StandingPose, hints: AnatomyHints): Stand & { tree: BoneTree; isPosed: boolean } {
  const { tree, chosen, sample } = standing;
  const stand = standOf(standing);
  const pose = chosen.length > 0 && !tree.rig.conventions.isAligned && poseFromClips(standing, stand);
  const posed = pose && standIn(tree, pose, hints.legs);
  return posed && posed.chosen.length >= chosen.length
    ? { ...standOf(posed), isPosed: true }
    : { ...stand, isPosed: !!sample };
}

/** The rig's nodes and joints with the tree's pose as their rest pose, and hidden parts hidden. */
function skeletonIn({ rig, pose, hidden }: BoneTree): Pick<Rig, 'nodes' | 'joints'> {
  return {
    nodes: rig.nodes.map((node, index) => ({
      ...node,
      translation: pose.translations[index],
      rotation: pose.rotations[index],
      scale: hidden.get(index) ?? pose.scales[index],
    })),
    joints: rig.joints.map((joint, index) => ({ ...joint, rest: pose.jointValues[index] })),
  };
}

/** The nodes of the copies that show, and that stay still while clips move the skeleton; outermost first. */
function stillCopiesOf({ rig, motion, boneOf }: BoneTree, copies: Anatomy['copies']): number[] {
  if (!copies.some(([own]) => motion.moved.has(own))) return [];
  const all = new Set(copies.map(([, copy]) => copy));
  const tops = [...all].filter((node) => !all.has(rig.nodes[node].parent) && boneOf.has(node));
  return tops
    .map((top) => rig.order.filter((node) => isWithin(rig.nodes, node, top)))
    .filter((nodes) => !nodes.some((node) => motion.moved.has(node)))
    .flat();
}

/** The cues for forward look along the axes, so a rig that stands askew is first turned onto the nearest. */
function forwardWhenTurned(askew: BoneTree, radians: number, hints: AnatomyHints): Axis {
  const turned = rotatedSubject(askew, quat.setAxisAngle(newQuat(), UP, radians));
  const { tree, legs, legLength } = settle(findStandingPose(turned, hints.legs), hints);
  return findForward(tree, legs, legLength);
}

/** Half the height stands in for a leg's length; a snake or a rug goes by its length instead. */
function leglessStand({ box, bones }: BoneTree): Stand {
  if (bones.length === 0) return { legs: [], ground: 0, legLength: 1 };
  const [width, height, depth] = sizeOf(box);
  return { legs: [], ground: box.min[1], legLength: Math.max(height / 2, width / 10, depth / 10) || 1 };
}

function publishLeg({ nodes }: Rig, { leg, name, side, pair }: PlacedLeg): DetectedLeg {
  const { ankle, path, hip, tread, sole } = leg;
  const chain: number[] = [];
  for (const { node } of leg.chain) {
    if (chain.length === 0 || isWithin(nodes, node, chain[chain.length - 1])) chain.push(node);
  }
  return {
    name,
    side,
    pair,
    chain,
    ankle: ankle?.node ?? -1,
    foot: path[path.length - 1].node,
    hip,
    tread,
    sole,
  };
}
