import { vec3 } from 'gl-matrix';
import { FootState } from '../analysis/measurement.js';
import type { Contact } from '../clip/contacts.js';
import { convexHull, turnOf } from '../math/convex-hull.js';
import { clamp, fract, newVec3, originOf, type Mat4, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { Camera } from '../scene/camera.js';
import { levelOffset, markMargin, ringAround, type FootMarker } from './feet.js';
import { sampleAt, type Frame, type StageMotion } from '../scene/frame.js';
import type { StageColors } from './palette.js';
import { pointAt, rideBelt } from '../scene/placement.js';
import type { OverlayBatch } from './overlay-batch.js';

/** What every overlay draws from. */
export interface OverlayScene {
  batch: OverlayBatch;
  camera: Camera;
  palette: StageColors;
  motion: StageMotion;
  phase: number;
  aim: number;
  feet: FootMarker[];
  /** From in-place space. */
  toStage: Mat4;
}

const PATH_SEGMENTS = 96;
/** Of a longer take, only this many around the present are drawn. */
const PATH_STRIDES = 3;
const STAMPS_PER_PRINT = 6;
/** All legs together: beyond this many prints they merge into a carpet. */
const MOST_PRINTS = 96;

export function drawSkeleton(
  {
    batch,
    palette,
    motion,
  }: Pick<OverlayScene, 'batch' | 'palette'> & { motion: Pick<StageMotion, 'bones' | 'legNodes'> },
  pose: Pose,
  modelToStage: Mat4,
): void {
  const place = (node: number): Vec3 => {
    const point = originOf(pose.world[node]);
    return vec3.transformMat4(point, point, modelToStage);
  };
  const inLeg = new Set(motion.legNodes.flat());
  const bones = motion.bones.map(([from, to]) => ({
    from: place(from),
    to: place(to),
    isLeg: inLeg.has(from),
  }));
  for (const { from, to, isLeg } of bones) batch.line(from, to, isLeg ? 4.5 : 3, palette.paper, 0.75);
  for (const { from, to, isLeg } of bones) batch.line(from, to, isLeg ? 2.2 : 1.2, palette.ink);
  for (const { from, to, isLeg } of bones) {
    if (!isLeg) continue;
    for (const joint of [from, to]) {
      batch.dot(joint, 7, palette.ink);
      batch.dot(joint, 4, palette.paper);
    }
  }
}

/** Each sole's loop as the body sees it, coloured by what the foot is doing. */
function drawPaths(
  { batch, palette, motion, phase, feet, toStage }: OverlayScene,
  legs: readonly number[],
): void {
  const { samples, strides } = motion.measurement;
  const length = Math.ceil(samples * Math.min(1, PATH_STRIDES / strides));
  const start = clamp(sampleAt(motion, phase) - (length >> 1), 0, samples - length);
  const step = Math.ceil(length / PATH_SEGMENTS);
  const from = newVec3();
  const to = newVec3();
  for (const leg of legs) {
    const { path, states } = motion.measurement.legs[leg];
    for (let sample = start; sample < start + length; sample += step) {
      vec3.transformMat4(from, pointAt(path, sample, from), toStage);
      vec3.transformMat4(to, pointAt(path, Math.min(sample + step, samples - 1), to), toStage);
      batch.line(from, to, states[sample] === FootState.swing ? 1.6 : 3, palette.states[states[sample]]);
    }
    batch.dot(feet[leg].point, 8, palette.paper);
    batch.dot(feet[leg].point, 5.5, palette.states[feet[leg].state]);
  }
}

/** Prints left on the belt. A planted foot stamps one spot again and again; a sliding one smears. */
export function drawFootprints(scene: OverlayScene): void {
  const { legs } = scene.motion.measurement;
  const contactCount = legs.reduce((sum, { contacts }) => sum + contacts.length, 0);
  const cycles = Math.min(8, Math.ceil(MOST_PRINTS / Math.max(1, contactCount)));
  legs.forEach(({ contacts }, leg) => {
    for (const contact of contacts) {
      for (let cycle = 0; cycle < cycles; cycle++) {
        drawPrint(scene, leg, contact, fract(scene.phase - contact[0]) + cycle, 1 - cycle / cycles);
      }
    }
  });
}

/** `age` is in cycles since touch-down. */
function drawPrint(
  scene: OverlayScene,
  leg: number,
  [down, up]: Contact,
  age: number,
  freshness: number,
): void {
  const { batch, camera, palette, motion, feet, toStage } = scene;
  const { path, drift, states } = motion.measurement.legs[leg];
  const length = up > down ? up - down : up + 1 - down;
  const middle = sampleAt(motion, fract(down + length / 2));
  const anchor = vec3.transformMat4(newVec3(), pointAt(path, middle), toStage);
  const seconds = (age - length / 2) * motion.clip.duration;
  for (let stamp = 0; stamp < STAMPS_PER_PRINT; stamp++) {
    const since = (length * (stamp + 0.5)) / STAMPS_PER_PRINT;
    if (since > age) break;
    const sample = sampleAt(motion, fract(down + since));
    const [x, z] = [0, 1].map((component) => drift[sample * 2 + component] - drift[middle * 2 + component]);
    const centre = vec3.add(newVec3(), anchor, levelOffset(x, z, toStage));
    const ring = ringAround(centre, feet[leg].sole, markMargin(camera) / 2);
    for (const point of ring) rideBelt(point, motion, scene.aim, seconds);
    const nearness = 1 - vec3.length(ring[0]) / camera.beltRadius;
    if (nearness <= 0) return;
    const color = palette.states[states[sample] || FootState.planted];
    batch.fill(ring, color, 0.24 * Math.min(1, 3 * nearness, 2 * freshness));
  }
}

/** The polygon of the planted soles, and a vertical line from the centre of mass that should fall inside it. */
function drawSupport({ batch, camera, palette, motion, phase, feet, toStage }: OverlayScene): void {
  const planted = feet.filter(({ state }) => state !== FootState.swing);
  const polygon = convexHull(
    planted.flatMap(({ point, sole }) => ringAround(point, sole, camera.pixel)),
    2,
  );
  const mass = pointAt(motion.measurement.massCentre, sampleAt(motion, phase));
  vec3.transformMat4(mass, mass, toStage);
  const massOnBelt = newVec3(mass[0], 0, mass[2]);
  const isSupported =
    polygon.length > 2 &&
    polygon.every((from, at) => turnOf(from, polygon[(at + 1) % polygon.length], massOnBelt, 2) >= 0);
  const color = palette.states[isSupported ? FootState.planted : FootState.sliding];
  batch.fill(polygon, color, 0.16);
  batch.outline(polygon, 1.8, color);
  batch.line(mass, massOnBelt, 1.2, palette.ink, 0.8);
  batch.dot(mass, 11, palette.paper);
  batch.dot(mass, 8, palette.ink);
  // Filled when supported and hollow when not, so that colour is not the only sign.
  batch.dot(massOnBelt, 9, color);
  if (!isSupported) batch.dot(massOnBelt, 5, palette.paper);
}

/** Those that lie over the walker. */
export function drawOverlays(
  scene: OverlayScene,
  { overlays, highlightedLeg }: Frame,
  pose: Pose,
  modelToStage: Mat4,
): void {
  scene.batch.begin(scene.camera, 'over');
  if (overlays.includes('support')) drawSupport(scene);
  const traced = scene.feet
    .map((_, leg) => leg)
    .filter((leg) => overlays.includes('paths') || leg === highlightedLeg);
  drawPaths(scene, traced);
  if (overlays.includes('skeleton')) drawSkeleton(scene, pose, modelToStage);
  scene.batch.end();
}
