import { vec3 } from 'gl-matrix';
import { FootState } from '../analysis/measurement.js';
import { newVec3, TAU, type Mat4, type Vec3 } from '../rig/math.js';
import type { Camera } from './camera.js';
import type { Frame, StageMotion } from './frame.js';
import type { Palette } from './palette.js';
import { pointAt, sampleAt, stationToStage } from './placement.js';
import type { Sketch } from './sketch.js';

const RING_SIDES = 16;
/** Leg lengths: the height at which a foot's own shadow has faded to nothing. */
const SHADOW_REACH = 0.3;
/** Leg lengths: how far a contact mark stands out from the sole, unless that would be under `MARK_PIXELS`. */
const MARK_MARGIN = 0.035;
const MARK_PIXELS = 3.5;

/** One foot at one moment, in stage space. */
export interface Foot {
  /** The middle of the sole, at the height of its lowest point. */
  point: Vec3;
  state: number;
  /** The sole's corners about `point`. Never empty. */
  sole: Vec3[];
}

export function feetOf(frame: Frame): Foot[] {
  const newest = frame.layers[frame.layers.length - 1];
  const placements = frame.layers.map(({ motion }) => stationToStage(motion, frame.aim));
  const blended = newVec3();
  return newest.motion.measurement.legs.map(({ states }, leg) => {
    const point = newVec3();
    frame.layers.forEach(({ motion, phase, weight }, layer) => {
      pointAt(motion.measurement.legs[leg].path, sampleAt(motion, phase), blended);
      vec3.scaleAndAdd(point, point, vec3.transformMat4(blended, blended, placements[layer]), weight);
    });
    return {
      point,
      state: states[sampleAt(newest.motion, newest.phase)],
      sole: soleOf(newest.motion, leg, placements[placements.length - 1]),
    };
  });
}

function soleOf(motion: StageMotion, leg: number, toStage: Mat4): Vec3[] {
  const outline = motion.soles[leg];
  const sole: Vec3[] = [];
  for (let at = 0; at < outline.length; at += 2)
    sole.push(levelOffset(outline[at], outline[at + 1], toStage));
  return sole.length > 0 ? sole : [newVec3()];
}

/** A level displacement in station space, as one in stage space. */
export function levelOffset(x: number, z: number, toStage: Mat4): Vec3 {
  return [toStage[0] * x + toStage[8] * z, 0, toStage[2] * x + toStage[10] * z];
}

/** A rounded ring on the belt, `margin` outside a sole that stands at `centre`. */
export function ringAround(centre: Vec3, sole: readonly Vec3[], margin: number): Vec3[] {
  return Array.from({ length: RING_SIDES }, (_, corner) => {
    const x = Math.cos((TAU * (corner + 0.5)) / RING_SIDES);
    const z = Math.sin((TAU * (corner + 0.5)) / RING_SIDES);
    const farthest = sole.reduce((best, next) =>
      next[0] * x + next[2] * z > best[0] * x + best[2] * z ? next : best,
    );
    return [centre[0] + farthest[0] + x * margin, 0, centre[2] + farthest[2] + z * margin];
  });
}

export function markMargin(camera: Camera): number {
  return Math.max(MARK_MARGIN, MARK_PIXELS * camera.pixel);
}

/** A shadow that tightens as each foot nears the belt, and a coloured pad under each foot that is down. */
export function drawContacts(sketch: Sketch, feet: readonly Foot[], camera: Camera, palette: Palette): void {
  const margin = markMargin(camera);
  for (const { point, state, sole } of feet) {
    const isDown = state !== FootState.swing;
    if (camera.isLevel) {
      if (isDown) drawEdgeMark(sketch, ringAround(point, sole, margin / 2), camera, palette.states[state]);
      continue;
    }
    const nearness = isDown ? 1 : Math.max(0, 1 - point[1] / SHADOW_REACH);
    const darkness = 1.6 * palette.shadowOpacity * Math.min(1, nearness) ** 2;
    const core = ringAround(point, sole, isDown ? margin : 0);
    sketch.fill(core, isDown ? palette.states[state] : palette.shadow, isDown ? 0.9 : darkness);
    sketch.band(
      core,
      ringAround(point, sole, margin * (isDown ? 2 : 3 - nearness)),
      palette.shadow,
      darkness,
      0,
    );
  }
}

function drawEdgeMark(sketch: Sketch, ring: Vec3[], camera: Camera, color: Palette['ink']): void {
  const across = ring.map((point) => vec3.dot(point, camera.right));
  const [from, to] = [Math.min(...across), Math.max(...across)].map(
    (offset) => vec3.scaleAndAdd(newVec3(), [0, -2.5 * camera.pixel, 0], camera.right, offset) as Vec3,
  );
  sketch.line(from, to, 5, color);
}
