import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { JointAxis, RestPose } from '../rig/rest-pose.js';
import { lerp, newQuat, toRadians, type Quat } from '../math/core.js';
import { productOf } from '../math/rotation.js';
import type { Pose } from '../rig/pose.js';

/** The most that a part of a leg rotates on its parent in one step. A sound swing stays under it. */
const MAX_ANGLE = toRadians(44);
const MIN_DOT = Math.cos(MAX_ANGLE / 2);

/** Solvers have no memory, so their answers can jump. This spreads a jump over as many steps as it needs. */
export class JointRateLimiter {
  /** The leg's hinges, grouped by the node that they rotate. */
  private readonly hinges: JointAxis[][];

  /** `previous` holds the leg as it was a step ago. Legs may share it. */
  constructor(
    rest: RestPose,
    private readonly channels: PoseChannel[],
    private readonly previous: Pose,
  ) {
    const joints = channels.filter(({ kind }) => kind === 'joint').map(({ target }) => target);
    this.hinges = [...new Set(joints.map((joint) => rest.skeleton.joints[joint].node))].map((node) =>
      rest.jointAxes(node).filter(({ joint, slides }) => !slides && joints.includes(joint)),
    );
  }

  /** Takes the whole leg in `pose` back towards its last step, until no part of it rotates too fast. */
  limit(pose: Pose): void {
    const excess = 1 - MAX_ANGLE / this.largestAngle(pose);
    if (excess > 0) this.blend(pose, this.previous, excess);
    this.remember(pose);
  }

  remember(pose: Pose): void {
    const { previous } = this;
    for (const { kind, target } of this.channels) {
      if (kind === 'joint') previous.jointValues[target] = pose.jointValues[target];
      else if (kind === 'rotation') quat.copy(previous.rotations[target], pose.rotations[target]);
      else vec3.copy(previous.translations[target], pose.translations[target]);
    }
  }

  private blend({ jointValues, rotations, translations }: Pose, to: Pose, t: number): void {
    for (const { kind, target } of this.channels) {
      if (kind === 'joint') jointValues[target] = lerp(jointValues[target], to.jointValues[target], t);
      else if (kind === 'rotation') quat.slerp(rotations[target], rotations[target], to.rotations[target], t);
      else vec3.lerp(translations[target], translations[target], to.translations[target], t);
    }
  }

  /** Radians, and never less than `MAX_ANGLE`. */
  private largestAngle(pose: Pose): number {
    const { previous } = this;
    let largest = MAX_ANGLE;
    for (const { kind, target } of this.channels) {
      const dot =
        kind === 'rotation' ? Math.abs(quat.dot(previous.rotations[target], pose.rotations[target])) : 1;
      if (dot < MIN_DOT) largest = Math.max(largest, 2 * Math.acos(dot));
    }
    for (const hinges of this.hinges) {
      // The sum is an upper bound, since the hinges of one node may undo one another.
      let sum = 0;
      for (const { joint } of hinges) sum += Math.abs(pose.jointValues[joint] - previous.jointValues[joint]);
      if (sum > largest && quat.dot(rotationOf(hinges, previous), rotationOf(hinges, pose)) <= MIN_DOT)
        largest = sum;
    }
    return largest;
  }
}

function rotationOf(hinges: JointAxis[], { jointValues }: Pose): Quat {
  return productOf(
    ...hinges.map(({ axis, joint, rest }) => quat.setAxisAngle(newQuat(), axis, jointValues[joint] - rest)),
  );
}
