// The shape of a sole, as gaits and reactive feet place it on the ground.
import { quat, vec3 } from 'gl-matrix';
import type { SolePoint } from '../anatomy/anatomy.js';
import { transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { lerp, newQuat, newVec3, TAU, type Vec3 } from '../math/core.js';
import { lowest } from '../math/series.js';
import { between, UP } from '../math/vector.js';

/** Radians from straight down: a sole keeps the vertices that would touch first at these tilts. */
const TILTS = [0.01, 0.08, 0.2, 0.4, 0.7, 1, 1.4];
const BEARINGS = 16;

/** A corner of the sole's side outline that the foot can pivot on. */
export interface Rocker {
  /** In model space at rest, in line with the sole's centre. */
  point: Vec3;
  /** How far ahead of the sole's centre it meets the ground, once the foot has rolled onto it without slipping. */
  lead: number;
  /** Radians of toe-down roll at which the next corner takes over. */
  until: number;
}

/** The sole, reduced to the few points that can be its lowest. */
export class Footprint {
  readonly points: SolePoint[];
  /** In model space at rest, at the height of the lowest point. */
  readonly centre: Vec3;
  /** Whether any of it is skinned to the shin. */
  readonly isSoft: boolean;
  /** Heel first. */
  private readonly rockers: Rocker[];

  /** `toes` is the level direction in which the foot rolls, at rest. */
  constructor(vertices: SolePoint[], centre: Vec3, toes: Vec3) {
    const extremes = new Set<SolePoint>();
    // The toe and the shin turn apart from the foot, and then what they leave behind has corners of its own.
    const parts = [
      vertices,
      vertices.filter(({ toeWeight }) => toeWeight < 0.75),
      vertices.filter(({ shinWeight }) => shinWeight > 0.25),
    ].filter((part, index) => index === 0 || part.length % vertices.length > 0);
    for (const tilt of TILTS) {
      for (let bearing = 0; bearing < TAU - 1e-6; bearing += TAU / BEARINGS) {
        const sine = Math.sin(tilt);
        const down = newVec3(sine * Math.cos(bearing), -Math.cos(tilt), sine * Math.sin(bearing));
        for (const part of parts) extremes.add(farthest(part, down));
      }
    }
    this.points = [...extremes];
    this.centre = [centre[0], lowest(this.points, (point) => point[1]), centre[2]];
    this.isSoft = this.points.some(({ shinWeight }) => shinWeight > 0.01);
    this.rockers = rockersOf(vertices, centre, toes);
  }

  rockerAt(roll: number): Rocker {
    let index = 0;
    while (roll > this.rockers[index].until) index++;
    return this.rockers[index];
  }

  /** The height along `up` of the sole's lowest point, with its parts so transformed. `toe` is relative to the foot. */
  lowest(foot: RigidTransform, shin: RigidTransform, up: Vec3, toe?: RigidTransform): number {
    vec3.transformQuat(footUp, up, quat.conjugate(inverse, foot.rotation));
    vec3.transformQuat(shinUp, up, quat.conjugate(inverse, shin.rotation));
    const footHeight = vec3.dot(foot.translation, up);
    const shinHeight = vec3.dot(shin.translation, up);
    return lowest(this.points, (point) => {
      const height = vec3.dot(point, footUp);
      const curl = toe ? vec3.dot(transformPoint(bent, toe, point), footUp) - height : 0;
      return (
        lerp(height + footHeight, vec3.dot(point, shinUp) + shinHeight, point.shinWeight) +
        point.toeWeight * curl
      );
    });
  }
}

const bent = newVec3();
const footUp = newVec3();
const shinUp = newVec3();
const inverse = newQuat();

export function farthest<Point extends Vec3>(points: Point[], direction: Vec3): Point {
  return points.reduce((best, point) =>
    vec3.dot(point, direction) > vec3.dot(best, direction) ? point : best,
  );
}

/** The lower convex hull of the sole seen from the side. */
function rockersOf(vertices: Vec3[], centre: Vec3, toes: Vec3): Rocker[] {
  type Corner = [ahead: number, height: number];
  const slope = (from: Corner, to: Corner): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
  const hull: Corner[] = [];
  const side = vertices.map((vertex): Corner => [
    vec3.dot(between(centre, vertex), toes),
    vertex[1] - centre[1],
  ]);
  for (const corner of side.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (hull.at(-1)?.[0] === corner[0]) continue;
    while (hull.length > 1 && slope(hull.at(-2)!, hull.at(-1)!) >= slope(hull.at(-1)!, corner)) hull.pop();
    hull.push(corner);
  }
  let rolled = 0;
  const rockers = hull.map((corner, index): Rocker => {
    const next = hull[index + 1];
    const point = vec3.scaleAndAdd(newVec3(), centre, toes, corner[0]);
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
