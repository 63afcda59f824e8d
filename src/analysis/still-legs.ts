// Tells which legs a clip leaves as they are against the body, however the hips carry them about.
import type { Character } from '../character/character.js';
import { movedNodesOf } from '../clip/keys.js';
import type { Clip } from '../rig/clip.js';
import { withAncestors } from '../rig/rig.js';

/** Indices into `Character.legs`. */
export function stillLegsOf({ rig, legs }: Character, clip: Clip): number[] {
  const carriers = legs.map(({ chain, sole }) =>
    withAncestors(rig, [chain[0], ...sole.bindings.map(({ node }) => node)]),
  );
  const moved = movedNodesOf(rig, clip);
  return [...legs.keys()].filter((leg) => {
    // What also carries the other side is the trunk.
    const isTrunk = (node: number): boolean =>
      carriers.some((nodes, other) => legs[other].side !== legs[leg].side && nodes.has(node));
    return ![...carriers[leg]].some((node) => moved.has(node) && !isTrunk(node));
  });
}

export function movesLegs(character: Character, clip: Clip): boolean {
  return stillLegsOf(character, clip).length < character.legs.length;
}
