/** Places the feet of a frame on the belt, and draws their contact marks. */
import { vec3 } from 'gl-matrix';
import { FootState } from '../analysis/measurement.js';
import { newVec3, TAU, type Mat4, type Vec3 } from '../math/core.js';
import type { Camera } from '../scene/camera.js';
import { sampleAt, type Frame, type StageMotion } from '../scene/frame.js';
import type { StageColors } from './palette.js';
import { pointAt, inPlaceToStage } from '../scene/placement.js';
import type { OverlayBatch } from './overlay-batch.js';

const RING_SIDES = 16;
/** Leg lengths: the height at which a foot's own shadow has faded to nothing. */
const SHADOW_REACH = 0.3;
/** Leg lengths: how far a contact mark stands out from the sole, unless that would be under `MARK_PIXELS`. */
const MARK_MARGIN = 0.035;
const MARK_PIXELS = 3.5;

/** One foot at one moment, in stage space. */
export interface FootMarker {
  /** The middle of the sole, at the height of its lowest point. */
  point: Vec3;
  state: number;
  /** About `point`: for each corner of a ring, the point of the sole that reaches farthest that way. */
  sole: Vec3[];
}

/** Per motion: its soles, and the aim that they are rotated to. */
const lastSoles = new WeakMap<StageMotion, { aim: number; soles: Vec3[][] }>();
/** Per corner of a ring: its outward direction. */
const OUTWARDS = Array.from({ length: RING_SIDES }, (_, corner) => {
  const angle = (TAU * (corner + 0.5)) / RING_SIDES;
  return newVec3(Math.cos(angle), 0, Math.sin(angle));
});

export function feetOf({ layers, aim, blend }: Frame): FootMarker[] {
  const { motion, phase } = layers[layers.length - 1];
  const sample = sampleAt(motion, phase);
  const toStage = inPlaceToStage(motion, aim);
  return motion.measurement.legs.map(({ path, states }, leg) => {
    const foot = blend?.feet[leg];
    const point = vec3.transformMat4(newVec3(), foot?.point ?? pointAt(path, sample), toStage);
    if (!foot) return { point, state: states[sample], sole: solesOf(motion, aim)[leg] };
    // A fault of the motion's own still shows.
    const held = foot.isDown ? FootState.planted : FootState.swing;
    const state = states[sample] > FootState.planted ? states[sample] : held;
    return { point, state, sole: soleOf(motion.soles[leg], inPlaceToStage(motion, aim - foot.yaw)) };
  });
}

function solesOf(motion: StageMotion, aim: number): Vec3[][] {
  const last = lastSoles.get(motion);
  if (last?.aim === aim) return last.soles;
  const toStage = inPlaceToStage(motion, aim);
  const soles = motion.soles.map((outline) => soleOf(outline, toStage));
  lastSoles.set(motion, { aim, soles });
  return soles;
}

function soleOf(outline: ArrayLike<number>, toStage: Mat4): Vec3[] {
  const points: Vec3[] = [];
  for (let at = 0; at < outline.length; at += 2)
    points.push(levelOffset(outline[at], outline[at + 1], toStage));
  return OUTWARDS.map((outward) =>
    points.reduce(
      (best, next) => (vec3.dot(next, outward) > vec3.dot(best, outward) ? next : best),
      points[0] ?? newVec3(),
    ),
  );
}

/** A level displacement in in-place space, as one in stage space. */
export function levelOffset(x: number, z: number, matrix: Mat4): Vec3 {
  return newVec3(matrix[0] * x + matrix[8] * z, 0, matrix[2] * x + matrix[10] * z);
}

/** A rounded ring on the belt, `margin` outside a sole that stands at `centre`. */
export function ringAround(centre: Vec3, sole: readonly Vec3[], margin: number): Vec3[] {
  return OUTWARDS.map(([x, , z], corner) =>
    newVec3(centre[0] + sole[corner][0] + x * margin, 0, centre[2] + sole[corner][2] + z * margin),
  );
}

export function markMargin(camera: Camera): number {
  return Math.max(MARK_MARGIN, MARK_PIXELS * camera.pixel);
}

/** A shadow that tightens as each foot nears the belt, and a coloured pad under each foot that is down. */
export function drawContacts(
  batch: OverlayBatch,
  feet: readonly FootMarker[],
  camera: Camera,
  palette: StageColors,
): void {
  const margin = markMargin(camera);
  for (const { point, state, sole } of feet) {
    const isDown = state !== FootState.swing;
    if (camera.isLevel) {
      if (isDown) drawEdgeMark(batch, ringAround(point, sole, margin / 2), camera, palette.states[state]);
      continue;
    }
    const nearness = isDown ? 1 : Math.max(0, 1 - point[1] / SHADOW_REACH);
    const darkness = 1.6 * palette.shadowOpacity * Math.min(1, nearness) ** 2;
    const core = ringAround(point, sole, isDown ? margin : 0);
    batch.fill(core, isDown ? palette.states[state] : palette.shadow, isDown ? 0.9 : darkness);
    batch.band(
      core,
      ringAround(point, sole, margin * (isDown ? 2 : 3 - nearness)),
      palette.shadow,
      darkness,
      0,
    );
  }
}

function drawEdgeMark(batch: OverlayBatch, ring: Vec3[], camera: Camera, color: StageColors['ink']): void {
  const across = ring.map((point) => vec3.dot(point, camera.right));
  const [from, to] = [Math.min(...across), Math.max(...across)].map((offset) =>
    vec3.scaleAndAdd(newVec3(), [0, -2.5 * camera.pixel, 0], camera.right, offset),
  );
  batch.line(from, to, 5, color);
}
