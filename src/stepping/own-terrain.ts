import { mat4, vec3 } from 'gl-matrix';
import type { Anatomy } from '../anatomy/anatomy.js';
import { between, cross, vector } from '../ik/motion.js';
import { WalkerError } from '../rig/errors.js';
import { clamp, TAU, type Vec3 } from '../rig/math.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import { buildOf, sizeOf, type Build, type Extent } from './build.js';
import { Bvh, Hit } from './bvh.js';
import { findFence } from './fence.js';
import { scaleOf } from './scale.js';
import { stadium } from './surface.js';
import type { Terrain } from './terrain.js';

/** The cosine of the steepest slope to start on, about 45°. */
const LEVEL = 0.7;
/** Places tried for a start, on a spiral out from the middle, and levels looked through at each. */
const STARTS_TRIED = 200;
const MOST_LEVELS = 64;
/** The longest straight of a course, in bends; and the shares of the room that are tried for it. */
const LONGEST_STRAIGHT = 12;
const SHRINKINGS = [1, 0.7, 0.5, 0.3, 0.15];
/** A mesh is open when its areas fail to cancel by this share of the ground that it spans. */
const OPEN = 0.01;

type Mesh = Pick<Terrain, 'positions' | 'indices'>;

/** The meshes of `scene` as they lie at rest, with a course found on them. Throws `no-legs` or `invalid-file`. */
export function terrainFromRig(scene: Rig, rig: Rig, anatomy: Anatomy): Terrain {
  const build = buildOf(rig, anatomy);
  const mesh = mergeMeshes(scene);
  if (mesh.indices.length === 0)
    throw new WalkerError('invalid-file', 'The terrain has no triangles to walk on.');
  const bounds = boundsOf(mesh);
  const size = Math.max(sizeOf(bounds, 0), sizeOf(bounds, 2));
  if (size < build.legLength) {
    const [across, leg] = [size, build.legLength].map((length) => Number(length.toPrecision(3)));
    throw new WalkerError(
      'invalid-file',
      `The terrain is ${across} units across, less than the walker's leg of ${leg}; give both the same units.`,
    );
  }
  const bvh = new Bvh(mesh);
  const start = findStart(bvh, bounds, sizeOf(build.body, 1));
  if (!start) throw new WalkerError('invalid-file', 'The terrain has no level ground to start on.');
  const course = findCourse(bvh, start.point, build);
  const fence = isOpen(mesh, bounds) ? findFence(bvh, bounds, start.point, scaleOf(build).margin) : undefined;
  // Queries take either side, but the side that is walked on is the one that must be lit.
  if (start.isBehind)
    for (let at = 0; at < mesh.indices.length; at += 3) mesh.indices.subarray(at, at + 3).reverse();
  return { ...mesh, normals: normalsOf(mesh), course, fence };
}

/** Leaves out triangles with no area or with a corner that is not a number. */
function mergeMeshes(scene: Rig): Mesh {
  const matrices = bindingMatrices(scene.bindings, new Pose(scene));
  const positions = new Float32Array(scene.meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(scene.meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  const point = vector();
  let [first, count] = [0, 0];
  for (const mesh of scene.meshes) {
    const vertices = mesh.positions.length / 3;
    for (let vertex = 0; vertex < vertices; vertex++) {
      positions.set(placeVertex(mesh, vertex, matrices, point), (first + vertex) * 3);
    }
    const isMirrored = typeof mesh.binding === 'number' && mat4.determinant(matrices[mesh.binding]) < 0;
    for (let at = 0; at + 2 < mesh.indices.length; at += 3) {
      for (let corner = 0; corner < 3; corner++) {
        indices[count + corner] = first + mesh.indices[at + (isMirrored ? 2 - corner : corner)];
      }
      const area = vec3.squaredLength(areaOf({ positions, indices }, count));
      if (area > 0 && area < Infinity) count += 3;
    }
    first += vertices;
  }
  return { positions, indices: indices.slice(0, count) };
}

const corners = [vector(), vector(), vector()];

/** Along the triangle's normal, and twice as long as its area. The next call overwrites it. */
function areaOf({ positions, indices }: Mesh, at: number): Vec3 {
  for (let lane = 0; lane < 9; lane++) {
    const corner = Math.floor(lane / 3);
    corners[corner][lane % 3] = positions[indices[at + corner] * 3 + (lane % 3)];
  }
  const [origin, first, second] = corners;
  return cross(between(origin, first, first), between(origin, second, second), origin);
}

/** Seen from above, a closed solid has as much area facing down as up. */
function isOpen(mesh: Mesh, bounds: Extent): boolean {
  let upward = 0;
  for (let at = 0; at < mesh.indices.length; at += 3) upward += areaOf(mesh, at)[1] / 2;
  return Math.abs(upward) > OPEN * sizeOf(bounds, 0) * sizeOf(bounds, 2);
}

/** Smooth where the file shares a vertex, and split where it does not. */
function normalsOf(mesh: Mesh): Float32Array {
  const normals = new Float32Array(mesh.positions.length);
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const area = areaOf(mesh, at);
    for (let lane = 0; lane < 9; lane++)
      normals[mesh.indices[at + Math.floor(lane / 3)] * 3 + (lane % 3)] += area[lane % 3];
  }
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
  }
  return normals;
}

function boundsOf({ positions, indices }: Mesh): Extent {
  const [least, greatest] = [Infinity, -Infinity].map((value): Vec3 => [value, value, value]);
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(least[axis], positions[vertex * 3 + axis]);
      greatest[axis] = Math.max(greatest[axis], positions[vertex * 3 + axis]);
    }
  }
  return [least, greatest];
}

/** The origin if it is well inside the terrain, else the middle, else the nearest place to that which will do. */
function findStart(bvh: Bvh, bounds: Extent, headroom: number): Hit | undefined {
  const [width, depth] = [sizeOf(bounds, 0), sizeOf(bounds, 2)];
  const [x, , z] = vec3.lerp(vector(), bounds[0], bounds[1], 0.5);
  const isOriginInside = Math.abs(x) < 0.4 * width && Math.abs(z) < 0.4 * depth;
  let start = isOriginInside ? lowestFloor(bvh, bounds, 0, 0, headroom) : undefined;
  for (let tried = 0; !start && tried < STARTS_TRIED; tried++) {
    const [out, bearing] = [0.5 * Math.sqrt(tried / STARTS_TRIED), tried * 0.382 * TAU];
    start = lowestFloor(
      bvh,
      bounds,
      x + out * width * Math.cos(bearing),
      z + out * depth * Math.sin(bearing),
      headroom,
    );
  }
  return start;
}

/** The lowest level that faces up, has room above it and is not inside a solid; failing that, the top one. */
function lowestFloor(
  bvh: Bvh,
  [least, greatest]: Extent,
  x: number,
  z: number,
  headroom: number,
): Hit | undefined {
  const levels: Hit[] = [];
  for (let top = greatest[1] + headroom; levels.length < MOST_LEVELS;) {
    const hit = new Hit();
    if (!bvh.raycast([x, top, z], [x, least[1] - 2 * headroom, z], hit)) break;
    levels.push(hit);
    top = hit.point[1] - 1e-4 * headroom;
  }
  const floor = levels.findLast(({ normal, isBehind, point }, index) => {
    const above = levels[index - 1];
    return (
      normal[1] > LEVEL && !isBehind && (!above || (above.isBehind && above.point[1] - point[1] > headroom))
    );
  });
  return floor ?? (levels[0]?.normal[1] > LEVEL ? levels[0] : undefined);
}

/** The largest running track through `start` that stays on ground which can be walked without climbing. */
function findCourse(bvh: Bvh, start: Vec3, build: Build): Vec3[] {
  const { bend, margin } = scaleOf(build);
  const spacing = build.legLength / 2;
  const hit = new Hit();

  /** Drops each point of a level path onto the ground, and stops at a wall or a drop. */
  function drape(path: Vec3[]): Vec3[] {
    const draped = [start];
    for (const [x, , z] of path.slice(1)) {
      const last = draped[draped.length - 1];
      const above: Vec3 = [x, last[1] + 1.5 * spacing, z];
      if (bvh.raycast([last[0], above[1], last[2]], above, hit)) break;
      if (!bvh.raycast(above, [x, last[1] - 1.5 * spacing, z], hit)) break;
      draped.push(vector(hit.point));
    }
    return draped;
  }
  const placed = ([aside, , ahead]: Vec3, quarter: number, side = 1): Vec3 => {
    const turned = vec3.rotateY(vector(), [side * aside, 0, ahead], [0, 0, 0], (quarter * TAU) / 4);
    return vec3.add(turned, turned, start) as Vec3;
  };
  const rooms = [0, 1, 2, 3].map((quarter) => {
    const length = Math.ceil((LONGEST_STRAIGHT * bend) / spacing);
    const line = Array.from({ length }, (_, index) => placed([0, 0, index * spacing], quarter));
    return Math.max(0, (drape(line).length - 1) * spacing - margin);
  });
  const quarter = rooms[1] + rooms[3] > 1.2 * (rooms[0] + rooms[2]) ? 1 : 0;
  const [ahead, left, behind, right] = rooms.map((_, index) => rooms[(index + quarter) % 4]);
  const trackOf = (share: number, side: number): Vec3[] => {
    const radius = clamp((share * (side > 0 ? left : right)) / 2, bend / 4, 2 * bend);
    const [out, back] = [ahead, behind].map((room) => Math.max(0, share * room - radius));
    return stadium(out, back, radius, Math.min(spacing, radius / 2)).map((point) =>
      placed(point, quarter, side),
    );
  };
  const roomier = left >= right ? 1 : -1;
  for (const share of SHRINKINGS) {
    for (const side of [roomier, -roomier]) {
      const track = trackOf(share, side);
      const draped = drape(track);
      if (draped.length === track.length) return draped;
    }
  }
  // There is no room for a loop, so the walker climbs over whatever is in the way of a small one.
  return trackOf(0, roomier).map((point) => {
    hit.distance = Infinity;
    bvh.closest(point, hit);
    return vector(hit.point);
  });
}
