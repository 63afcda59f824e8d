// Finds what a file holds around its walker: a hitbox, a floor, a plinth, things that stand apart.
import { vec3 } from 'gl-matrix';
import { isMoving } from '../clip/keys.js';
import { boxOf, middleOf, sizeOf, type Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/core.js';
import { highest, lowest } from '../math/series.js';
import { memoize } from '../rig/memo.js';
import { nodeOf, withAncestors, type Rig } from '../rig/rig.js';
import { bonesFrom } from './bone.js';
import type { BoneTree } from './bone-tree.js';
import type { Stand } from './found-leg.js';
import { isHelperName } from './names.js';
import { samplePatch } from './patches.js';

/** Leg lengths: this near the ground is on it. */
const ON_GROUND = 0.05;
/** Of the walker's size: a part within this of it belongs to it, and one this many times as wide is a landscape. */
const NEAR = 0.15;
const VAST = 3;

/** The geometry of one node. */
interface Piece {
  node: number;
  points: Vec3[];
  box: Bounds;
  /** Whether it is made of whole meshes that nothing moves, unless it moves the whole model. */
  isFixed: boolean;
}

/** In any clip at all: what is left out of the picture must never move. */
const movingNodesOf = memoize((rig: Rig): Set<number> => {
  const moving = new Set(rig.joints.map(({ node }) => node));
  for (const track of rig.clips.flatMap(({ tracks }) => tracks))
    if (!moving.has(nodeOf(rig, track)) && isMoving(track)) moving.add(nodeOf(rig, track));
  return moving;
});

function piecesOf({ rig, patches, matrices }: BoneTree): Piece[] {
  const shown = rig.order.filter((node) => patches[node].length > 0);
  const counts = rig.nodes.map((_, node) => Number(patches[node].length > 0));
  for (const node of rig.order.toReversed())
    if (rig.nodes[node].parent >= 0) counts[rig.nodes[node].parent] += counts[node];
  const moving = movingNodesOf(rig);
  const carried = new Set<number>();
  for (const node of rig.order) {
    const isMover = moving.has(node) && (counts[node] < shown.length || patches[node].length > 0);
    if (isMover || carried.has(rig.nodes[node].parent)) carried.add(node);
  }
  return shown.map((node) => {
    const points = patches[node].flatMap((patch) => samplePatch(patch, matrices));
    const isWhole = patches[node].every(({ mesh, count }) => 3 * count === mesh.positions.length);
    return { node, points, box: boxOf(points), isFixed: isWhole && !carried.has(node) };
  });
}

/** The nodes of fixed shapes that hold most of the model inside them, from its feet up. */
export function findHitboxes(tree: BoneTree): number[] {
  const pieces = piecesOf(tree);
  const isNamed = ({ node }: Piece): boolean =>
    [...withAncestors(tree.rig, [node])].slice(0, 2).some((each) => isHelperName(tree.rig.nodes[each].name));
  const isHitbox = (piece: Piece): boolean => {
    const { min, max } = piece.box;
    const slack = 0.02 * (max[1] - min[1]);
    if (max[1] - min[1] < 0.4 * sizeOf(tree.box)[1]) return false;
    const others = pieces.filter((other) => other !== piece && !isNamed(other));
    if (min[1] > lowest(others, ({ box }) => box.min[1]) + slack && !isNamed(piece)) return false;
    const points = others.flatMap((other) => other.points);
    const inside = points.filter((point) => overlap(piece.box, { min: point, max: point }, slack));
    if (isNamed(piece)) return inside.length > 0.1 * points.length;
    const isCorner = (point: Vec3): boolean =>
      point.every((at, axis) => Math.min(at - min[axis], max[axis] - at) <= slack);
    return inside.length > (piece.points.every(isCorner) ? 0.5 : 0.95) * points.length;
  };
  return pieces.filter((piece) => piece.isFixed && isHitbox(piece)).map(({ node }) => node);
}

/** The nodes of what the legs stand on or in, and of what stands on the same ground away from them. */
export function findSurroundings(tree: BoneTree, { legs, ground, legLength }: Stand): number[] {
  const inLegs = new Set(bonesFrom(legs.map(({ path }) => path[0])));
  const pieces = piecesOf(tree);
  const isLoose = ({ node, isFixed }: Piece): boolean => isFixed && !inLegs.has(tree.boneOf.get(node)!);
  const boxAround = (some: Piece[]): Bounds => boxOf(some.flatMap(({ box }) => [box.min, box.max]));
  let walker = pieces.filter((piece) => !isLoose(piece));
  const size = highest(sizeOf(boxAround(walker)));
  const centre = middleOf(boxOf(legs.map(({ tread }) => tread)));
  const slack = ON_GROUND * legLength;
  const isGrounded = ({ box }: Piece): boolean => box.min[1] < ground + slack;
  const isFloor = ({ box }: Piece): boolean => {
    const [width, , depth] = sizeOf(box);
    if (box.max[1] > ground + slack) return Math.min(width, depth) > VAST * size;
    const isSunk = box.min[1] < ground - slack / 5 && box.max[1] < ground + slack / 5;
    return isSunk || [0, 2].every((axis) => box.min[axis] < centre[axis] && centre[axis] < box.max[axis]);
  };
  // Animators key a strip of floor under the feet, to time the steps by.
  const isUnderfoot = ({ node, box }: Piece): boolean =>
    !inLegs.has(tree.boneOf.get(node)!) &&
    box.max[1] < ground + slack / 5 &&
    highest(sizeOf(box)) > 2 * legLength;
  // A skinned walker has no fixed part deep in the ground, so one that is there was left over, like Blender's default cube.
  const isLeftOver = ({ box }: Piece): boolean =>
    legs[0].chain[0].isSkinJoint && box.min[1] < ground - 3 * slack;
  const floors = pieces.filter(
    (piece) =>
      isUnderfoot(piece) || (isLoose(piece) && isGrounded(piece) && (isFloor(piece) || isLeftOver(piece))),
  );
  walker = walker.filter((piece) => !floors.includes(piece));
  let apart = pieces.filter((piece) => isLoose(piece) && !floors.includes(piece));
  for (let joined = walker; joined.length > 0; walker = walker.concat(joined)) {
    const reach = boxAround(walker);
    const isNear = ({ box }: Piece): boolean => overlap(box, reach, NEAR * vec3.length(sizeOf(reach)));
    joined = apart.filter(isNear);
    apart = apart.filter((piece) => !isNear(piece));
  }
  return [...floors, ...apart.filter(isGrounded)].map(({ node }) => node);
}

export function overlap(first: Bounds, second: Bounds, slack: number): boolean {
  return [0, 1, 2].every(
    (axis) => first.min[axis] <= second.max[axis] + slack && second.min[axis] <= first.max[axis] + slack,
  );
}
