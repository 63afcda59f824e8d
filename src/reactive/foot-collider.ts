import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { between, cross, unit } from '../math/vector.js';
import type { Proportions } from './proportions.js';

/** Fractions of the leg's length: the least half-width of a foot, the gap it keeps from a riser, and the thickest shin. */
const LEAST_HALF_WIDTH = 0.015;
const MARGIN = 0.03;
const THICKEST = 0.16;
/** The places along the shin, from the knee down, that are kept off the terrain. */
const SHIN_SAMPLES = [0, 0.35, 0.7];

/** Points of each kind. Each costs a ray when a foot lands on curved ground. */
const MOST_CONTACTS = 64;

/** The points of a foot and shin that are tested against the terrain. In model space at rest. */
export interface FootCollider {
  /** From the sole's centre to the corners of the foot, counter-clockwise from above, and the longest of these. */
  corners: Vec3[];
  radius: number;
  margin: number;
  /** The fraction of the underside's skin weight that belongs to the shin. */
  shinWeight: number;
  /** From the centre to the points that may meet uneven ground: its outline, and some inside that. */
  contacts: Vec3[];
  shin: { point: Vec3; girth: number }[];
}

export function footColliderOf({ controlRig, feet, boneVertices }: Proportions, index: number): FootCollider {
  const { leg, solver, footprint } = controlRig.limbs[index];
  const { centre } = footprint;
  const least = LEAST_HALF_WIDTH * solver.length;
  const side = (end: number, axis: number): number =>
    (end ? 1 : -1) * Math.max(least, Math.abs(feet[index][end][axis]));
  const corners = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ].map(([aside, ahead]) => {
    const corner = vec3.scale(newVec3(), controlRig.left, side(aside, 0));
    return vec3.scaleAndAdd(corner, corner, controlRig.forward, side(ahead, 2));
  });
  const last = leg.chain[leg.chain.length - 1];
  const knee = controlRig.rest.origin(last);
  const bone = between(knee, solver.effector);
  const shin = SHIN_SAMPLES.map((t) => {
    const point = vec3.lerp(newVec3(), knee, solver.effector, t);
    const girth = boneVertices[last].reduce((most, vertex) => {
      const offset = between(point, vertex);
      const isBeside = Math.abs(vec3.dot(offset, bone)) < 0.35 * vec3.dot(bone, bone);
      return isBeside ? Math.max(most, vec3.length(cross(offset, unit(bone)))) : most;
    }, 2 * least);
    return { point, girth: Math.min(girth + least, THICKEST * solver.length, 0.7 * (point[1] - centre[1])) };
  });
  const radius = Math.max(...corners.map((corner) => vec3.length(corner)));
  const isLow = (point: Vec3): boolean => point[1] < centre[1] + least;
  const outline = footprint.points.filter(isLow);
  const halfways = outline.flatMap((point, at) =>
    outline.slice(at).map((other) => vec3.lerp(newVec3(), point, other, 0.5)),
  );
  const contacts = distinct([
    ...outline,
    ...fewOf(halfways),
    ...fewOf(boneVertices[leg.foot].filter(isLow)),
  ]).map((point) => between(centre, point));
  const shinWeight = outline.reduce((sum, point) => sum + point.shinWeight / outline.length, 0);
  return { shinWeight, contacts, corners, radius, margin: MARGIN * solver.length, shin };
}

function distinct(points: Vec3[]): Vec3[] {
  return [...new Map(points.map((point) => [point.join(), point])).values()];
}

function fewOf(points: Vec3[]): Vec3[] {
  return distinct(points).filter((_, index, { length }) => index % Math.ceil(length / MOST_CONTACTS) === 0);
}
