// Moves one part of the body along one axis, whether by a joint or freely.
import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { RestPose } from '../rig/rest-pose.js';
import { clamp, newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';

/** The cosine above which a joint's axis will do for the one wanted. */
const ALIGNED = 0.85;

/** One way to move one part, the same for a free node and for a joint. Amounts are radians or rig units. */
export interface Control {
  node: number;
  channel: PoseChannel;
  /** The least amount that limits allow. */
  min: number;
  /** Adds to whatever the pose already holds. */
  move(pose: Pose, amount: number): void;
}

/**
 * A control that turns about, or slides along, a unit `axis` of rest model space. It moves the first of
 * `nodes` on a free rig, and the first that has such a joint on a jointed one.
 */
export function findControl(
  rest: RestPose,
  nodes: number[],
  kind: 'rotation' | 'translation',
  axis: Vec3,
): Control | undefined {
  if (nodes.length > 0 && rest.skeleton.joints.length === 0) return freeControl(rest, nodes[0], kind, axis);
  for (const node of nodes) {
    for (const jointAxis of rest.jointAxes(node)) {
      const gain = vec3.dot(jointAxis.axis, axis);
      if (
        jointAxis.slides !== (kind === 'translation') ||
        Math.abs(gain) < ALIGNED * vec3.length(jointAxis.axis)
      )
        continue;
      const { joint, rest: atRest, min, max } = jointAxis;
      return {
        node,
        channel: { kind: 'joint', target: joint },
        min: Math.min(min * gain, max * gain),
        move({ jointValues }, amount) {
          jointValues[joint] = clamp(jointValues[joint] + amount / gain, atRest + min, atRest + max);
        },
      };
    }
  }
  return undefined;
}

function freeControl(rest: RestPose, node: number, kind: 'rotation' | 'translation', axis: Vec3): Control {
  const rotation = newQuat();
  const offset = newVec3();
  return {
    node,
    channel: { kind, target: node },
    min: -Infinity,
    move(pose, amount) {
      if (kind === 'rotation') {
        quat.setAxisAngle(rotation, axis, amount);
        rest.rotate(pose, node, rotation, pose.rotations[node]);
      } else {
        vec3.scale(offset, axis, amount);
        rest.translate(pose, node, offset, pose.translations[node]);
      }
    },
  };
}

export function resetControls(pose: Pose, controls: Control[]): void {
  const { nodes, joints } = pose.skeleton;
  for (const { channel } of controls) {
    const { kind, target } = channel;
    if (kind === 'joint')
      pose.jointValues[target] = clamp(joints[target].rest, joints[target].min, joints[target].max);
    else if (kind === 'rotation') quat.copy(pose.rotations[target], nodes[target].rotation);
    else vec3.copy(pose.translations[target], nodes[target].translation);
  }
}
