import { isWithin, type RigNode } from '../rig/rig.js';
import type { DetectedLeg } from './anatomy.js';
import { boxOf, middleOf } from '../math/bounds.js';
import type { BoneTree } from './bone-tree.js';

/** Leg lengths above the hips within which a part over them is the torso, and not a name tag or a roof. */
const TORSO_REACH = 0.75;

/** The node to bob and pitch; -1 when the legs share none. */
export function findBody({ rig, bones }: BoneTree, legs: readonly DetectedLeg[], legLength: number): number {
  if (legs.length === 0) return -1;
  const { nodes } = rig;
  const hips = legs.map(({ chain }) => chain[0]);
  const pelvis = lowestAbove(nodes, nodes[hips[0]].parent, hips);
  if (rig.joints.length > 0 || bones.some((bone) => bone.isSkinJoint)) return pelvis;
  // Loose parts are often filed as "legs" beside "torso". Bobbing the first alone would tear them apart.
  const [x, y, z] = middleOf(boxOf(legs.map(({ hip }) => hip)));
  const torso = bones.filter(({ box: { min, max } }) => {
    const isOver = min[0] <= x && x <= max[0] && min[2] <= z && z <= max[2];
    return isOver && max[1] > y && Math.abs(min[1] - y) < TORSO_REACH * legLength;
  });
  const whole = lowestAbove(
    nodes,
    pelvis,
    torso.map(({ node }) => node),
  );
  return whole < 0 ? pelvis : whole;
}

/** The first node from `start` upwards that holds all of `held`. */
export function lowestAbove(nodes: readonly RigNode[], start: number, held: readonly number[]): number {
  let holder = start;
  for (const node of held) {
    while (holder >= 0 && !isWithin(nodes, node, holder)) holder = nodes[holder].parent;
  }
  return holder;
}
