import { vec3 } from 'gl-matrix';
import { newVec3 } from '../math/core.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { AXIS_VECTORS, Z_UP_REASON, type Anatomy, type AnatomyHints, type DetectedLeg } from './anatomy.js';
import type { Axis } from '../rig/conventions.js';
import { arrangeLegs, type PlacedLeg } from './arrange.js';
import { skewOf, standsOnZ, rotatedRig } from './bearing.js';
import { findBody } from './body.js';
import { findForward } from './forward.js';
import { buildLegs, type Stand } from './found-leg.js';
import { findNode } from './hints.js';
import { sizeOf } from '../math/bounds.js';
import { findStandingPose } from './standing-pose.js';
import type { BoneTree } from './bone-tree.js';

/** Finds how a rig stands and walks. Throws `unknown-node` when a hint names a node that it lacks. */
export function findAnatomy(rig: Rig, hints: AnatomyHints = {}): Anatomy {
  const body = hints.body === undefined ? undefined : findNode(rig, hints.body);
  const standing = findStandingPose(rig, hints.legs);
  const { tree, chosen, clip } = standing;
  if (standsOnZ(standing, hints.legs)) {
    const forward = hints.forward ?? '+z';
    const [hasGuessedSoles, notes] = [tree.isBare, [Z_UP_REASON]];
    return { ...leglessStand(tree), legs: [], body: body ?? -1, forward, hasGuessedSoles, notes };
  }
  const { legs, ground, legLength } = chosen.length > 0 ? buildLegs(tree, chosen) : leglessStand(tree);
  const skew = rig.conventions.isAligned ? 0 : skewOf(legs.map((leg) => leg.hip));
  const forward =
    hints.forward ?? (skew ? forwardWhenTurned(rig, -skew, hints) : findForward(tree, legs, legLength));
  const ahead = vec3.rotateY(newVec3(), AXIS_VECTORS[forward], newVec3(), skew);
  const arranged = arrangeLegs(legs, ahead, legLength).map((placed) => publishLeg(rig, placed));
  return {
    legs: arranged,
    body: body ?? findBody(tree, arranged, legLength),
    forward,
    ground,
    legLength,
    hasGuessedSoles: tree.isBare,
    notes: [],
    ...(clip && { standingClip: rig.clips.indexOf(clip) }),
  };
}

/** The cues for forward look along the axes, so a rig that stands askew is first turned onto the nearest. */
function forwardWhenTurned(rig: Rig, radians: number, hints: AnatomyHints): Axis {
  const { tree, chosen } = findStandingPose(rotatedRig(rig, [0, 1, 0], radians), hints.legs);
  const { legs, legLength } = chosen.length > 0 ? buildLegs(tree, chosen) : leglessStand(tree);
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
