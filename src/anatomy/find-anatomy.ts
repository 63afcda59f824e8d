import { isWithin, type Rig } from '../rig/rig.js';
import type { Anatomy, AnatomyHints, Leg } from './anatomy.js';
import { arrangeLegs, type PlacedLeg } from './arrange.js';
import { findForward } from './forward.js';
import { buildLegs, type Stand } from './found-leg.js';
import { findNode } from './hints.js';
import { sizeOf } from './space.js';
import { findStance } from './stance.js';
import type { Survey } from './survey.js';

/** Finds how a rig stands and walks. Throws `unknown-node` when a hint names a node that it lacks. */
export function findAnatomy(rig: Rig, hints: AnatomyHints = {}): Anatomy {
  const body = hints.body === undefined ? undefined : findNode(rig, hints.body);
  const { survey, chosen, clip } = findStance(rig, hints.legs);
  const { legs, ground, legLength } = chosen.length > 0 ? buildLegs(survey, chosen) : leglessStand(survey);
  const forward = hints.forward ?? findForward(survey, legs, legLength);
  const arranged = arrangeLegs(legs, forward, legLength).map((placed) => publishLeg(rig, placed));
  return {
    legs: arranged,
    body: body ?? commonCarrier(rig, arranged),
    forward,
    ground,
    legLength,
    ...(clip && { standingClip: rig.clips.indexOf(clip) }),
  };
}

/** Half the height stands in for a leg's length; a snake or a rug goes by its length instead. */
function leglessStand({ box, bones }: Survey): Stand {
  if (bones.length === 0) return { legs: [], ground: 0, legLength: 1 };
  const [width, height, depth] = sizeOf(box);
  return { legs: [], ground: box.min[1], legLength: Math.max(height / 2, width / 10, depth / 10) || 1 };
}

function publishLeg({ nodes }: Rig, { leg, name, side, pair }: PlacedLeg): Leg {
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

function commonCarrier({ nodes }: Rig, legs: readonly Leg[]): number {
  let body = legs.length > 0 ? nodes[legs[0].chain[0]].parent : -1;
  for (const { chain } of legs) {
    while (body >= 0 && !isWithin(nodes, chain[0], body)) body = nodes[body].parent;
  }
  return body;
}
