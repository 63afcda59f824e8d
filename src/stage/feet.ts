import { vec3 } from 'gl-matrix';
import { FootState } from '../analysis/measurement.js';
import { newMat4, newVec3, TAU, type Mat4, type Vec3 } from '../math/core.js';
import type { Camera } from './camera.js';
import type { Frame, StageMotion } from '../scene/frame.js';
import type { StageColors } from './palette.js';
import { pointAt, sampleAt, inPlaceToStage } from './placement.js';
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

/** Per motion: its feet, which each frame moves, and the aim that their soles are turned to. */
const lastFeet = new WeakMap<StageMotion, { aim: number; feet: FootMarker[] }>();
const toStage = newMat4();
const place = newVec3();
const [core, rim] = [newRing(), newRing()];
/** Per corner of a ring: x and z of the way out. */
const OUTWARDS = Float64Array.from({ length: 2 * RING_SIDES }, (_, at) =>
  (at % 2 ? Math.sin : Math.cos)((TAU * ((at >> 1) + 0.5)) / RING_SIDES),
);

/** The next call for the same motion overwrites the answer. */
export function feetOf({ layers, aim }: Frame): FootMarker[] {
  const newest = layers[layers.length - 1];
  const feet = feetFor(newest.motion, aim);
  for (let layer = 0; layer < layers.length; layer++) {
    const { motion, phase, weight } = layers[layer];
    const sample = sampleAt(motion, phase);
    inPlaceToStage(motion, aim, toStage);
    for (let leg = 0; leg < feet.length; leg++) {
      const { path, states } = motion.measurement.legs[leg];
      const { point } = feet[leg];
      vec3.transformMat4(place, pointAt(path, sample, place), toStage);
      for (let axis = 0; axis < 3; axis++) point[axis] = (layer > 0 ? point[axis] : 0) + place[axis] * weight;
      feet[leg].state = states[sample];
    }
  }
  return feet;
}

function feetFor(motion: StageMotion, aim: number): FootMarker[] {
  const last = lastFeet.get(motion);
  if (last?.aim === aim) return last.feet;
  inPlaceToStage(motion, aim, toStage);
  const feet = motion.measurement.legs.map((_, leg) => ({
    point: newVec3(),
    state: 0,
    sole: soleOf(motion.soles[leg]),
  }));
  lastFeet.set(motion, { aim, feet });
  return feet;
}

function soleOf(outline: ArrayLike<number>): Vec3[] {
  const points: Vec3[] = [];
  for (let at = 0; at < outline.length; at += 2)
    points.push(levelOffset(outline[at], outline[at + 1], toStage));
  return newRing().map((origin, corner) => {
    const reach = ([x, , z]: Vec3): number => x * OUTWARDS[2 * corner] + z * OUTWARDS[2 * corner + 1];
    return points.reduce((best, next) => (reach(next) > reach(best) ? next : best), points[0] ?? origin);
  });
}

function newRing(): Vec3[] {
  return Array.from({ length: RING_SIDES }, () => newVec3());
}

/** A level displacement in in-place space, as one in stage space. */
export function levelOffset(x: number, z: number, matrix: Mat4): Vec3 {
  return newVec3(matrix[0] * x + matrix[8] * z, 0, matrix[2] * x + matrix[10] * z);
}

/** A rounded ring on the belt, `margin` outside a sole that stands at `centre`. */
export function ringAround(centre: Vec3, sole: readonly Vec3[], margin: number, out = newRing()): Vec3[] {
  for (let corner = 0; corner < RING_SIDES; corner++) {
    out[corner][0] = centre[0] + sole[corner][0] + OUTWARDS[2 * corner] * margin;
    out[corner][2] = centre[2] + sole[corner][2] + OUTWARDS[2 * corner + 1] * margin;
  }
  return out;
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
      if (isDown)
        drawEdgeMark(batch, ringAround(point, sole, margin / 2, core), camera, palette.states[state]);
      continue;
    }
    const nearness = isDown ? 1 : Math.max(0, 1 - point[1] / SHADOW_REACH);
    const darkness = 1.6 * palette.shadowOpacity * Math.min(1, nearness) ** 2;
    ringAround(point, sole, isDown ? margin : 0, core);
    batch.fill(core, isDown ? palette.states[state] : palette.shadow, isDown ? 0.9 : darkness);
    batch.band(
      core,
      ringAround(point, sole, margin * (isDown ? 2 : 3 - nearness), rim),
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
