// Chooses each voxel part's parent, and checks that the result stands on legs.
import { vec3 } from 'gl-matrix';
import { maximumArborescence, type Link } from './arborescence.js';
import { findContact, gapsBetween, type VoxelContact } from './contact.js';
import { scoreOf } from './joint.js';
import { areTwins, type Solid } from './solid.js';

/** The joint that holds each part. The trunk has none, nor has scenery. */
export type VoxSkeleton = Map<Solid, VoxelContact>;

/** A part's parent is among this many of its nearest neighbours. */
const NEIGHBOURS = 12;
/** A trunk has at least this fraction of the voxels of the largest part, which may be a head. */
const TRUNK_FRACTION = 0.25;
/** A limb that ends within this fraction of its height from the floor may be a leg caught in mid-step. */
const NEAR_FLOOR = 0.25;
/** Voxels. A part that floats by no more than this was meant as a joint. */
const JOINT_GAP = 2;
/** Of all that reaches below the hips, this fraction is in pairs; the rest may be a tail, a cape or a staff. */
const PAIRED_FRACTION = 0.5;
/** How lopsided a pair may stand, in widths of the part that it carries. */
const OFF_CENTRE = 0.5;
/** A lower score than any real link has. */
const UNATTACHED = -100;

/** Joins the parts into one figure. Undefined unless that figure stands on a pair of limbs. */
export function findSkeleton(solids: readonly Solid[]): VoxSkeleton | undefined {
  const contacts = solids.flatMap((child) =>
    neighboursOf(child, solids).map((parent) => findContact(parent, child)),
  );
  const trunk = likeliestTrunk(solids);
  const draft = buildTree(trunk, solids, contacts);
  const hips = findHips(trunk, draft);
  // A gait moves the part that carries the legs, so all the rest must ride on that one.
  return hips && (hips === trunk ? draft : buildTree(hips, solids, contacts));
}

function neighboursOf(child: Solid, solids: readonly Solid[]): Solid[] {
  return solids
    .map((solid) => ({ solid, gap: Math.max(...gapsBetween(solid.box, child.box)) }))
    .filter(({ solid, gap }) => solid !== child && gap <= Math.max(...solid.size, ...child.size))
    .sort((first, second) => first.gap - second.gap || second.solid.volume - first.solid.volume)
    .slice(0, NEIGHBOURS)
    .map(({ solid }) => solid);
}

/** The most central of the large parts that are off the floor. */
function likeliestTrunk(solids: readonly Solid[]): Solid {
  const floor = lowestOf(solids);
  const raised = solids.filter(({ box }) => box.min[1] > floor);
  const largest = Math.max(...raised.map(({ volume }) => volume));
  const weightedDistance = ({ middle }: Solid): number =>
    solids.reduce((sum, other) => sum + vec3.distance(middle, other.middle) * Math.cbrt(other.volume), 0);
  const large = raised.filter(({ volume }) => volume >= TRUNK_FRACTION * largest);
  return large.reduce(
    (best, solid) => (weightedDistance(solid) < weightedDistance(best) ? solid : best),
    large[0] ?? solids[0],
  );
}

function buildTree(trunk: Solid, solids: readonly Solid[], contacts: readonly VoxelContact[]): VoxSkeleton {
  const links: (Link<Solid> & { contact?: VoxelContact })[] = [
    ...contacts.map((contact) => ({ ...contact, contact, score: scoreOf(contact, trunk) })),
    ...solids.map((child) => ({ parent: trunk, child, score: UNATTACHED })),
  ];
  const skeleton: VoxSkeleton = new Map();
  const floor = lowestOf(solids);
  for (const { child, contact } of maximumArborescence(links.filter((link) => link.child !== trunk))) {
    if (contact && !standsApart(contact, solids, floor)) skeleton.set(child, contact);
  }
  return skeleton;
}

/** A rock or a tree beside the figure, as against one of its floating feet. */
function standsApart({ parent, child, gap }: VoxelContact, solids: readonly Solid[], floor: number): boolean {
  if (gap <= 0 || child.box.min[1] > floor) return false;
  const towers = gap > JOINT_GAP && child.box.max[1] > parent.box.min[1];
  return towers || !solids.some((other) => areTwins(child, other));
}

/** Going down from the trunk, the first part from which several limbs reach the floor, if they are pairs. */
function findHips(trunk: Solid, skeleton: VoxSkeleton): Solid | undefined {
  const childrenOf = (solid: Solid): Solid[] =>
    [...skeleton.keys()].filter((child) => skeleton.get(child)!.parent === solid);
  const limbOf = (top: Solid): Solid[] => {
    const limb = [top];
    for (const solid of limb) limb.push(...childrenOf(solid));
    return limb;
  };
  const floor = lowestOf(limbOf(trunk));
  for (let pelvis = trunk; ;) {
    const underside = pelvis.box.min[1];
    const supports = childrenOf(pelvis).filter((child) => {
      const low = lowestOf(limbOf(child));
      return low < underside && low - floor <= NEAR_FLOOR * (skeleton.get(child)!.box.max[1] - floor);
    });
    if (supports.length !== 1) {
      const lowParts = limbOf(trunk).filter(({ box }) => box.min[1] < underside);
      const isWalker =
        supports.length > 1 && !isTabletop(pelvis, limbOf(trunk)) && !isBlockWall(lowParts, pelvis, floor);
      return isWalker && standInPairs(lowParts, pelvis) ? pelvis : undefined;
    }
    [pelvis] = supports;
  }
}

/** A slab with nothing on it. */
function isTabletop({ size: [width, height, depth], box }: Solid, parts: readonly Solid[]): boolean {
  return (
    height < 0.2 * Math.min(width, depth) && parts.every((part) => part.box.max[1] <= box.max[1] + height)
  );
}

/** Walls and landscapes are laid in blocks of one size. Only a biped can have hips as slight as its feet. */
function isBlockWall(parts: readonly Solid[], pelvis: Solid, floor: number): boolean {
  const isBlock = ({ box, size }: Solid): boolean =>
    box.min[1] === floor && size[0] === pelvis.size[0] && size[2] === pelvis.size[2];
  return parts.filter(isBlock).length > 2;
}

/** Whether most of the parts have a twin on the other side of the pelvis, give or take a stride. */
function standInPairs(parts: readonly Solid[], pelvis: Solid): boolean {
  const areOpposite = (first: Solid, second: Solid, across: number): boolean => {
    const [near, far] = [first, second].map(({ middle }) => middle[across] - pelvis.middle[across]);
    const stagger = Math.abs(first.middle[2 - across] - second.middle[2 - across]);
    const isMirrored = near * far < 0 && Math.abs(near + far) <= OFF_CENTRE * pelvis.size[across];
    return isMirrored && stagger <= 2 * (pelvis.middle[1] - first.box.min[1]) && areTwins(first, second);
  };
  return [0, 2].some((across) => {
    const paired = parts.filter((first) => parts.some((second) => areOpposite(first, second, across)));
    return paired.length >= PAIRED_FRACTION * parts.length;
  });
}

export function lowestOf(solids: readonly Solid[]): number {
  return Math.min(...solids.map(({ box }) => box.min[1]));
}
