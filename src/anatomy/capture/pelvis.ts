// Finds the body of a skeleton before anything is known of its legs.
import { highest, maxBy } from '../../math/series.js';
import { childrenOf, type Rig } from '../../rig/rig.js';

/** Joints: a branch this deep is a limb or the trunk, and no prop or control. */
const LIMB_DEPTH = 3;

/** The first node at which limbs part. Those above it only place the figure, and may stay behind as it walks. */
export function findPelvis({ nodes, order }: Rig): number {
  const children = childrenOf(nodes);
  const depths = nodes.map(() => 1);
  for (const node of order.toReversed())
    depths[node] += Math.max(
      0,
      highest(children[node], (child) => depths[child]),
    );
  const root = maxBy(order, (node) => depths[node])!;
  for (let node = root; ;) {
    const limbs = children[node].filter((child) => depths[child] >= LIMB_DEPTH);
    if (limbs.length !== 1) return limbs.length > 1 ? node : root;
    node = limbs[0];
  }
}
