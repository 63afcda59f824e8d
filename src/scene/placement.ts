/** Conversions from a motion's measured data to stage space. */
import { mat4, vec3 } from 'gl-matrix';
import { carryOnBelt } from '../math/belt.js';
import { newMat4, newVec3, toRadians, type Mat4, type Vec3 } from '../math/core.js';
import { ORIGIN } from '../math/vector.js';
import type { Frame, StageMotion } from './frame.js';

/** From in-place space to stage space, for a walker turned `aim` degrees clockwise. */
export function inPlaceToStage(motion: StageMotion, aim: number): Mat4 {
  const { forward, legLength, measurement } = motion;
  const out = mat4.fromYRotation(newMat4(), -Math.atan2(forward[0], forward[2]) - toRadians(aim));
  mat4.scale(out, out, [1 / legLength, 1 / legLength, 1 / legLength]);
  mat4.translate(out, out, vec3.negate(newVec3(), measurement.belt.centre));
  return out;
}

/** The ghost's motion at the walker's scale, so that a change of size shows. */
export function comparedMotion({ ghost, layers }: Frame): StageMotion | undefined {
  return ghost && { ...ghost.motion, legLength: layers[layers.length - 1].motion.legLength };
}

/** Reads entry `sample` of a trace of x, y, z triples. */
export function pointAt(trace: Float32Array, sample: number, out: Vec3 = newVec3()): Vec3 {
  vec3.set(out, trace[sample * 3], trace[sample * 3 + 1], trace[sample * 3 + 2]);
  return out;
}

/** The level unit vector `degrees` clockwise from +z. */
export function stageDirection(degrees: number): Vec3 {
  return [-Math.sin(toRadians(degrees)), 0, Math.cos(toRadians(degrees))];
}

/** Carries a stage-space point that lies on the belt `seconds` on in time. */
export function rideBelt(point: Vec3, motion: StageMotion, aim: number, seconds: number): Vec3 {
  const { speed, heading, turn } = motion.measurement.belt;
  const belt = {
    speed: speed / motion.legLength,
    direction: stageDirection(aim + heading),
    turn,
    centre: ORIGIN,
  };
  return carryOnBelt(point, belt, point, seconds);
}
