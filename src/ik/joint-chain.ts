import { quat, vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import {
  compose,
  copyTransform,
  transformPoint,
  newTransform,
  pin,
  type RigidTransform,
} from '../math/rigid-transform.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Fractions of the chain's length. Less damping converges faster but kicks near a straight leg. */
const DAMPING = 0.04;
const LONGEST_STEP = 0.2;
const CLOSE_ENOUGH = 1e-4;
const MAX_STEPS = 16;
const IDENTITY = newTransform();

/** Joints in series, with their values, relative to the node that they hang from. */
export class JointChain {
  /** Change them only by `set`. */
  readonly values: Float64Array;
  /** After `update`: the transform of what hangs from the last joint. */
  readonly end = newTransform();
  /** Per joint, its own transform at its value. */
  readonly transforms: RigidTransform[];
  /** Per joint, its column of the Jacobian: how the end effector moves with it. */
  private readonly columns: Vec3[];
  private readonly pivots: Vec3[];

  constructor(readonly joints: JointAxis[]) {
    this.values = new Float64Array(joints.length);
    this.transforms = joints.map(newTransform);
    this.columns = joints.map(() => newVec3());
    this.pivots = joints.map(() => newVec3());
  }

  /** Sets a joint as near to `value` as its limits allow, and returns what it was set to. */
  set(index: number, value: number): number {
    const joint = this.joints[index];
    const limited = (this.values[index] = clamp(value, joint.min, joint.max));
    jointTransform(this.transforms[index], joint, limited);
    return limited;
  }

  reset(): void {
    this.values.fill(0);
    for (const transform of this.transforms) copyTransform(transform, IDENTITY);
  }

  write({ jointValues }: Pose): void {
    const { joints, values } = this;
    for (let index = 0; index < joints.length; index++)
      jointValues[joints[index].joint] = joints[index].rest + values[index];
  }

  /** Forward kinematics. */
  update(keepsAxes = false): RigidTransform {
    const { joints, end } = this;
    copyTransform(end, IDENTITY);
    for (let index = 0; index < joints.length; index++) {
      if (keepsAxes) {
        vec3.transformQuat(this.columns[index], joints[index].axis, end.rotation);
        transformPoint(this.pivots[index], end, joints[index].pivot);
      }
      if (this.values[index] !== 0) compose(end, end, this.transforms[index]);
    }
    return end;
  }

  /** Damped least squares from the present values, moving every joint but `held`, until `effector` is on `target`. */
  approach(effector: Vec3, target: Vec3, length: number, held: number): void {
    const { joints, columns, values } = this;
    for (let count = 0; count < MAX_STEPS; count++) {
      vec3.subtract(error, target, transformPoint(reached, this.update(true), effector));
      const distance = vec3.length(error);
      if (distance < CLOSE_ENOUGH * length) return;
      vec3.scale(error, error, Math.min(1, (LONGEST_STEP * length) / distance));
      for (let index = 0; index < joints.length; index++) {
        const column = columns[index];
        if (index === held) vec3.zero(column);
        // A slide is weighed as a hinge one chain's length away.
        else if (joints[index].slides) vec3.scale(column, column, length);
        else vec3.cross(column, column, vec3.subtract(lever, reached, this.pivots[index]));
      }
      // Damping grows with the error, or a target out of reach would make the steps swing to and fro.
      const damping = (DAMPING * DAMPING * length + distance) * length;
      do solveDamped(columns, damping);
      while (this.dropBlocked());
      for (let index = 0; index < joints.length; index++) {
        this.set(index, values[index] + vec3.dot(columns[index], pull) * (joints[index].slides ? length : 1));
      }
    }
    this.update();
  }

  /** Takes out the joints that are being pushed against a limit, and says whether there were any. */
  private dropBlocked(): boolean {
    let dropped = false;
    for (let index = 0; index < this.joints.length; index++) {
      const push = vec3.dot(this.columns[index], pull);
      const { min, max } = this.joints[index];
      if ((push > 0 && this.values[index] >= max) || (push < 0 && this.values[index] <= min)) {
        vec3.zero(this.columns[index]);
        dropped = true;
      }
    }
    return dropped;
  }
}

/**
 * The joints as they lie in `pose`, below a part that is at `above`, with values and limits that count from
 * that pose; and the transform of what hangs from them. With no pose, copies of them at rest.
 */
export function poseJoints(
  atRest: JointAxis[],
  pose: Pose | undefined,
  above: RigidTransform,
): { joints: JointAxis[]; end: RigidTransform } {
  const end = copyTransform(newTransform(), above);
  const joints = atRest.map((joint) => {
    const { rest, min, max } = joint;
    const value = pose ? clamp(pose.jointValues[joint.joint] - rest, min, max) : 0;
    const axis = vec3.transformQuat(newVec3(), joint.axis, end.rotation);
    const pivot = transformPoint(newVec3(), end, joint.pivot);
    compose(end, end, jointTransform(newTransform(), joint, value));
    return { ...joint, axis, pivot, rest: rest + value, min: min - value, max: max - value };
  });
  return { joints, end };
}

function jointTransform(
  out: RigidTransform,
  { slides, axis, pivot }: JointAxis,
  value: number,
): RigidTransform {
  quat.setAxisAngle(out.rotation, axis, slides ? 0 : value);
  if (!slides) return pin(out, pivot, pivot);
  vec3.scale(out.translation, axis, value);
  return out;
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

const reached = newVec3();
const error = newVec3();
const lever = newVec3();
const pull = newVec3();
const rows = [newVec3(), newVec3(), newVec3()];
