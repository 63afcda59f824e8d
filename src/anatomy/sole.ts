// Picks the vertices of a foot that can touch the ground.
import { vec3 } from 'gl-matrix';
import { inverseOf } from '../math/affine.js';
import { newVec3, TAU, toRadians, type Vec3 } from '../math/core.js';
import type { Binding, RigMesh } from '../rig/rig.js';
import { placeVertex } from '../rig/skinning.js';
import type { DetectedLeg, Sole } from './anatomy.js';
import { bonesFrom, type Bone } from './bone.js';
import type { Segments } from './segments.js';
import { boxOf, middleOf } from '../math/bounds.js';
import { lowest, minBy } from '../math/series.js';
import type { BoneTree } from './bone-tree.js';

/** Fractions of the leg length above the foot's lowest point: what can touch, and what does at rest. */
const SOLE_HEIGHT = 0.15;
const TREAD_HEIGHT = 0.03;
/** How far a heel reaches behind the ankle, as a fraction of the way to the ball of the foot. */
const HEEL = 0.3;
/** Measuring a clip places each of them hundreds of times. */
const MOST_VERTICES = 64;

/** Which way is down for a foot rolled by these degrees to each of eight sides, slight rolls first. */
const DOWNS = [5, 45, 20, 75, 110].flatMap((roll) =>
  [0, 4, 2, 6, 1, 5, 3, 7].map((eighth): Vec3 => {
    const outward = Math.sin(toRadians(roll));
    const bearing = (TAU * eighth) / 8;
    return [outward * Math.cos(bearing), -Math.cos(toRadians(roll)), outward * Math.sin(bearing)];
  }),
);

interface Vertex {
  mesh: RigMesh;
  index: number;
  bone: Bone;
  /** In model space. */
  point: Vec3;
}

type Footing = Pick<DetectedLeg, 'sole' | 'tread'>;

export function findSole(tree: BoneTree, { chain }: Segments, legLength: number): Footing {
  const bones = bonesFrom([chain[0]]);
  const roughly = lowest(bones, (bone) => bone.box.min[1]);
  const near = bones.filter((bone) => bone.box.min[1] <= roughly + 1.5 * SOLE_HEIGHT * legLength);
  const placed = near.flatMap((bone) => verticesBelow(tree, bone, roughly + SOLE_HEIGHT * legLength));
  const bottom = lowest(placed, ({ point }) => point[1]);
  const within = (fraction: number): Vertex[] =>
    placed.filter(({ point }) => point[1] <= bottom + fraction * legLength);
  const tread = middleOf(boxOf(within(TREAD_HEIGHT).map(({ point }) => point)));
  tread[1] = bottom;
  return { tread, sole: packSole(tree, thin(within(SOLE_HEIGHT), legLength)) };
}

/** With no meshes, the sole is the ground under the last part, or in a skeleton under each foot joint and the heel. */
export function estimateSole({ rig, pose }: BoneTree, { path, ankle }: Segments, low: number): Footing {
  const bones = path.slice(ankle && rig.joints.length === 0 ? path.indexOf(ankle) : -1);
  const points = bones.map(({ pivot }) => newVec3(pivot[0], low, pivot[2]));
  const tread = middleOf(boxOf(points));
  if (bones.length > 1) {
    points.push(vec3.lerp(newVec3(), points[0], points[1], -HEEL));
    bones.push(bones[0]);
  }
  const sole = {
    positions: Float32Array.from(points.flat()),
    binding: {
      bindings: Uint16Array.from(bones.flatMap((_, index) => [index, 0, 0, 0])),
      weights: Float32Array.from(bones.flatMap(() => [1, 0, 0, 0])),
    },
    bindings: bones.map(({ node }) => ({ node, inverseBind: inverseOf(pose.world[node]) })),
  };
  return { sole, tread };
}

function verticesBelow({ matrices }: BoneTree, bone: Bone, height: number): Vertex[] {
  const found: Vertex[] = [];
  const point = newVec3();
  for (const { mesh, count, vertices } of bone.patches) {
    for (let place = 0; place < count; place++) {
      const index = vertices?.[place] ?? place;
      placeVertex(mesh, index, matrices, point);
      if (point[1] <= height) found.push({ mesh, index, bone, point: [...point] });
    }
  }
  return found;
}

/** Keeps what can be lowest as the foot rolls: the extremes of the whole, then of each bone in it. */
function thin(vertices: readonly Vertex[], legLength: number): Vertex[] {
  const cell = 1e-4 * legLength;
  const keyOf = ({ bone, point }: Vertex): string =>
    [bone.node, ...point.map((value) => Math.round(value / cell))].join();
  const unique = (list: readonly Vertex[]): Vertex[] => [
    ...new Map(list.map((vertex) => [keyOf(vertex), vertex])).values(),
  ];
  // Flat shading stores a corner about six times over; a longer list cannot shrink to fit.
  const few = vertices.length <= 8 * MOST_VERTICES ? unique(vertices) : vertices;
  if (few.length <= MOST_VERTICES) return [...few];
  const bones = new Set(few.map(({ bone }) => bone));
  const parts = bones.size > 1 ? [...bones].map((part) => few.filter(({ bone }) => bone === part)) : [];
  const extreme = (group: readonly Vertex[], down: Vec3): Vertex =>
    minBy(group, ({ point }) => -vec3.dot(point, down));
  return unique([
    ...[newVec3(0, -1, 0), ...DOWNS].map((down) => extreme(few, down)),
    ...DOWNS.flatMap((down) => parts.map((part) => extreme(part, down))),
  ]).slice(0, MOST_VERTICES);
}

function packSole({ rig }: BoneTree, vertices: readonly Vertex[]): Sole {
  const positions = new Float32Array(vertices.length * 3);
  const slots = new Uint16Array(vertices.length * 4);
  const weights = new Float32Array(vertices.length * 4);
  const bindings: Binding[] = [];
  vertices.forEach(({ mesh: { binding, positions: stored }, index }, place) => {
    positions.set(stored.subarray(index * 3, index * 3 + 3), place * 3);
    const isRigid = typeof binding === 'number';
    for (let slot = 0; slot < (isRigid ? 1 : 4); slot++) {
      const weight = isRigid ? 1 : binding.weights[index * 4 + slot];
      if (weight === 0) continue;
      const used = rig.bindings[isRigid ? binding : binding.bindings[index * 4 + slot]];
      if (!bindings.includes(used)) bindings.push(used);
      slots[place * 4 + slot] = bindings.indexOf(used);
      weights[place * 4 + slot] = weight;
    }
  });
  return { positions, binding: { bindings: slots, weights }, bindings };
}
