// What every solver needs in order to work from a start pose: where its parts are, and the goal relative to it.
import { quat, vec3 } from 'gl-matrix';
import { newQuat, type Vec3 } from '../math/core.js';
import {
  newTransform,
  pin,
  relativeTo,
  transformPoint,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { inverseRotation } from '../math/rotation.js';
import type { Pose } from '../rig/pose.js';
import type { IkOptions } from './leg-solver.js';
import type { RestPose } from '../rig/rest-pose.js';

/** How `node` has moved from rest in `pose`, relative to the node `parent`. With no pose, not at all. */
export function startTransform(
  rest: RestPose,
  pose: Pose | undefined,
  parent: number,
  node: number,
): RigidTransform {
  const out = newTransform();
  if (!pose) return out;
  return relativeTo(out, rest.motionOf(pose, parent, newTransform()), rest.motionOf(pose, node, out));
}

/**
 * The transform, relative to `parent`, that takes the foot from the start pose to `goal`, or `weight` of the
 * way there with the end effector on a straight line.
 */
export function correctionTo(
  out: RigidTransform,
  parent: RigidTransform,
  goal: RigidTransform,
  { foot, effector }: { foot: RigidTransform; effector: Vec3 },
  options?: IkOptions,
): RigidTransform {
  relativeTo(out, parent, goal);
  if (!options) return out;
  const { weight = 1 } = options;
  quat.multiply(out.rotation, out.rotation, inverseRotation(foot.rotation));
  const target = transformPoint([0, 0, 0], pin(out, foot.translation, out.translation), effector);
  quat.normalize(out.rotation, quat.slerp(out.rotation, newQuat(), out.rotation, weight));
  return pin(out, effector, vec3.lerp(target, effector, target, weight));
}
