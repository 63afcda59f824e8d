// Finds the copies of a skeleton that clothes and armour bring with them.
import { Pose } from '../rig/pose.js';
import { childrenOf, isWithin, type Rig } from '../rig/rig.js';

/** Of a matrix's scale, or of a leg's length: what an exporter's rounding leaves between two copies. */
const TOLERANCE = 2e-3;

/** Pairs of a node in the skeleton that holds `hip` and the node of another skeleton that lies just as it does. */
export function findCopies(rig: Rig, hip: number, legLength: number): [own: number, copy: number][] {
  const { nodes, order } = rig;
  const { world } = new Pose(rig);
  const children = childrenOf(nodes);
  const coincide = (first: number, second: number): boolean => {
    if (first < 0 || second < 0) return first === second;
    const scale = Math.hypot(...world[first].slice(0, 3));
    return world[first].every(
      (value, at) => Math.abs(value - world[second][at]) <= TOLERANCE * (at < 12 ? scale : legLength),
    );
  };
  const areApart = (first: number, second: number): boolean =>
    first >= 0 && second >= 0 && !isWithin(nodes, first, second) && !isWithin(nodes, second, first);
  const isPair = (own: number, copy: number): boolean => areApart(own, copy) && coincide(own, copy);
  const pairs: [number, number][] = [];
  for (let copy of order.filter((node) => coincide(hip, node) && areApart(hip, node))) {
    let own = hip;
    while (isPair(nodes[own].parent, nodes[copy].parent))
      [own, copy] = [nodes[own].parent, nodes[copy].parent];
    // Keys are in the parent's space, so they serve both only where the parents lie alike.
    if (own !== hip && !pairs.some((pair) => pair[1] === copy)) pairs.push([own, copy]);
  }
  for (const [own, copy] of pairs) {
    for (const child of children[copy]) {
      const alike = children[own].filter((other) => coincide(other, child));
      const match = alike.find((other) => nodes[other].name === nodes[child].name) ?? alike.at(0);
      if (match !== undefined) pairs.push([match, child]);
    }
  }
  const isPlacedAlike = (own: number, copy: number): boolean =>
    nodes[own].translation.every(
      (at, axis) => Math.abs(at - nodes[copy].translation[axis]) < TOLERANCE * (1 + Math.abs(at)),
    ) &&
    Math.abs(nodes[own].rotation.reduce((dot, at, axis) => dot + at * nodes[copy].rotation[axis], 0)) >
      1 - TOLERANCE;
  return pairs.filter(([own, copy]) => isPlacedAlike(own, copy));
}
