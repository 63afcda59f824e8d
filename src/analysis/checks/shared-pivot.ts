import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import { transformDirection } from '../../math/affine.js';
import { newVec3, toDegrees } from '../../math/core.js';
import { isWithin, withAncestors } from '../../rig/rig.js';
import { bindingMatrices, placeVertex, strongestBinding } from '../../rig/skinning.js';
import { highest, spread } from '../../math/series.js';
import { degrees, type Check, type CheckContext, type Fault } from './check.js';

/** Leg lengths: geometry this near the ground stands on it. */
const FOOT_HEIGHT = 0.1;
/** Leg lengths: a longer gap under one part lies between two feet, not between a heel and a toe. */
const GAP_BETWEEN_FEET = 0.35;

export const checkSharedPivots: Check = (context) => {
  const { rig, character, poses, rest, limits } = context;
  const blamed = new Set<number>();
  return character.legs.flatMap(({ side, chain, foot }, leg): Fault[] => {
    const riders = (node: number): typeof character.legs =>
      character.legs.filter((other) => isWithin(rig.nodes, other.chain[other.chain.length - 1], node));
    const isBank = (node: number): boolean => {
      const legs = riders(node);
      return legs.length > 1 && legs.every((other) => other.side === side);
    };
    const bank = [...withAncestors(rig, [chain[chain.length - 1]])].find(isBank);
    const feet = bank === undefined ? countFeet(context, leg) : riders(bank).length;
    const node = bank ?? foot;
    if (feet < 2 || blamed.has(node)) return [];
    blamed.add(node);

    // Measured against the body, whose own pitch tips every leg alike and is nobody's fault.
    const pitchesOf = (part: number): number[] => {
      if (part < 0) return poses.map(() => 0);
      const ahead = rest.vectorIn(part, AXIS_VECTORS[character.forward]);
      return poses.map((frame) =>
        toDegrees(Math.asin(transformDirection(poses.matrix(part, frame), ahead)[1])),
      );
    };
    const ofBody = pitchesOf(character.body);
    const pitches = pitchesOf(node).map((pitch, frame) => Math.abs(pitch - ofBody[frame]));
    const value = highest(pitches);
    if (!(value > limits.bankSwing)) return [];
    const message = `${feet} feet ride the one part "${rig.nodes[node].name}", so as it tips ${degrees(value)} one end digs in and the other lifts.`;
    return [{ leg, phase: pitches.indexOf(value) / poses.frames, value, limit: limits.bankSwing, message }];
  });
};

/** How many separate patches of one leg's foot stand on the ground, counting fore and aft. */
function countFeet({ rig, character, rest }: CheckContext, leg: number): number {
  const { foot, solePoints, tread } = character.legs[leg];
  const forward = AXIS_VECTORS[character.forward];
  const gap = GAP_BETWEEN_FEET * character.legLength;
  const extent = solePoints.map((vertex) => vec3.dot(vertex, forward));
  if (spread(extent) < 2 * gap) return 1;

  const matrices = bindingMatrices(rig.bindings, rest);
  const point = newVec3();
  const spans: [from: number, to: number][] = [];
  for (const mesh of rig.meshes) {
    for (let first = 0; first + 2 < mesh.indices.length; first += 3) {
      const { node } = rig.bindings[strongestBinding(mesh, mesh.indices[first])];
      if (!isWithin(rig.nodes, node, foot)) continue;
      const low = [0, 1, 2].flatMap((corner) => {
        placeVertex(mesh, mesh.indices[first + corner], matrices, point);
        return point[1] < tread[1] + FOOT_HEIGHT * character.legLength ? [vec3.dot(point, forward)] : [];
      });
      if (low.length > 0) spans.push([Math.min(...low), Math.max(...low)]);
    }
  }
  let feet = 0;
  let reached = -Infinity;
  for (const [from, to] of spans.sort((first, second) => first[0] - second[0])) {
    if (from > reached + gap) feet++;
    reached = Math.max(reached, to);
  }
  return feet;
}
