// Moves one part of the body along one axis, whether by a joint or freely.
import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { RestPose } from '../rig/rest-pose.js';
import { clamp, newMat4, newQuat, newVec3, type Vec3 } from '../math/core.js';
import { transformPoint, type RigidTransform } from '../math/rigid-transform.js';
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

/** Moves a free node, from where it is now, by a motion given in rest model space. */
export function carryNode(rest: RestPose, pose: Pose, node: number, motion: RigidTransform): void {
  const translation = pose.translations[node];
  vec3.transformMat4(origin, translation, rest.world[rest.parent(node)] ?? IDENTITY);
  rest.translate(
    pose,
    node,
    vec3.subtract(shift, transformPoint(shift, motion, origin), origin),
    translation,
  );
  rest.rotate(pose, node, motion.rotation, pose.rotations[node]);
}

/** The channels that `carryNode` writes. */
export function channelsOf(target: number): PoseChannel[] {
  return [
    { kind: 'translation', target },
    { kind: 'rotation', target },
  ];
}

export function resetChannels(pose: Pose, channels: readonly PoseChannel[]): void {
  const { nodes, joints } = pose.skeleton;
  for (const { kind, target } of channels) {
    if (kind === 'joint')
      pose.jointValues[target] = clamp(joints[target].rest, joints[target].min, joints[target].max);
    else if (kind === 'rotation') quat.copy(pose.rotations[target], nodes[target].rotation);
    else vec3.copy(pose[`${kind}s`][target], nodes[target][kind]);
  }
}

export function channelsIn(controls: (Control | undefined)[]): PoseChannel[] {
  return controls.flatMap((control) => control?.channel ?? []);
}

const IDENTITY = newMat4();
const origin = newVec3();
const shift = newVec3();
