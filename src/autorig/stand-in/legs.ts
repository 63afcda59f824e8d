// Draws the stand-in's legs and feet.
import { vec3 } from 'gl-matrix';
import { clamp, lerp, newVec3, type Vec3 } from '../../math/core.js';
import { between } from '../../math/vector.js';
import type { Draw, StandInFrame, FrameLeg } from './frame.js';
import { drawShoe } from './person.js';
import { foot, hub, LEFT, limb, strut } from './pieces.js';

/** Warm and cool, so that the sides differ in a side view and to colour-blind eyes. */
const LEFT_TINT = 0xf47a2a;
const RIGHT_TINT = 0x3d83ea;
/** A thigh's half-width in leg lengths, where its neighbours leave room. */
const THIGH_RADIUS = 0.11;
/** The ankle's radius, as a fraction of that. */
const TAPER = 0.65;

export function drawLegs(
  { legs, centre }: StandInFrame,
  thighRadius: number,
  isPerson: boolean,
  draw: Draw,
): void {
  for (const leg of legs) {
    const tint = leg.tread[0] >= centre[0] ? LEFT_TINT : RIGHT_TINT;
    drawChain(leg, thighRadius, tint, draw);
    const isShod = isPerson && leg.ankle && drawShoe(leg.ankle, 0.75 * thighRadius, tint, draw);
    if (!isShod) drawFoot(leg, thighRadius, tint, draw);
  }
}

/** The half-width of a thigh. Legs that stand far apart carry a big body and are stout; crowded ones are thin. */
export function thighRadiusOf({ legs }: StandInFrame): number {
  if (legs.length < 2) return THIGH_RADIUS;
  const room = legs
    .slice(1)
    .reduce((least, { tread }) => Math.min(least, vec3.distance(tread, legs[0].tread)), Infinity);
  const fitting = clamp(0.36 * room, THIGH_RADIUS / 2, THIGH_RADIUS);
  return clamp(0.11 * room, fitting, 2 * THIGH_RADIUS);
}

function drawChain({ chain, ankle, tread }: FrameLeg, hipRadius: number, tint: number, draw: Draw): void {
  const points = [...chain.map(({ pivot }) => pivot), ankle?.pivot ?? tread];
  const bend = bendAxis(points);
  chain.forEach((bone, index) => {
    const radius = hipRadius * lerp(1, TAPER, index / chain.length);
    const axis = bone.hinge ?? bend;
    const isPointed = !ankle && index === chain.length - 1;
    const plate = limb(bone.pivot, points[index + 1], axis, radius, tint, isPointed);
    draw(bone, [hub(bone.pivot, axis, 0.92 * radius, tint), plate]);
  });
}

/** Where no hinge is given: the axis about which the leg is bent at rest, or sideways for a straight one. */
function bendAxis(points: Vec3[]): Vec3 {
  const whole = between(points[0], points[points.length - 1]);
  const axis = newVec3();
  vec3.cross(axis, between(points[0], points[1]), whole);
  const isBent = vec3.length(axis) > 0.05 * vec3.squaredLength(whole);
  return isBent ? vec3.normalize(axis, axis) : LEFT;
}

function drawFoot({ ankle, tread }: FrameLeg, hipRadius: number, tint: number, draw: Draw): void {
  if (!ankle) return;
  const { pivot } = ankle;
  const radius = TAPER * hipRadius;
  const height = clamp(0.8 * pivot[1], 0.5 * hipRadius, hipRadius);
  const halfLength = Math.max(
    1.7 * hipRadius,
    Math.min(Math.abs(pivot[2] - tread[2]) + radius, 3 * hipRadius),
  );
  const instep: Vec3 = [
    tread[0],
    0.7 * height,
    clamp(pivot[2], tread[2] - halfLength / 2, tread[2] + halfLength / 2),
  ];
  draw(ankle, [foot(tread, 1.05 * hipRadius, halfLength, height, tint), strut(instep, pivot, 0.7 * radius)]);
  // A hub that reached the ground would be mistaken for the sole.
  if (pivot[1] > 1.2 * radius) draw(ankle, [hub(pivot, ankle.hinge ?? LEFT, radius, tint)]);
}
