import { vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import { between, UP, vector, type Motion } from '../ik/motion.js';
import { TAU, type Quat, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';

/** Radians from straight down: a sole keeps the vertices that would touch first at these tilts. */
const TILTS = [0.01, 0.08, 0.2, 0.4, 0.7, 1, 1.4];
const BEARINGS = 16;

/** A corner of the sole's side outline that the foot can pivot on. */
export interface Rocker {
  /** In model space at rest, in line with the tread. */
  point: Vec3;
  /** How far ahead of the tread it meets the ground, once the foot has rolled onto it without slipping. */
  lead: number;
  /** Radians of toe-down roll at which the next corner takes over. */
  until: number;
}

/** The sole as a rigid shape, reduced to the few points that can be its lowest. */
export class Footprint {
  readonly points: Vec3[];
  /** Heel first. */
  private readonly rockers: Rocker[];

  /** `toes` is the level direction in which the foot rolls, at rest. */
  constructor(vertices: Vec3[], tread: Vec3, toes: Vec3) {
    const extremes = new Set<Vec3>();
    for (const tilt of TILTS) {
      for (let bearing = 0; bearing < TAU - 1e-6; bearing += TAU / BEARINGS) {
        const sine = Math.sin(tilt);
        extremes.add(
          farthest(vertices, [sine * Math.cos(bearing), -Math.cos(tilt), sine * Math.sin(bearing)]),
        );
      }
    }
    this.points = [...extremes];
    this.rockers = rockersOf(vertices, tread, toes);
  }

  rockerAt(roll: number): Rocker {
    let index = 0;
    while (roll > this.rockers[index].until) index++;
    return this.rockers[index];
  }

  /** The height of the sole's lowest point after `motion`. */
  lowest({ rotation, shift }: Motion): number {
    vec3.set(up, 0, 1, 0);
    undo[0] = -rotation[0];
    undo[1] = -rotation[1];
    undo[2] = -rotation[2];
    undo[3] = rotation[3];
    vec3.transformQuat(up, up, undo);
    let lowest = Infinity;
    for (const point of this.points) lowest = Math.min(lowest, vec3.dot(point, up));
    return lowest + shift[1];
  }
}

const up = vector();
const undo: Quat = [-0, 0, 0, 1];

/** The sole's vertices in model space; the tread alone if it has none. */
export function soleVertices({ sole, tread }: Leg, pose: Pose): Vec3[] {
  const matrices = bindingMatrices(sole.bindings, pose);
  const count = sole.positions.length / 3;
  if (count === 0) return [vector(tread)];
  return Array.from({ length: count }, (_, vertex) => placeVertex(sole, vertex, matrices, vector()));
}

export function farthest(points: Vec3[], direction: Vec3): Vec3 {
  return points.reduce((best, point) =>
    vec3.dot(point, direction) > vec3.dot(best, direction) ? point : best,
  );
}

/** The lower convex hull of the sole seen from the side. */
function rockersOf(vertices: Vec3[], tread: Vec3, toes: Vec3): Rocker[] {
  type Corner = [ahead: number, height: number];
  const slope = (from: Corner, to: Corner): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
  const hull: Corner[] = [];
  const side = vertices.map((vertex): Corner => [
    vec3.dot(between(tread, vertex), toes),
    vertex[1] - tread[1],
  ]);
  for (const corner of side.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (hull.at(-1)?.[0] === corner[0]) continue;
    while (hull.length > 1 && slope(hull.at(-2)!, hull.at(-1)!) >= slope(hull.at(-1)!, corner)) hull.pop();
    hull.push(corner);
  }
  let rolled = 0;
  const rockers = hull.map((corner, index): Rocker => {
    const next = hull[index + 1];
    const point = vec3.scaleAndAdd(vector(), tread, toes, corner[0]) as Vec3;
    vec3.scaleAndAdd(point, point, UP, corner[1]);
    const rocker = { point, lead: rolled, until: next ? slope(corner, next) : Infinity };
    if (next) rolled += Math.hypot(next[0] - corner[0], next[1] - corner[1]);
    return rocker;
  });
  const standing = rockers.findIndex((rocker) => rocker.until >= 0);
  const offset = hull[standing][0] - rockers[standing].lead;
  for (const rocker of rockers) rocker.lead += offset;
  return rockers;
}
