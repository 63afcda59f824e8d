import { quat, vec3 } from 'gl-matrix';
import type { Anatomy } from '../anatomy/anatomy.js';
import { shortestArc } from '../math/rotation.js';
import type { RestPose } from '../ik/rest-pose.js';
import { clamp, newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { between, cross, unit, UP } from '../math/vector.js';
import { findControl, type Control } from './controls.js';
import type { Branch, UpperBodyChains } from './physique.js';

/** Radians. An arm held out further than `SPREAD` with its elbow straighter than `CROOKED` is in a T- or A-pose. */
const SPREAD = 0.5;
const CROOKED = 1.1;
/** Radians out from the body that a lowered arm hangs, by how wide the body is. */
const HANG = { least: 0.14, most: 0.75 };
/** Radians: the swing at the shoulder, the bend at the elbow, and what the forward swing adds to that. */
const WALKING = { swing: 0.36, bend: 0.3, pump: 0.16 };
const RUNNING = { swing: 0.7, bend: 1.4, pump: 0.25 };
const HOLDING = { swing: 0.14, bend: 0.8, pump: 0.05 };

/** One arm of a biped: lowered if it was modelled spread, and swung against the leg on its side. */
export class Arm {
  readonly controls: Control[];
  private readonly lower?: Control;
  private readonly swing?: Control;
  private readonly elbow?: Control;
  private readonly lowering: number = 0;
  private readonly restBend: number;
  /** Whether the forearm is raised at rest, and whether the hand holds something long. */
  private readonly isCarrying: boolean;
  private readonly isHolding: boolean;

  /** `side` is 1 for the left. */
  constructor(
    rest: RestPose,
    physique: UpperBodyChains,
    anatomy: Anatomy,
    branch: Branch,
    forward: Vec3,
    private readonly side: number,
  ) {
    const outward = vec3.scale(newVec3(), cross(UP, forward), side);
    const { nodes, points } = withoutCollarbone(branch, physique, anatomy);
    const shoulder = points[0];
    const elbow = elbowOf(points);
    const wrist = wristOf(points, elbow);
    const upper = unit(between(shoulder, points[elbow]));
    const fore = elbow < nodes.length ? unit(between(points[elbow], wrist)) : upper;
    this.restBend = vec3.angle(upper, fore);
    const spread = Math.asin(clamp(vec3.dot(upper, outward), -1, 1));
    const isSpread = spread > SPREAD && this.restBend < CROOKED;
    this.isCarrying = !isSpread && (this.restBend > CROOKED || fore[1] > -0.3);
    const reach = vec3.distance(shoulder, wrist);
    const [own, body] = physique.split(nodes[0]);
    const hand = elbow < nodes.length ? vec3.distance(points[elbow], wrist) : Infinity;
    this.isHolding = own.some((point) => vec3.distance(point, wrist) > reach + hand / 2);

    const drop = newQuat();
    if (isSpread) {
      const hang = Math.min(spread, hangOf(body, shoulder, reach, outward, elbow < nodes.length));
      const hanging = vec3.scaleAndAdd(
        newVec3(),
        vec3.scale(newVec3(), outward, Math.sin(hang)),
        UP,
        -Math.cos(hang),
      );
      const axis = newVec3();
      this.lowering = quat.getAxisAngle(axis, shortestArc(drop, upper, hanging));
      this.lower = findControl(rest, [nodes[0]], 'rotation', axis);
    }
    this.swing = findControl(rest, [nodes[0]], 'rotation', cross(forward, UP));
    // The elbow folds the forearm towards what will be forward once the arm is lowered.
    const ahead = vec3.transformQuat(newVec3(), forward, quat.conjugate(drop, drop));
    if (elbow < nodes.length && !this.isCarrying)
      this.elbow = findControl(rest, [nodes[elbow]], 'rotation', unit(cross(upper, ahead)));
    this.controls = [this.lower, this.swing, this.elbow].filter((control) => !!control);
  }

  /** `stride` runs from -1 to 1 as the left leg comes forward, scaled by how hard the walker goes. */
  animate(pose: Pose, stride: number, isRunning: boolean): void {
    const { swing, bend, pump } = this.isHolding ? HOLDING : isRunning ? RUNNING : WALKING;
    const ahead = -this.side * stride;
    // A bent arm swings further back than forward, which keeps the hand beside the body.
    const trail = this.elbow ? 0.2 * bend : 0;
    this.lower?.move(pose, this.lowering);
    this.swing?.move(pose, (this.isCarrying ? HOLDING.swing : swing) * ahead - trail);
    this.elbow?.move(pose, Math.max(0, bend - this.restBend) + pump * ahead);
  }
}

/** A collarbone starts near the midline, or is much shorter than the bone after it. */
function withoutCollarbone(branch: Branch, physique: UpperBodyChains, anatomy: Anatomy): Branch {
  const { nodes, points } = branch;
  if (nodes.length < 3) return branch;
  const [inner, outer] = points.map((point) => Math.abs(physique.aside(point)));
  const isInboard = inner < 0.6 * outer && inner < 0.8 * Math.abs(physique.aside(anatomy.legs[0].hip));
  const isShort = vec3.distance(points[0], points[1]) < 0.55 * vec3.distance(points[1], points[2]);
  return isInboard || isShort ? { ...branch, nodes: nodes.slice(1), points: points.slice(1) } : branch;
}

/** The index of the joint nearest to two fifths of the way to the last one, which passes over twist bones. */
function elbowOf(points: Vec3[]): number {
  // The last point may be the far end of something held.
  const joints = points.slice(0, -1);
  const wanted = 0.4 * vec3.distance(joints[0], joints[joints.length - 1]);
  const error = (index: number): number => Math.abs(vec3.distance(joints[0], joints[index]) - wanted);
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
