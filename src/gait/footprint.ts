import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import type { LegResult } from '../ik/leg-solver.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { copyOf, lerp, newQuat, newVec3, TAU, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import { between, UP } from '../math/vector.js';

/** Radians from straight down: a sole keeps the vertices that would touch first at these tilts. */
const TILTS = [0.01, 0.08, 0.2, 0.4, 0.7, 1, 1.4];
const BEARINGS = 16;

/** `slack` is the share of its skin weight that belongs to the leg above the ankle. */
type SoleVertex = Vec3 & { slack: number };

/** A corner of the sole's side outline that the foot can pivot on. */
export interface Rocker {
  /** In model space at rest, in line with the tread. */
  point: Vec3;
  /** How far ahead of the tread it meets the ground, once the foot has rolled onto it without slipping. */
  lead: number;
  /** Radians of toe-down roll at which the next corner takes over. */
  until: number;
}

/** The sole, reduced to the few points that can be its lowest. */
export class Footprint {
  readonly points: SoleVertex[];
  /** Whether the shin pulls on it. */
  readonly isSoft: boolean;
  /** Heel first. */
  private readonly rockers: Rocker[];

  /** `toes` is the level direction in which the foot rolls, at rest. */
  constructor(vertices: SoleVertex[], tread: Vec3, toes: Vec3) {
    const extremes = new Set<SoleVertex>();
    for (const tilt of TILTS) {
      for (let bearing = 0; bearing < TAU - 1e-6; bearing += TAU / BEARINGS) {
        const sine = Math.sin(tilt);
        extremes.add(
          farthest(vertices, [sine * Math.cos(bearing), -Math.cos(tilt), sine * Math.sin(bearing)]),
        );
      }
    }
    this.points = [...extremes];
    this.isSoft = this.points.some(({ slack }) => slack > 0.01);
    this.rockers = rockersOf(vertices, tread, toes);
  }

  rockerAt(roll: number): Rocker {
    let index = 0;
    while (roll > this.rockers[index].until) index++;
    return this.rockers[index];
  }

  /** The height of the sole's lowest point. */
  lowest({ foot, shin }: LegResult): number {
    upAtRest(foot, footUp);
    if (this.isSoft) upAtRest(shin, shinUp);
    let lowest = Infinity;
    for (const point of this.points) {
      let height = vec3.dot(point, footUp) + foot.translation[1];
      if (this.isSoft) height = lerp(height, vec3.dot(point, shinUp) + shin.translation[1], point.slack);
      lowest = Math.min(lowest, height);
    }
    return lowest;
  }
}

/** The direction in the rest pose that `motion` turns upright. */
function upAtRest(motion: RigidTransform, out: Vec3): void {
  vec3.transformQuat(out, UP, quat.conjugate(undo, motion.rotation));
}

const footUp = newVec3();
const shinUp = newVec3();
const undo = newQuat();

/** The sole's vertices in model space; the tread alone if it has none. */
export function soleVertices({ sole, tread, ankle }: Leg, pose: Pose): SoleVertex[] {
  const isAbove = sole.bindings.map(({ node }) => ankle >= 0 && !isWithin(pose.skeleton.nodes, node, ankle));
  const vertices = placeVertices(sole, bindingMatrices(sole.bindings, pose)).map((point, vertex) => {
    let slack = 0;
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      if (isAbove[sole.binding.bindings[slot]]) slack += sole.binding.weights[slot];
    }
    return Object.assign(point, { slack });
  });
  return vertices.length > 0 ? vertices : [Object.assign(copyOf(tread), { slack: 0 })];
}

export function farthest(points: SoleVertex[], direction: Vec3): SoleVertex {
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
    const point = vec3.scaleAndAdd(newVec3(), tread, toes, corner[0]);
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
