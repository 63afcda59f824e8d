/** Fits the camera to a walker's hull. It is pure maths, with no GPU state. */
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, toRadians, type Mat4, type Vec3 } from '../math/core.js';
import { highest, lowest } from '../math/series.js';
import type { Frame, FrameBase, StageMotion } from './frame.js';
import { comparedMotion, stageDirection, inPlaceToStage } from './placement.js';

/** A long lens keeps near and far feet comparable. */
const TAN_HALF_FIELD = Math.tan(toRadians(26 / 2));
/** The fraction of the picture that the walker may fill each way. */
const FILL = 0.86;
/** Of the walker's size: belt kept in sight around the feet, or under them when seen edge on. */
const BELT_MARGIN = 0.07;

/** A camera fitted to one frame, in stage space. */
export interface Camera {
  eye: Vec3;
  right: Vec3;
  up: Vec3;
  /** From the walker towards the eye. */
  back: Vec3;
  /** Towards the main light. It follows the camera, so no view is left dark. */
  light: Vec3;
  /** True when the belt is seen edge on. */
  isLevel: boolean;
  projection: Mat4;
  viewProjection: Mat4;
  /** Stage units covered by one CSS pixel at the walker's distance. */
  pixel: number;
  /** How far the belt reaches from the origin before it has faded out. */
  beltRadius: number;
}

/** In the camera's axes: where it looks, and half the height it must see there. */
interface Fit {
  target: Vec3;
  halfHeight: number;
  radius: number;
  beltRadius: number;
}

export function fitCamera(frame: Frame): Camera {
  const { view, azimuth, elevation } = frame.camera;
  const aspect = frame.width / frame.height;
  const isOrthographic = view !== 'orbit';
  const right = stageDirection(azimuth - 90);
  const back = vec3.scale(newVec3(), stageDirection(azimuth), Math.cos(toRadians(elevation)));
  back[1] = Math.sin(toRadians(elevation));
  const up = vec3.cross(newVec3(), back, right);

  const fit: Fit = { target: newVec3(), halfHeight: 0, radius: 0, beltRadius: 0 };
  for (const { motion, weight } of frame.layers) {
    const part = fitHull(
      [motion, comparedMotion(frame)].flatMap((shown) => (shown ? placedHull(shown, frame.aim) : [])),
      [right, up, back],
      aspect,
      isOrthographic,
    );
    vec3.scaleAndAdd(fit.target, fit.target, part.target, weight);
    fit.halfHeight += weight * part.halfHeight;
    fit.radius += weight * part.radius;
    fit.beltRadius += weight * part.beltRadius;
  }
  return aimCamera(frame, { right, up, back, lightUp: [0, 1, 0] }, fit);
}

/** `lightUp` is the side that the light comes from. */
export function aimCamera(
  frame: FrameBase,
  { right, up, back, lightUp }: Record<'right' | 'up' | 'back' | 'lightUp', Vec3>,
  fit: Fit,
): Camera {
  const { view, elevation, zoom } = frame.camera;
  const aspect = frame.width / frame.height;
  const isOrthographic = view !== 'orbit';
  const light = vec3.scale(newVec3(), lightUp, 0.8);
  vec3.scaleAndAdd(light, light, right, -0.3);
  vec3.normalize(light, vec3.scaleAndAdd(light, light, back, 0.62));

  const distance = Math.max(fit.halfHeight / TAN_HALF_FIELD, isOrthographic ? 4 * fit.beltRadius : 0);
  // Zoom narrows the lens and sinks towards the feet, which are what one zooms in to see.
  const halfHeight = fit.halfHeight / zoom;
  const sink = Math.max(0, 1 - 1 / zoom);
  const target = newVec3();
  vec3.scaleAndAdd(target, target, right, fit.target[0]);
  vec3.scaleAndAdd(target, target, up, fit.target[1] * (1 - sink));
  vec3.scaleAndAdd(target, target, back, fit.target[2]);
  const eye = vec3.scaleAndAdd(newVec3(), target, back, distance);

  const depth = 2 * Math.max(fit.radius, fit.beltRadius);
  const near = Math.max(distance - depth, distance / 20);
  const projection = newMat4();
  if (isOrthographic) {
    const halfWidth = halfHeight * aspect;
    mat4.ortho(projection, -halfWidth, halfWidth, -halfHeight, halfHeight, near, distance + depth);
  } else {
    mat4.perspective(projection, 2 * Math.atan(halfHeight / distance), aspect, near, distance + depth);
  }
  const viewProjection = newMat4();
  mat4.multiply(viewProjection, projection, mat4.lookAt(newMat4(), eye, target, up));
  return {
    eye,
    right,
    up,
    back,
    light,
    isLevel: isOrthographic && elevation === 0,
    projection,
    viewProjection,
    pixel: (2 * halfHeight * frame.pixelRatio) / frame.height,
    beltRadius: fit.beltRadius,
  };
}

function placedHull(motion: StageMotion, aim: number): Vec3[] {
  const toStage = inPlaceToStage(motion, aim);
  return motion.hull.map((point) => vec3.transformMat4(newVec3(), point, toStage));
}

function fitHull(hull: Vec3[], axes: Vec3[], aspect: number, isOrthographic: boolean): Fit {
  const radius = Math.max(...hull.map((point) => vec3.length(point)), 1e-3);
  const spread = Math.max(...hull.map(([x, , z]) => Math.hypot(x, z)));
  const lowest = Math.min(...hull.map((point) => point[1]));
  const margin = BELT_MARGIN * radius;
  const belt = hull
    .filter((point) => point[1] < lowest + 2 * margin)
    .map(([x, , z]) => newVec3(x, -margin, z));
  const points = [...hull, ...belt].map((point) => axes.map((axis) => vec3.dot(point, axis)) as Vec3);

  const depths = points.map((point) => point[2]);
  const middleDepth = (Math.min(...depths) + Math.max(...depths)) / 2;
  const slope = isOrthographic ? 0 : TAN_HALF_FIELD * FILL;
  const across = span(points, 0, slope * aspect, middleDepth);
  const upward = span(points, 1, slope, middleDepth);
  return {
    target: [across.middle, upward.middle, middleDepth],
    halfHeight: Math.max(across.half / aspect, upward.half) / FILL,
    radius,
    beltRadius: 1.35 * spread + 0.85 * radius,
  };
}

/** The narrowest window at `middleDepth`, along one axis, whose sloping sides enclose every point. */
function span(
  points: Vec3[],
  axis: number,
  slope: number,
  middleDepth: number,
): { middle: number; half: number } {
  const spread = (point: Vec3): number => slope * (point[2] - middleDepth);
  const low = lowest(points, (point) => point[axis] - spread(point));
  const high = highest(points, (point) => point[axis] + spread(point));
  return { middle: (low + high) / 2, half: (high - low) / 2 };
}
