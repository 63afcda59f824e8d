// Finds the back, the neck, the tail and the arms.
import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import { highest, likeness } from '../math/series.js';
import { between, cross, unit, UP } from '../math/vector.js';
import type { RestPose } from '../rig/rest-pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { AXIS_VECTORS, type Anatomy, type ArmChain, type UpperBodyChains } from './anatomy.js';
import { BranchFinder, type Branch } from './branches.js';

/** Radians. An arm held out further than `SPREAD` with its elbow straighter than `CROOKED` is in a T- or A-pose. */
const SPREAD = 0.5;
const CROOKED = 1.1;
/** Radians out from the body that a lowered arm hangs, by how wide the body is. */
const HANG = { least: 0.14, most: 0.75 };
/** Of its length: how alike a bone of one arm is to its twin. */
const ALIKE = 0.9;

/** `rig` must stand at rest. */
export function findUpperBody(
  rig: Rig,
  rest: RestPose,
  anatomy: Anatomy,
  nodePoints: readonly Vec3[][],
): UpperBodyChains {
  if (anatomy.legs.length === 0) return { back: [], neck: [], tail: [], arms: [] };
  const forward = AXIS_VECTORS[anatomy.forward];
  const finder = new BranchFinder(rig, rest, anatomy, nodePoints, forward);
  const isBiped = anatomy.legs.length <= 2;
  const spine = finder.spine(isBiped ? UP : forward);
  const [left, right] = isBiped ? [finder.arm(1), finder.arm(-1)] : [];
  const back = spine.filter((node) => isBiped && (!left || isWithin(rig.nodes, left.nodes[0], node)));
  const branchTo = (direction: Vec3): number[] =>
    finder.spine(direction).filter((node) => !spine.includes(node));
  const trailing = branchTo(vec3.negate(newVec3(), forward));
  // A dog carries its tail straight up, from behind its hips.
  const raised = isBiped || trailing.length > 0 ? [] : branchTo(unit(between(forward, UP)));
  const isBehindHips = (node: number): boolean =>
    anatomy.legs.every(({ hip }) => vec3.dot(between(hip, rest.origin(node)), forward) <= 0);
  const behind = raised.length > 0 && isBehindHips(raised[0]) ? raised : trailing;
  // On a biped, what hangs behind the torso is a cape or a pack.
  const isTail = behind.length > 0 && !spine.includes(rest.parent(behind[0]));
  return {
    back,
    neck: spine.slice(back.length),
    tail: isTail ? behind : [],
    // Arms come in pairs; a lone branch is more likely a cannon or a plume.
    arms: left && right ? describeArms([left, right], finder, anatomy) : [],
  };
}

function describeArms(branches: Branch[], finder: BranchFinder, anatomy: Anatomy): ArmChain[] {
  const arms = branches.map((branch) => withoutCollarbone(branch, finder, anatomy));
  // The last point may be the far end of something held.
  const [left, right] = arms.map(({ points }) => points.slice(0, -1));
  const lengthTo = (joints: Vec3[], at: number): number => vec3.distance(joints[at - 1], joints[at]);
  // Joints that only one arm has are those of what it holds.
  let twins = 1;
  while (left[twins] && right[twins] && likeness(lengthTo(left, twins), lengthTo(right, twins)) > ALIKE)
    twins++;
  return [left, right].map((joints, at) =>
    describeArm(arms[at], elbowOf(twins > 2 ? joints.slice(0, twins) : joints), 1 - 2 * at, finder, anatomy),
  );
}

function describeArm(
  { nodes, points }: Branch,
  elbow: number,
  side: number,
  finder: BranchFinder,
  anatomy: Anatomy,
): ArmChain {
  const outward = vec3.scale(newVec3(), cross(UP, AXIS_VECTORS[anatomy.forward]), side);
  const [shoulder] = points;
  const hasElbow = elbow < nodes.length;
  const wrist = wristOf(points, elbow);
  const direction = unit(between(shoulder, points[elbow]));
  const fore = hasElbow ? unit(between(points[elbow], wrist)) : direction;
  const restBend = vec3.angle(direction, fore);
  const spread = Math.asin(clamp(vec3.dot(direction, outward), -1, 1));
  const isSpread = spread > SPREAD && restBend < CROOKED;
  const reach = vec3.distance(shoulder, wrist);
  const [own, body] = finder.split(nodes[0]);
  const hand = hasElbow ? vec3.distance(points[elbow], wrist) : Infinity;
  const hang = Math.min(spread, hangOf(body, shoulder, reach, outward, hasElbow));
  const aside = vec3.scale(newVec3(), outward, Math.sin(hang));
  return {
    side,
    shoulder: nodes[0],
    elbow: nodes[elbow] ?? -1,
    direction,
    hanging: isSpread ? vec3.scaleAndAdd(aside, aside, UP, -Math.cos(hang)) : undefined,
    restBend,
    isCarrying: !isSpread && (restBend > CROOKED || fore[1] > -0.3),
    extent: highest([wrist, ...own], (point) => vec3.distance(point, shoulder)),
    isHolding: own.some((point) => vec3.distance(point, wrist) > reach + hand / 2),
  };
}

/** A collarbone starts near the midline, or is much shorter than the bone after it. */
function withoutCollarbone(branch: Branch, finder: BranchFinder, anatomy: Anatomy): Branch {
  const { nodes, points } = branch;
  if (nodes.length < 3) return branch;
  const [inner, outer] = points.map((point) => Math.abs(finder.aside(point)));
  const isInboard = inner < 0.6 * outer && inner < 0.8 * Math.abs(finder.aside(anatomy.legs[0].hip));
  const isShort = vec3.distance(points[0], points[1]) < 0.55 * vec3.distance(points[1], points[2]);
  return isInboard || isShort ? { ...branch, nodes: nodes.slice(1), points: points.slice(1) } : branch;
}

/** The index of the joint nearest to two fifths of the way to the last one, which passes over twist bones. */
function elbowOf(joints: Vec3[]): number {
  // Along the bones, since a bent arm brings its hand near to its shoulder.
  const along = [0];
  for (let at = 1; at < joints.length; at++)
    along.push(along[at - 1] + vec3.distance(joints[at - 1], joints[at]));
  const error = (index: number): number => Math.abs(along[index] - 0.4 * along[joints.length - 1]);
  return joints.reduce((best, _, index) => (index > 1 && error(index) < error(best) ? index : best), 1);
}

/** The first point that is a forearm's length past the elbow. */
function wristOf(points: Vec3[], elbow: number): Vec3 {
  const least = 0.6 * vec3.distance(points[0], points[elbow]);
  return (
    points.slice(elbow).find((point) => vec3.distance(point, points[elbow]) > least) ??
    points[points.length - 1]
  );
}

/** Radians out from straight down at which the wrist clears the body beside it. */
function hangOf(body: Vec3[], shoulder: Vec3, reach: number, outward: Vec3, hasElbow: boolean): number {
  // A one-piece arm belongs to a blocky figure, whose sides have no vertices between their corners.
  const [top, bottom] = hasElbow ? [0.6, 1.2] : [0, 3];
  let width = -Infinity;
  for (const point of body) {
    const depth = (shoulder[1] - point[1]) / reach;
    if (depth > top && depth < bottom) width = Math.max(width, vec3.dot(between(shoulder, point), outward));
  }
  const angle = Math.asin(clamp(width / reach + (hasElbow ? 0.15 : 0.5), 0, 1));
  return clamp(angle, HANG.least, hasElbow ? HANG.most : Math.PI / 2);
}
