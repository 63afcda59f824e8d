import { quat, vec3 } from 'gl-matrix';
import type { Anatomy } from '../anatomy/anatomy.js';
import { between, cross, rotation, shortestArc, unit, UP, vector } from '../ik/motion.js';
import type { RestPose } from '../ik/rest-pose.js';
import { clamp, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { findControl, type Control } from './controls.js';
import type { Branch, Physique } from './physique.js';

/** Radians. An arm held out further than `SPREAD` with its elbow straighter than `CROOKED` is in a T- or A-pose. */
const SPREAD = 0.5;
const CROOKED = 0.9;
/** Radians out from the body that a lowered arm hangs, by how wide the body is. */
const HANG = { least: 0.14, most: 0.75 };
/** Radians: the swing at the shoulder, the bend at the elbow, and what the forward swing adds to that. */
const WALKING = { swing: 0.36, bend: 0.3, pump: 0.16 };
const RUNNING = { swing: 0.7, bend: 1.4, pump: 0.25 };
/** The share of the swing left to an arm that carries something. */
const CARRYING_SWING = 0.25;

/** One arm of a biped: lowered if it was modelled spread, and swung against the leg on its side. */
export class Arm {
  readonly controls: Control[];
  private readonly lower?: Control;
  private readonly swing?: Control;
  private readonly elbow?: Control;
  private readonly lowering: number = 0;
  private readonly restBend: number;
  private readonly isCarrying: boolean;

  /** `side` is 1 for the left. */
  constructor(
    rest: RestPose,
    physique: Physique,
    anatomy: Anatomy,
    branch: Branch,
    forward: Vec3,
    private readonly side: number,
  ) {
    const outward = vec3.scale(vector(), cross(UP, forward), side) as Vec3;
    const { nodes, points } = withoutCollarbone(branch, physique, anatomy);
    const shoulder = points[0];
    const elbow = elbowOf(points);
    const wrist = wristOf(points, elbow);
    const upper = unit(between(shoulder, points[elbow]));
    const fore = elbow < nodes.length ? unit(between(points[elbow], wrist)) : upper;
    this.restBend = vec3.angle(upper, fore);
    const spread = Math.asin(clamp(vec3.dot(upper, outward), -1, 1));
    const isSpread = spread > SPREAD && this.restBend < CROOKED && upper[1] < 0.5;
    this.isCarrying = !isSpread && (this.restBend > CROOKED || fore[1] > -0.5);

    const drop = rotation();
    if (isSpread) {
      const hang = hangOf(rest, physique, nodes[0], shoulder, vec3.distance(shoulder, wrist), side);
      const hanging = vec3.scaleAndAdd(
        vector(),
        vec3.scale(vector(), outward, Math.sin(hang)),
        UP,
        -Math.cos(hang),
      ) as Vec3;
      const axis = vector();
      this.lowering = quat.getAxisAngle(axis, shortestArc(upper, hanging, drop));
      this.lower = findControl(rest, [nodes[0]], 'rotation', axis);
    }
    this.swing = findControl(rest, [nodes[0]], 'rotation', cross(forward, UP));
    // The elbow folds the forearm towards what will be forward once the arm is lowered.
    const ahead = vec3.transformQuat(vector(), forward, quat.conjugate(drop, drop)) as Vec3;
    if (elbow < nodes.length && !this.isCarrying)
      this.elbow = findControl(rest, [nodes[elbow]], 'rotation', unit(cross(upper, ahead)));
    this.controls = [this.lower, this.swing, this.elbow].filter((control) => !!control);
  }

  /** `stride` runs from -1 to 1 as the left leg comes forward, scaled by how hard the walker goes. */
  animate(pose: Pose, stride: number, isRunning: boolean): void {
    const { swing, bend, pump } = isRunning ? RUNNING : WALKING;
    const ahead = -this.side * stride;
    this.lower?.move(pose, this.lowering);
    // A bent arm swings further back than forward, which keeps the hand beside the body.
    const trail = this.elbow ? 0.2 * bend : 0;
    this.swing?.move(pose, swing * ahead * (this.isCarrying ? CARRYING_SWING : 1) - trail);
    this.elbow?.move(pose, Math.max(0, bend - this.restBend) + pump * ahead);
  }
}

/** A collarbone starts near the midline, or is much shorter than the bone after it. */
function withoutCollarbone(branch: Branch, physique: Physique, anatomy: Anatomy): Branch {
  const { nodes, points } = branch;
  if (nodes.length < 3) return branch;
  const [inner, outer] = points.map((point) => Math.abs(physique.aside(point)));
  const isInboard = inner < 0.6 * outer && inner < 0.8 * Math.abs(physique.aside(anatomy.legs[0].hip));
  const isShort = vec3.distance(points[0], points[1]) < 0.55 * vec3.distance(points[1], points[2]);
  return isInboard || isShort ? { ...branch, nodes: nodes.slice(1), points: points.slice(1) } : branch;
}

/** The index of the joint nearest to two fifths of the way to the fingertips, which passes over twist bones. */
function elbowOf(points: Vec3[]): number {
  const distances = [0];
  for (let index = 1; index < points.length; index++) {
    distances.push(distances[index - 1] + vec3.distance(points[index - 1], points[index]));
  }
  const error = (index: number): number =>
    Math.abs(distances[index] - 0.38 * distances[distances.length - 1]);
  let elbow = 1;
  for (let index = 2; index < points.length - 1; index++)
    if (error(index) < error(elbow) && distances[elbow] < 0.25 * distances[distances.length - 1])
      elbow = index;
  return elbow;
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
function hangOf(
  rest: RestPose,
  physique: Physique,
  top: number,
  shoulder: Vec3,
  length: number,
  side: number,
): number {
  let width = 0;
  physique.flesh.forEach((points, node) => {
    if (points.length === 0 || isWithin(rest.skeleton.nodes, node, top)) return;
    for (const point of points) {
      const depth = (shoulder[1] - point[1]) / length;
      if (depth > 0.6 && depth < 1.2) width = Math.max(width, side * physique.aside(point));
    }
  });
  const clearing = (width - side * physique.aside(shoulder)) / length + 0.15;
  return clamp(Math.asin(clamp(clearing, 0, 1)), HANG.least, HANG.most);
}
