// Averages the frames of a take, whichever way each faces.
import { mat4, quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../../math/core.js';
import { inverseRotation, productOf, relativeRotation, shortestArc } from '../../math/rotation.js';
import { maxBy, minBy } from '../../math/series.js';
import { UP } from '../../math/vector.js';
import { Pose } from '../../rig/pose.js';

const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 1, 0],
];

export function worldRotation({ world }: Pose, node: number): Quat {
  const rotation = node < 0 ? newQuat() : mat4.getRotation(newQuat(), world[node]);
  return quat.normalize(rotation, rotation);
}

export function setWorldRotation(pose: Pose, node: number, rotation: Quat): void {
  relativeRotation(pose.rotations[node], worldRotation(pose, pose.skeleton.nodes[node].parent), rotation);
  pose.updateWorld();
}

export function meanPose(poses: readonly Pose[]): Pose {
  const mean = new Pose(poses[0].skeleton);
  poses.forEach((pose, index) => mean.blendTowards(pose, 1 / (index + 1)));
  return mean.updateWorld();
}

/** Turns each pose about the upright, until the most level of the pelvis's own axes lies along x or z. */
export function alignHeadings(poses: readonly Pose[], pelvis: number): void {
  const turned = (axis: Vec3, pose: Pose): Vec3 =>
    vec3.transformQuat(newVec3(), axis, worldRotation(pose, pelvis));
  const level = minBy(AXES, (axis) =>
    poses.reduce((total, pose) => total + Math.abs(turned(axis, pose)[1]), 0),
  );
  const wanted = level[1] === 0 ? level : AXES[0];
  for (const pose of poses) {
    const [x, , z] = turned(level, pose);
    const angle = Math.atan2(wanted[0], wanted[2]) - Math.atan2(x, z);
    setWorldRotation(
      pose,
      pelvis,
      productOf(quat.setAxisAngle(newQuat(), UP, angle), worldRotation(pose, pelvis)),
    );
  }
}

/** The rotation less its lean: the axis that it brings nearest to upright is made so. */
export function withoutLean(rotation: Quat): Quat {
  const up = vec3.transformQuat(newVec3(), UP, inverseRotation(rotation));
  const axis = maxBy(AXES, (each) => Math.abs(vec3.dot(each, up))) ?? UP;
  const own = vec3.scale(newVec3(), axis, Math.sign(vec3.dot(axis, up)));
  return productOf(rotation, shortestArc(newQuat(), own, up));
}
