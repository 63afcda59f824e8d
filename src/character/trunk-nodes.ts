import { withAncestors } from '../rig/rig.js';
import type { Character } from './character.js';

/** The hips, and whatever is filed beside them but must move with them, such as a loose head. The root stays on the ground. */
export function trunkOf(character: Character): number[] {
  const { rig, body, legs, nodePoints } = character;
  const shown = rig.order.filter((node) => nodePoints[node].length > 0);
  const above = withAncestors(rig, [rig.nodes[body]?.parent ?? -1]);
  const top = [...above].findLast((node) => shown.includes(node)) ?? body;
  const fixed = withAncestors(rig, [rig.nodes[top]?.parent ?? -1]);
  const parts = withAncestors(rig, [...shown, ...legs.map(({ chain }) => chain[0])]);
  return [...parts].filter((node) => {
    const { parent } = rig.nodes[node];
    return !fixed.has(node) && (parent < 0 || fixed.has(parent));
  });
}

/** The first node of each leg, and each ankle, since that may hang elsewhere. */
export function legRootsOf({ legs }: Character): number[] {
  return legs.flatMap(({ chain, ankle }) => (ankle < 0 ? [chain[0]] : [chain[0], ankle]));
}
