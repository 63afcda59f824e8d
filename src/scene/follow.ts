/** Places a reactive walker on the stage, and the camera that follows it. */
import { mat4, vec3 } from 'gl-matrix';
import { clamp, ease, newMat4, newVec3, toRadians, type Mat4, type Vec3 } from '../math/core.js';
import { cross, unit } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import { aimCamera, type Camera } from './camera.js';
import { FOCUS, type CourseFrame } from './course.js';

/** A course is walked in a plane and open at its sides, so the camera stands this many degrees nearer the side. */
const SIDEWARD = 14;
/** From in front, treads hide the risers of a climb, so for that it goes this many degrees further round. */
const REARWARD = 48;
/** Degrees of elevation. Seen edge on, an open surface would vanish. */
const LOWEST = 9;
/** Walker radii at which the terrain has faded out. */
export const SIGHT = 7;

export function vectorAt(values: Float32Array, offset: number): Vec3 {
  return [values[offset], values[offset + 1], values[offset + 2]];
}

/** Returns the matrix from terrain space to stage space. */
export function poseOnCourse(pose: Pose, { course, moment }: CourseFrame): Mat4 {
  pose.reset().world.forEach((matrix, node) => mat4.copy(matrix, moment.world.subarray(node * 16)));
  const toStage = mat4.fromScaling(newMat4(), newVec3().fill(1 / course.legLength));
  return mat4.translate(toStage, toStage, vec3.negate(newVec3(), vectorAt(moment.focus, FOCUS.centre)));
}

/** The walker's smoothed orientation, as unit vectors at right angles. */
export function orientationOf({ moment: { focus } }: CourseFrame): Record<'right' | 'up' | 'ahead', Vec3> {
  const up = unit(vectorAt(focus, FOCUS.up));
  const ahead = unit(cross(up, vectorAt(focus, FOCUS.right)));
  return { right: cross(ahead, up), up, ahead };
}

/**
 * The orbit is in the walker's own frame, so the camera is always on the open side of its surface: below it
 * on a ceiling. The picture keeps the world upright. The walker's centre is the origin of stage space.
 */
export function followCamera(frame: CourseFrame): Camera {
  const { camera, course, moment, isSteered } = frame;
  const walker = orientationOf(frame);
  const isSpectator = camera.view === 'orbit' && !isSteered;
  const swing = isSpectator ? SIDEWARD + REARWARD * ease(moment.focus[FOCUS.climbing]) : 0;
  const azimuth = toRadians(camera.azimuth + swing);
  const elevation = toRadians(Math.max(camera.elevation, LOWEST));
  // Ahead of a walker that climbs down lies the floor, so a spectator keeps a little above it on a wall.
  const ahead: Vec3 = isSpectator
    ? [walker.ahead[0], Math.abs(walker.ahead[1]) * 0.7, walker.ahead[2]]
    : walker.ahead;
  const level = blend(ahead, Math.cos(azimuth), walker.right, Math.sin(azimuth));
  const back = unit(blend(level, Math.cos(elevation), walker.up, Math.sin(elevation)));
  const walkerUp = blend(level, -Math.sin(elevation), walker.up, Math.cos(elevation));
  // Looking straight up or down, the world has no upright to keep.
  const steepness = isSteered || camera.view === 'top' ? 1 : clamp((Math.abs(back[1]) - 0.8) / 0.18, 0, 1);
  const right = unit(cross(blend([0, 1, 0], 1 - steepness, walkerUp, steepness), back));
  const up = cross(back, right);

  const aspect = frame.width / frame.height;
  const radius = course.radius / course.legLength;
  const walkerHalfHeight = moment.focus[FOCUS.halfHeight] / course.legLength;
  // A long, low walker needs its whole length upright only while it climbs.
  const upright = clamp(1.1 * walkerHalfHeight + 0.4 * radius + 0.5, 0, 1.2 * radius);
  const headroom = (1.2 * course.headroom) / course.legLength;
  const halfHeight = Math.max(
    (1.3 * radius) / aspect,
    steepness > 0 ? 1.15 * radius : upright,
    headroom,
    1.2,
  );
  return aimCamera(
    frame,
    { right, up, back, lightUp: walker.up },
    { target: newVec3(), halfHeight, radius, beltRadius: SIGHT * radius },
  );
}

function blend(first: Vec3, firstWeight: number, second: Vec3, secondWeight: number): Vec3 {
  return vec3.scaleAndAdd(newVec3(), vec3.scale(newVec3(), first, firstWeight), second, secondWeight);
}
