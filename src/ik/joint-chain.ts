import { quat, vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { Angle } from './angle.js';
import { compose, transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Shares of the chain's length. Less damping converges faster but kicks near a straight leg. */
const DAMPING = 0.04;
const LONGEST_STEP = 0.2;
const CLOSE_ENOUGH = 1e-4;
const MAX_STEPS = 16;

/** Joints in series, with their values, in the rest space of whatever carries them. */
export class JointChain {
  readonly values: Float64Array;
  /** After `place`: the motion of what hangs from the last joint. */
  readonly end = newTransform();
  /** Per joint, how the tip moves with it. */
  private readonly columns: Vec3[];
  private readonly pivots: Vec3[];

  constructor(readonly screws: JointAxis[]) {
    this.values = new Float64Array(screws.length);
    this.columns = screws.map(() => newVec3());
    this.pivots = screws.map(() => newVec3());
  }

  /** Brings a joint's value within its limits. */
  limit(index: number): void {
    const { min, max } = this.screws[index];
    this.values[index] = Math.min(Math.max(this.values[index], min), max);
  }

  /** The motion of one joint at its value, or with a `way` of -1 its undoing. The next call overwrites it. */
  motionOf(index: number, way: 1 | -1): RigidTransform {
    const { slides, axis, pivot } = this.screws[index];
    const value = way * this.values[index];
    angle.radians = slides ? 0 : value;
    angle.about(axis, step.rotation);
    if (slides) for (let lane = 0; lane < 3; lane++) step.translation[lane] = axis[lane] * value;
    else pin(step, pivot, pivot);
    return step;
  }

  write({ jointValues }: Pose): void {
    const { screws, values } = this;
    for (let index = 0; index < screws.length; index++)
      jointValues[screws[index].joint] = screws[index].rest + values[index];
  }

  /** Forward kinematics. */
  place(keepsAxes = false): RigidTransform {
    const { screws, end } = this;
    quat.identity(end.rotation);
    vec3.zero(end.translation);
    for (let index = 0; index < screws.length; index++) {
      if (keepsAxes) {
        vec3.transformQuat(this.columns[index], screws[index].axis, end.rotation);
        transformPoint(this.pivots[index], end, screws[index].pivot);
      }
      if (this.values[index] !== 0) compose(end, end, this.motionOf(index, 1));
    }
    return end;
  }

  /** Damped least squares from the present values, moving every joint but `held`, until `tip` is on `target`. */
  approach(tip: Vec3, target: Vec3, length: number, held: number): void {
    const { screws, columns, values } = this;
    for (let count = 0; count < MAX_STEPS; count++) {
      vec3.subtract(error, target, transformPoint(reached, this.place(true), tip));
      const distance = vec3.length(error);
      if (distance < CLOSE_ENOUGH * length) return;
      vec3.scale(error, error, Math.min(1, (LONGEST_STEP * length) / distance));
      for (let index = 0; index < screws.length; index++) {
        const column = columns[index];
        if (index === held) vec3.zero(column);
        // A slide is weighed as a hinge one chain's length away.
        else if (screws[index].slides) vec3.scale(column, column, length);
        else vec3.cross(column, column, vec3.subtract(lever, reached, this.pivots[index]));
      }
      // Damping grows with the error, or a target out of reach would make the steps swing to and fro.
      const damping = (DAMPING * DAMPING * length + distance) * length;
      do solveDamped(columns, damping);
      while (this.dropBlocked());
      for (let index = 0; index < screws.length; index++) {
        values[index] += vec3.dot(columns[index], pull) * (screws[index].slides ? length : 1);
        this.limit(index);
      }
    }
    this.place();
  }

  /** Takes out the joints that are being pushed against a limit, and says whether there were any. */
  private dropBlocked(): boolean {
    let dropped = false;
    for (let index = 0; index < this.screws.length; index++) {
      const push = vec3.dot(this.columns[index], pull);
      const { min, max } = this.screws[index];
      if ((push > 0 && this.values[index] >= max) || (push < 0 && this.values[index] <= min)) {
        vec3.zero(this.columns[index]);
        dropped = true;
      }
    }
    return dropped;
  }
}

/** Solves (J·Jᵀ + damping·I)·pull = error by Cramer's rule. */
function solveDamped(columns: Vec3[], damping: number): void {
  for (let axis = 0; axis < 3; axis++) {
    vec3.zero(rows[axis]);
    rows[axis][axis] = damping;
    for (const column of columns) vec3.scaleAndAdd(rows[axis], rows[axis], column, column[axis]);
  }
  const determinant = vec3.dot(rows[0], vec3.cross(lever, rows[1], rows[2]));
  for (let axis = 0; axis < 3; axis++) {
    pull[axis] = vec3.dot(error, vec3.cross(lever, rows[(axis + 1) % 3], rows[(axis + 2) % 3])) / determinant;
  }
}

const angle = new Angle();
const step = newTransform();
const reached = newVec3();
const error = newVec3();
const lever = newVec3();
const pull = newVec3();
const rows = [newVec3(), newVec3(), newVec3()];
