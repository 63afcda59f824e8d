import { quat, vec3 } from 'gl-matrix';
import type { Footprint } from './footprint.js';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import { newTransform, relativeTo, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { LegSolver } from './leg-solver.js';

/** Far out from under its hip, an ankle may come up to this fraction of its depth at rest. */
const MIN_DEPTH_FAR_OUT = 0.1;

export interface FootPlacerSettings {
  /** The point of the sole that must not slide, in model space at rest, and the shin's skin weight there. */
  anchor: Vec3;
  anchorShinWeight?: number;
  /** The search ends at a correction smaller than `tolerance` leg lengths. */
  precision: { tolerance: number; maxSolves: number };
  /** For a foot that tilts with its leg: the level direction, at rest, in which it rolls from heel to toe. */
  rollDirection?: Vec3;
  /** Rig units that the ankle stays below the hip when under it. Through the hip, the leg would whirl round. */
  minDepth?: number;
}

/** Where a foot should be. */
export interface FootTarget {
  /** Takes the foot there from its rest pose. */
  goal: RigidTransform;
  /** The ground's normal, and the height along it of the sole's lowest point. */
  up: Vec3;
  height: number;
  /** How the toe is bent, relative to the foot. */
  toe?: RigidTransform;
  /** As in `LegSolver.solve`. */
  span?: number;
}

/**
 * Puts a sole on the ground. IK places only the ankle, which is not enough when the foot cannot rotate as asked
 * or its skin follows the shin. Then the ankle is moved until the sole's anchor and its lowest point are right.
 */
export class FootPlacer {
  /** How far the last `place` moved the ankle from its goal. The next starts from it, unless it is zeroed. */
  readonly ankleOffset = newVec3();

  constructor(
    private readonly solver: LegSolver,
    private readonly sole: Footprint,
    private readonly settings: FootPlacerSettings,
  ) {}

  /** Leaves the answer in the solver. */
  place(parent: RigidTransform, target: FootTarget): void {
    const { solver, ankleOffset } = this;
    const { precision } = this.settings;
    const tolerance = precision.tolerance * solver.length;
    quat.copy(aim.rotation, target.goal.rotation);
    for (let count = 0, gain = 1, last = Infinity; count < precision.maxSolves; count++) {
      vec3.add(aim.translation, target.goal.translation, ankleOffset);
      this.solve(parent, aim, target.span);
      const { foot, miss } = solver.result;
      const isRigid =
        !this.sole.isSoft &&
        !target.toe &&
        Math.abs(quat.dot(foot.rotation, aim.rotation)) > 1 - 1e-9 &&
        vec3.distance(foot.translation, aim.translation) < miss + tolerance;
      if (isRigid) vec3.zero(wanted);
      else this.offsetFor(wanted, target);
      const error = vec3.distance(wanted, ankleOffset);
      // A wide foot on a short leg tilts so much with each correction that full ones overshoot.
      if (error > 0.7 * last) gain *= 0.6;
      last = error;
      vec3.lerp(ankleOffset, ankleOffset, wanted, gain);
      if (error < tolerance) return;
    }
  }

  /** One solve, with the ankle kept `minDepth` below the hip. What that takes from the goal counts as a miss. */
  solve(parent: RigidTransform, goal: RigidTransform, span?: number): void {
    const { solver } = this;
    const excess = this.excessHeight(parent, goal);
    if (!(excess > 0)) return solver.solve(parent, goal, undefined, span);
    quat.copy(lowered.rotation, goal.rotation);
    vec3.scaleAndAdd(
      lowered.translation,
      goal.translation,
      vec3.transformQuat(point, UP, parent.rotation),
      -excess,
    );
    solver.solve(parent, lowered);
    solver.result.miss += excess;
  }

  private excessHeight(parent: RigidTransform, goal: RigidTransform): number {
    const { solver } = this;
    const { minDepth } = this.settings;
    if (minDepth === undefined) return 0;
    const depth = solver.hip[1] - solver.effector[1];
    vec3.subtract(
      point,
      transformPoint(point, relativeTo(lowered, parent, goal), solver.effector),
      solver.hip,
    );
    const outward = (point[0] * point[0] + point[2] * point[2]) / (depth * depth);
    return point[1] + Math.max(MIN_DEPTH_FAR_OUT * depth, minDepth * (1 - outward));
  }

  /** The offset of the ankle that would meet the target, if the foot kept the rotation that it has now. */
  private offsetFor(out: Vec3, { goal, up, height, toe }: FootTarget): void {
    const { solver, sole } = this;
    const { anchor, anchorShinWeight = 0, rollDirection } = this.settings;
    const { foot, shin } = solver.result;
    vec3.lerp(
      point,
      transformPoint(point, foot, anchor),
      transformPoint(out, shin, anchor),
      anchorShinWeight,
    );
    vec3.subtract(out, transformPoint(out, goal, anchor), point);
    if (rollDirection) {
      // The edge that the foot has tilted onto must not slip.
      const sine = -vec3.dot(vec3.transformQuat(point, rollDirection, foot.rotation), up);
      const rocker = sole.rockerAt(Math.asin(clamp(sine, -1, 1)));
      vec3.transformQuat(point, vec3.subtract(point, rocker.point, anchor), foot.rotation);
      vec3.transformQuat(ahead, rollDirection, goal.rotation);
      vec3.scaleAndAdd(out, out, ahead, rocker.lead - vec3.dot(point, ahead));
    }
    vec3.scaleAndAdd(out, out, up, height - sole.lowest(foot, shin, up, toe) - vec3.dot(out, up));
    vec3.add(out, out, transformPoint(point, shin, solver.effector));
    vec3.subtract(out, out, transformPoint(point, goal, solver.effector));
  }
}

const aim = newTransform();
const lowered = newTransform();
const wanted = newVec3();
const point = newVec3();
const ahead = newVec3();
