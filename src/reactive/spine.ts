// Finds the chain of parts along which a long body bends.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { between } from '../math/vector.js';
import type { Proportions } from './proportions.js';

/** A head or tail is aimed at the trail this fraction of the way to its tip: further, and it would cut convex edges. */
const AIMED_AT = 0.65;
/** In leg lengths: how far from the midline a part of the spine may start, and the least length that can be aimed. */
const MIDLINE = 0.1;
const SHORTEST = 0.1;

/** One part of a long body. */
export interface Vertebra {
  node: number;
  /** The index of the nearest one above it in the rig, or -1. */
  parent: number;
  /** In model space at rest: the point it rotates about, and the way to that from the line of the trail. */
  pivot: Vec3;
  offset: Vec3;
  /** How far ahead of the middle of the body its pivot is, and its other end. */
  start: number;
  end: number;
}

/** The parts that carry legs, those between them, and the head and tail beyond. Parents come first. */
export function findSpine({ controlRig, middle, boneVertices, legLength, stance }: Proportions): Vertebra[] {
  const { character, rest, limbs, forward, left } = controlRig;
  const { rig } = character;
  const along = (point: Vec3): number => vec3.dot(between(middle, point), forward);
  const legParents = new Set(limbs.map(({ solver }) => solver.parentNode));
  const onLeg = new Set(limbs.flatMap(({ leg }) => [leg.chain[0], leg.ankle]));
  const bearsLegs = new Set(legParents);
  for (const node of rig.order.toReversed()) if (bearsLegs.has(node)) bearsLegs.add(rig.nodes[node].parent);
  const spine: Vertebra[] = [];
  const indexOf = new Map<number, number>();
  for (const node of rig.order) {
    const parent = indexOf.get(rig.nodes[node].parent) ?? -1;
    const pivot = rest.jointAxes(node).find(({ slides }) => !slides)?.pivot ?? rest.origin(node);
    const start = along(pivot);
    const reach = boneVertices[node].reduce(
      (most, point) => (Math.abs(along(point) - start) > Math.abs(most) ? along(point) - start : most),
      0,
    );
    const isCentral = Math.abs(vec3.dot(between(middle, pivot), left)) < MIDLINE * legLength;
    const isBeyond = start + reach > stance[1][2] || start + reach < stance[0][2];
    const isEnd = isCentral && isBeyond && !onLeg.has(node) && Math.abs(reach) > SHORTEST * legLength;
    if (!legParents.has(node) && !(parent >= 0 && (bearsLegs.has(node) || isEnd))) continue;
    const offset = vec3.scaleAndAdd(newVec3(), between(middle, pivot), forward, -start);
    const length = Math.abs(reach) > SHORTEST * legLength ? AIMED_AT * reach : -SHORTEST * legLength;
    indexOf.set(node, spine.push({ node, parent, pivot, offset, start, end: start + length }) - 1);
  }
  // A part with others hanging from it ends where the next begins; legs outrank a head.
  for (const hasLegs of [false, true]) {
    for (const { node, parent, start } of spine) {
      const isApart = parent >= 0 && Math.abs(start - spine[parent].start) > SHORTEST * legLength;
      if (isApart && bearsLegs.has(node) === hasLegs) spine[parent].end = start;
    }
  }
  return spine;
}
