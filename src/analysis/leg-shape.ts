import { vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { between } from '../math/vector.js';
import { massOf } from './mass.js';
import { intoNode, turned } from './node-space.js';

/** Of the leg: a first part whose origin is further from the hip does not turn about its origin. */
const MISPLACED_PIVOT = 0.25;

/** One part of a leg, as a line from the point it turns about to the next. */
export interface LegSegment {
  node: number;
  /** In the node's space, so that they follow it even where the next part hangs elsewhere. */
  start: Vec3;
  end: Vec3;
  /** In model space at rest, from start to end. */
  span: Vec3;
}

/** From the hip down to the ankle, or to the ground where there is none. `rest` is the rest pose. */
export function segmentsOf(rig: Rig, leg: Leg, rest: Pose): LegSegment[] {
  const pivots = pivotsOf(rig, leg, rest);
  return leg.chain.map((node, index) => ({
    node,
    start: intoNode(pivots[index], node, rest),
    end: intoNode(pivots[index + 1], node, rest),
    span: between(pivots[index], pivots[index + 1]),
  }));
}

export function directionOfSegment({ start, end }: LegSegment, matrix: ArrayLike<number>): Vec3 {
  return turned(between(start, end), matrix);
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
    guesses.push(vec3.lerp(newVec3(), start, centre, 2));
  }
  return guesses;
}

function pivotOf(rig: Rig, node: number, rest: Pose): Vec3 {
  const hinge = rig.joints.findLast((joint) => joint.node === node && joint.kind === 'rotation');
  return vec3.transformMat4(newVec3(), hinge?.pivot ?? newVec3(), rest.world[node]);
}
