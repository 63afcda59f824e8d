import { mat4, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import { newMat4, newVec3, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { massOf } from './mass.js';

/** Of the leg: a first part whose origin is further from the hip does not turn about its origin. */
const MISPLACED_PIVOT = 0.25;

/** One part of a leg, as a line from the point it turns about to the next. */
export interface Segment {
  node: number;
  /** In the node's space, so that they follow it even where the next part hangs elsewhere. */
  start: Vec3;
  end: Vec3;
  /** In model space at rest, from start to end. */
  span: Vec3;
}

/** From the hip down to the ankle, or to the ground where there is none. `rest` is the rest pose. */
export function segmentsOf(rig: Rig, leg: Leg, rest: Pose): Segment[] {
  const pivots = pivotsOf(rig, leg, rest);
  return leg.chain.map((node, index) => ({
    node,
    start: intoNode(pivots[index], node, rest),
    end: intoNode(pivots[index + 1], node, rest),
    span: vec3.subtract(newVec3(), pivots[index + 1], pivots[index]) as Vec3,
  }));
}

/** A point of model space at rest, in the space of a node. */
export function intoNode(point: Vec3, node: number, rest: Pose): Vec3 {
  const toNode = mat4.invert(newMat4(), rest.world[node]) ?? newMat4();
  return vec3.transformMat4(newVec3(), point, toNode) as Vec3;
}

/** A direction of model space at rest, in the space of a node. */
export function directionIn(direction: Vec3, node: number, rest: Pose): Vec3 {
  return vec3.subtract(newVec3(), intoNode(direction, node, rest), intoNode(newVec3(), node, rest)) as Vec3;
}

/** The unit vector of model space that `matrix` turns a direction into. */
export function turned([x, y, z]: Vec3, matrix: ArrayLike<number>): Vec3 {
  const along = (axis: number): number => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z;
  const direction = newVec3(along(0), along(1), along(2));
  return vec3.normalize(direction, direction) as Vec3;
}

export function directionOfSegment({ start, end }: Segment, matrix: ArrayLike<number>): Vec3 {
  return turned(vec3.subtract(newVec3(), end, start) as Vec3, matrix);
}

/** Radians from one direction to another about `axis`, a unit vector, by the right-hand rule. */
export function angleAbout(from: Vec3, to: Vec3, axis: Vec3): number {
  const sine = vec3.dot(vec3.cross(newVec3(), from, to), axis);
  return Math.atan2(sine, vec3.dot(from, to) - vec3.dot(from, axis) * vec3.dot(to, axis));
}

function pivotsOf(rig: Rig, leg: Leg, rest: Pose): Vec3[] {
  const pivots = [...leg.chain, leg.ankle].map((node) => (node < 0 ? leg.tread : pivotOf(rig, node, rest)));
  if (vec3.distance(pivots[0], leg.hip) < MISPLACED_PIVOT * vec3.distance(leg.hip, leg.tread)) return pivots;
  // Some exporters leave every origin at the model's. Each part then ends as far past its centre as it starts before it.
  const guesses = [leg.hip];
  for (const node of leg.chain) {
    const start = guesses[guesses.length - 1];
    const lump = massOf(rig).lumps.find((candidate) => candidate.node === node);
    const centre = lump ? vec3.transformMat4(newVec3(), lump.centre, rest.world[node]) : start;
    guesses.push(vec3.lerp(newVec3(), start, centre, 2) as Vec3);
  }
  return guesses;
}

function pivotOf(rig: Rig, node: number, rest: Pose): Vec3 {
  const hinge = rig.joints.findLast((joint) => joint.node === node && joint.kind === 'rotation');
  return vec3.transformMat4(newVec3(), hinge?.pivot ?? newVec3(), rest.world[node]) as Vec3;
}
