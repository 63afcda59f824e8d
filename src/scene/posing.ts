/** Poses a walker on the treadmill. Each function returns the matrix that holds the pose in place on the stage. */
import { mat4 } from 'gl-matrix';
import { beltAgainst, carryOnBelt } from '../math/belt.js';
import { newVec3, toRadians, type Mat4 } from '../math/core.js';
import { ORIGIN } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import type { Frame, StageMotion } from './frame.js';
import { inPlaceToStage } from './placement.js';

export function poseMotion(pose: Pose, motion: StageMotion, phase: number, aim: number): Mat4 {
  pose.sample(motion.clip, phase).updateWorld();
  const root = beltAgainst(motion.measurement, motion.measurement.belt.centre);
  const held = inPlaceToStage(motion, aim);
  mat4.translate(held, held, carryOnBelt(newVec3(), root, ORIGIN, phase));
  return mat4.rotateY(held, held, toRadians(root.turn) * phase);
}

export function poseFrame(pose: Pose, { layers, aim, blend }: Pick<Frame, 'layers' | 'aim' | 'blend'>): Mat4 {
  const { motion, phase } = layers[layers.length - 1];
  if (!blend) return poseMotion(pose, motion, phase, aim);
  pose.world.forEach((matrix, node) => mat4.copy(matrix, blend.world.subarray(node * 16)));
  Object.assign(pose.morphWeights, blend.morphWeights);
  return inPlaceToStage(motion, aim);
}
