// Finds the copies of a skeleton that clothes and armour bring with them.
import { newMat4, type Mat4 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { childrenOf, isWithin, type Rig } from '../rig/rig.js';

/** Of a matrix's scale, or of a leg's length: what an exporter's rounding leaves between two copies. */
const TOLERANCE = 2e-3;

/** Pairs of a node in the skeleton that holds `hip` and the node of another skeleton that lies just as it does. */
export function findCopies(rig: Rig, hip: number, legLength: number): [own: number, copy: number][] {
  const { nodes, order } = rig;
  const { world } = new Pose(rig);
  const children = childrenOf(nodes);
  const coincide = (own: number, copy: number): boolean => areAlike(world[own], world[copy], legLength);
  const isPair = (own: number, copy: number): boolean =>
    own >= 0 &&
    copy >= 0 &&
    coincide(own, copy) &&
    !isWithin(nodes, own, copy) &&
    !isWithin(nodes, copy, own);
  const pairs: [number, number][] = [];
  for (let copy of order.filter((node) => isPair(hip, node))) {
    let own = hip;
    while (isPair(nodes[own].parent, nodes[copy].parent))
      [own, copy] = [nodes[own].parent, nodes[copy].parent];
    // A twist bone lies just as its thigh does, but under the same parent.
    if (own !== hip && !pairs.some((pair) => pair[1] === copy)) pairs.push([own, copy]);
  }
  for (const [own, copy] of pairs) {
    for (const child of children[copy]) {
      const alike = children[own].filter((other) => coincide(other, child));
      const match = alike.find((other) => nodes[other].name === nodes[child].name) ?? alike.at(0);
      if (match !== undefined) pairs.push([match, child]);
    }
  }
  // Keys are in the parent's space, so they serve both only where the parents lie alike.
  const frameOf = (node: number): Mat4 => world[nodes[node].parent] ?? newMat4();
  return pairs.filter(([own, copy]) => areAlike(frameOf(own), frameOf(copy), legLength));
}

function areAlike(first: Mat4, second: Mat4, legLength: number): boolean {
  const scale = Math.hypot(...first.slice(0, 3));
  return first.every(
    (value, at) => Math.abs(value - second[at]) <= TOLERANCE * (at < 12 ? scale : legLength),
  );
}
