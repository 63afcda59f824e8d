/** The overlays of a reactive walker's feet. */
import { vec3 } from 'gl-matrix';
import { FootState } from '../../analysis/measurement.js';
import { newVec3, TAU, type Mat4, type Vec3 } from '../../math/core.js';
import type { Camera } from '../../scene/camera.js';
import { markMargin } from '../feet.js';
import type { StageColors } from '../palette.js';
import type { OverlayBatch } from '../overlay-batch.js';
import { vectorAt } from '../../scene/follow.js';
import { FOOT, type CourseFrame } from '../../scene/course.js';

const CIRCLE_SIDES = 20;
/** Leg lengths that a mark floats above its surface, so that neither hides the other. */
const LIFT = 0.012;

/** A foot's status in stage space. */
export interface PlacedFoot extends Record<'position' | 'normal' | 'home' | 'rayStart' | 'rayEnd', Vec3> {
  isPlanted: boolean;
  radius: number;
}

export function placeFeet({ moment: { feet }, course }: CourseFrame, toStage: Mat4): PlacedFoot[] {
  return course.soleRadii.map((radius, leg) => {
    const at = leg * FOOT.size;
    const place = (offset: number): Vec3 =>
      vec3.transformMat4(newVec3(), vectorAt(feet, at + offset), toStage);
    return {
      isPlanted: feet[at + FOOT.planted] > 0.5,
      radius: radius / course.legLength,
      normal: vectorAt(feet, at + FOOT.normal),
      position: place(FOOT.position),
      home: place(FOOT.home),
      rayStart: place(FOOT.rayStart),
      rayEnd: place(FOOT.rayEnd),
    };
  });
}

function circle(centre: Vec3, normal: Vec3, radius: number): Vec3[] {
  const first = vec3.cross(newVec3(), normal, Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]);
  const second = vec3.cross(newVec3(), normal, vec3.normalize(first, first));
  return Array.from({ length: CIRCLE_SIDES }, (_, corner) => {
    const point = vec3.scaleAndAdd(newVec3(), centre, normal, LIFT);
    vec3.scaleAndAdd(point, point, first, radius * Math.cos((TAU * corner) / CIRCLE_SIDES));
    return vec3.scaleAndAdd(point, point, second, radius * Math.sin((TAU * corner) / CIRCLE_SIDES));
  });
}

export function drawPads(
  batch: OverlayBatch,
  feet: PlacedFoot[],
  camera: Camera,
  { states }: StageColors,
): void {
  for (const { isPlanted, position, normal, radius } of feet) {
    if (isPlanted)
      batch.fill(
        circle(position, normal, radius + markMargin(camera) / 1.5),
        states[FootState.planted],
        0.85,
      );
  }
}

/** Each home, the circle that its foot may be left within, and the ray that found the foothold. */
export function drawHomes(
  batch: OverlayBatch,
  feet: PlacedFoot[],
  threshold: number,
  { states, highlight, paper }: StageColors,
): void {
  for (const { isPlanted, position, normal, home, rayStart, rayEnd } of feet) {
    const color = states[isPlanted ? FootState.planted : FootState.swing];
    batch.line(rayStart, rayEnd, 1.3, states[FootState.sliding], isPlanted ? 0.45 : 1);
    batch.outline(circle(home, normal, threshold), 1.3, color, 0.9);
    batch.line(home, position, 1.6, color);
    batch.dot(home, 7, paper);
    batch.dot(home, 5, highlight);
  }
}
