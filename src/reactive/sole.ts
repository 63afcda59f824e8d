import { vec3 } from 'gl-matrix';
import { copyOf, newVec3, type Vec3 } from '../math/core.js';
import { between, cross, unit } from '../math/vector.js';
import type { Proportions } from './proportions.js';

/** Shares of the leg's length: the least half-width of a foot, the gap it keeps from a riser, and the thickest shin. */
const LEAST_PAD = 0.015;
const MARGIN = 0.03;
const THICKEST = 0.16;
/** The places along the shin, from the knee down, that are kept off the terrain. */
const SHIN_SHARES = [0, 0.35, 0.7];

/** Of each kind. Each costs a ray when a foot lands on curved ground. */
const MOST_CONTACTS = 64;

/** The shape of a foot and shin, as far as the ground is concerned. In model space at rest. */
export interface Sole {
  /** The tread, at the height of the sole's lowest point. */
  middle: Vec3;
  /** From the middle to the corners of the foot, counter-clockwise from above, and the longest of these. */
  corners: Vec3[];
  radius: number;
  margin: number;
  /** The share of the underside's skin weight that belongs to the shin. */
  slack: number;
  /** From the middle to the points that may meet uneven ground: its outline, and some inside that. */
  contacts: Vec3[];
  shin: { point: Vec3; girth: number }[];
}

export function soleOf({ figure, pads, flesh }: Proportions, index: number): Sole {
  const { leg, solver, footprint } = figure.limbs[index];
  const middle = copyOf(leg.tread);
  middle[1] = footprint.points.reduce((least, point) => Math.min(least, point[1]), Infinity);
  const least = LEAST_PAD * solver.length;
  const side = (end: number, axis: number): number =>
    (end ? 1 : -1) * Math.max(least, Math.abs(pads[index][end][axis]));
  const corners = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ].map(([aside, ahead]) => {
    const corner = vec3.scale(newVec3(), figure.left, side(aside, 0));
    return vec3.scaleAndAdd(corner, corner, figure.forward, side(ahead, 2));
  });
  const last = leg.chain[leg.chain.length - 1];
  const knee = figure.rest.origin(last);
  const bone = between(knee, solver.tip);
  const shin = SHIN_SHARES.map((share) => {
    const point = vec3.lerp(newVec3(), knee, solver.tip, share);
    const girth = flesh[last].reduce((most, vertex) => {
      const offset = between(point, vertex);
      const isBeside = Math.abs(vec3.dot(offset, bone)) < 0.35 * vec3.dot(bone, bone);
      return isBeside ? Math.max(most, vec3.length(cross(offset, unit(bone)))) : most;
    }, 2 * least);
    return { point, girth: Math.min(girth + least, THICKEST * solver.length, 0.7 * (point[1] - middle[1])) };
  });
  const radius = Math.max(...corners.map((corner) => vec3.length(corner)));
  const isLow = (point: Vec3): boolean => point[1] < middle[1] + least;
  const outline = footprint.points.filter(isLow);
  const halfways = outline.flatMap((point, at) =>
    outline.slice(at).map((other) => vec3.lerp(newVec3(), point, other, 0.5)),
  );
  const contacts = distinct([...outline, ...fewOf(halfways), ...fewOf(flesh[leg.foot].filter(isLow))]).map(
    (point) => between(middle, point),
  );
  const slack = outline.reduce((sum, point) => sum + point.slack / outline.length, 0);
  return { middle, slack, contacts, corners, radius, margin: MARGIN * solver.length, shin };
}

function distinct(points: Vec3[]): Vec3[] {
  return [...new Map(points.map((point) => [point.join(), point])).values()];
}

function fewOf(points: Vec3[]): Vec3[] {
  return distinct(points).filter((_, index, { length }) => index % Math.ceil(length / MOST_CONTACTS) === 0);
}
