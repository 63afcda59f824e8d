import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/core.js';
import { between } from '../math/vector.js';
import type { RestPose } from '../rig/rest-pose.js';

/** Fractions of the leg's length: a shorter bone is a helper, and a level first bone this short is a girdle. */
const HELPER_BONE = 0.06;
const GIRDLE_BONE = 0.25;
/** Radians. A smaller bend at rest is modelling noise. */
export const STRAIGHT_BEND = 0.1;

/** The chain less its girdle, helper and twist bones, which keep their rest pose and ride along. */
export function workingBones(rest: RestPose, chain: number[], tip: Vec3): number[] {
  let nodes = chain;
  const boneAt = (index: number): Vec3 =>
    between(rest.origin(nodes[index]), index + 1 < nodes.length ? rest.origin(nodes[index + 1]) : tip);
  const length = nodes.reduce((sum, _, index) => sum + vec3.length(boneAt(index)), 0);
  nodes = nodes.filter((_, index) => vec3.length(boneAt(index)) > HELPER_BONE * length);
  if (nodes.length === 0) return chain.slice(0, 1);
  const first = boneAt(0);
  const isLevel = Math.abs(first[1]) < 0.5 * vec3.length(first);
  if (nodes.length > 2 && isLevel && vec3.length(first) < GIRDLE_BONE * length) nodes = nodes.slice(1);
  if (nodes.length < 3) return nodes;

  const bent = nodes.filter(
    (_, index) => index === 0 || !(vec3.angle(boneAt(index - 1), boneAt(index)) < STRAIGHT_BEND),
  );
  const hip = rest.origin(nodes[0]);
  const imbalance = (node: number): number =>
    Math.abs(vec3.distance(hip, rest.origin(node)) - vec3.distance(tip, rest.origin(node)));
  const middle = nodes.slice(1).reduce((best, node) => (imbalance(node) < imbalance(best) ? node : best));
  // A straight knee is still the knee, when the only bends are far from the middle of the leg.
  const hasKnee = bent.slice(1).some((node) => imbalance(node) < 0.5 * length);
  return hasKnee ? bent : [nodes[0], middle];
}
