// Scores a contact as a joint, and places its pivot.
import type { Vec3 } from '../../math/core.js';
import { middleOf } from '../../math/bounds.js';
import { sizeOf } from '../../math/cell-box.js';
import type { VoxelContact } from './contact.js';
import { areTwins, type Solid } from './solid.js';

/** Each cue gives 0 to 1 and is listed with its weight. Only the differences between a child's choices count. */
const CUES: [weight: number, cue: (contact: VoxelContact, trunk: Solid) => number | boolean][] = [
  [1, coverage],
  // Between choices that are otherwise equal, the wider.
  [0.3, ({ area }) => area / (area + 20)],
  [1.5, hangsBelow],
  // A boot belongs to the leg under the trunk, and not to the hand that rests on it.
  [0.5, (contact, trunk) => hangsBelow(contact, trunk) && liesOver(trunk, contact.parent)],
  [-1.5, ({ axis, sign }) => axis === 1 && sign > 0],
  [0.75, meetsEnd],
  [0.75, meetsTop],
  [1.5, (contact, trunk) => sharedGroups(contact.child, contact.parent) > sharedGroups(contact.child, trunk)],
  [-1.5, ({ gap, area }) => gap > 0 || area === 0],
  [-4, ({ gap, parent, child }) => Math.abs(gap) / Math.max(...parent.size, ...child.size)],
  [-3, (contact) => contact.axis !== 1 && !meetsEnd(contact) && areTwins(contact.parent, contact.child)],
  [-2, leadsInward],
  [-1, ({ parent, child }) => child.volume > 2 * parent.volume],
];

/** How much a contact looks like the joint that holds the child, as against two parts that brush. */
export function scoreOf(contact: VoxelContact, trunk: Solid): number {
  return CUES.reduce((sum, [weight, cue]) => sum + weight * Number(cue(contact, trunk)), 0);
}

/** The fraction of the slimmer part's cross-section that meets the other. */
function coverage({ parent, child, area }: VoxelContact): number {
  return Math.min(1, area / Math.min(...[...parent.views, ...child.views].map((view) => view.area)));
}

/** Limbs hang from what is over them, except from a big head that overhangs the shoulders. */
function hangsBelow({ parent, axis, sign }: VoxelContact, trunk: Solid): boolean {
  const isHead = parent.box.min[1] > trunk.middle[1] && liesOver(parent, trunk);
  return axis === 1 && sign < 0 && !isHead;
}

/** Whether, seen from above, the first covers the middle of the second. */
function liesOver({ box: { min, max } }: Solid, { middle: [x, , z] }: Solid): boolean {
  return min[0] < x && x < max[0] && min[2] < z && z < max[2];
}

function meetsEnd({ child: { size }, axis }: VoxelContact): boolean {
  return axis !== 1 && size.every((side, other) => other === axis || side < size[axis]);
}

/** An arm is held at the shoulder, whatever its hand rests against. */
function meetsTop({ child, box }: VoxelContact): boolean {
  return box.max[1] >= child.box.max[1] - 0.25 * child.size[1];
}

/** Limbs branch out from the trunk; a chest does not hang from an arm. */
function leadsInward(contact: VoxelContact, trunk: Solid): boolean {
  const away = ({ middle }: Solid): number =>
    Math.hypot(middle[0] - trunk.middle[0], middle[2] - trunk.middle[2]);
  return away(contact.child) < 0.6 * away(contact.parent) - 1 && !hangsBelow(contact, trunk);
}

function sharedGroups({ part }: Solid, other: Solid): number {
  return part.groups.filter((group, depth) => other.part.groups[depth] === group).length;
}

/** The point that the child rotates about, in model space. */
export function pivotOf({ parent, child, axis, sign, gap, box, depth }: VoxelContact): Vec3 {
  const pivot = middleOf(box);
  if (axis === 1) {
    // A foot that floats below the body swings from the body, on a leg that is not drawn.
    if (gap > 0 && sign < 0) pivot[1] = box.max[1];
    return pivot;
  }
  // A limb that lies along its parent rotates at one end of the seam: the top, unless it is raised.
  const size = sizeOf(box);
  const width = size[2 - axis];
  const isRaised = child.box.min[1] >= box.min[1] && child.box.max[1] > parent.box.max[1] + size[1];
  pivot[1] += ((isRaised ? -1 : 1) * Math.max(0, size[1] - width)) / 2;
  // An upright limb rotates about its own axis. One that sticks out of a flank pivots just far enough
  // along itself to be lowered beside that flank.
  const isUpright = child.size[1] > depth && depth <= 2 * width;
  const leavesFlank = parent.size[1] > 3 * size[1];
  if (isUpright) pivot[axis] += (sign * (gap + depth)) / 2;
  else if (leavesFlank) pivot[axis] += (sign * (gap + Math.min(depth, size[1]))) / 2;
  return pivot;
}
