import type { PaintedGeometry } from '../formats/voxel/mesher.js';
import { toDegrees, type Vec3 } from '../math/core.js';
import type { Part, Ranges } from './assembly.js';

/**
 * A leg is sculpted hanging straight down, so that its plates stay crisp instead of stair-stepped, and is
 * bent by the rest values of its joints.
 */
export interface LegDesign {
  thigh: PaintedGeometry;
  shin: PaintedGeometry;
  foot: PaintedGeometry;
  /** From hip to knee, knee to ankle, and ankle to sole. */
  lengths: Vec3;
  /** 1 for a knee that points the way the leg faces, -1 for one that points back. */
  knee: 1 | -1;
  /** How far the ankle stands from below the hip, in the direction the leg faces. */
  reach: number;
  /** The joints besides pitch: those that come before it at the hip, and after it at the ankle. */
  hip: Ranges;
  ankle: Ranges;
}

/** Degrees either side of rest: enough for a gallop, or for one foot on a wall while the body is not. */
const HIP_SWING = 85;
/** Degrees of bend. The knee stops short of straight, so it can never turn inside out. */
const KNEE_BENDS = [8, 155];
/** Degrees either side of rest, to cancel what hip and knee add up to. */
const ANKLE_SWING = 110;

/**
 * A left leg at `hip` and its mirror image, with parts named like `thigh_l` plus `suffix`. `fan` turns the
 * left leg outwards from straight ahead, in degrees: 90 sprawls it sideways.
 */
export function legPair(design: LegDesign, parent: string, suffix: string, hip: Vec3, fan = 0): Part[] {
  const [thighLength, shinLength] = design.lengths;
  const [swing, bend] = restAngles(design, hip[1]);
  const level = -swing - bend;
  const [kneeMin, kneeMax] = KNEE_BENDS.map((limit) => -design.knee * limit).sort((low, high) => low - high);
  return [1, -1].flatMap((side): Part[] => {
    const named = (segment: string): string => `${segment}_${side > 0 ? 'l' : 'r'}${suffix}`;
    const below = (drop: number): Vec3 => [side * hip[0], hip[1] - drop, hip[2]];
    return [
      {
        name: named('thigh'),
        parent,
        pivot: below(0),
        shape: design.thigh,
        fan: side * fan,
        joints: { ...design.hip, pitch: [swing - HIP_SWING, swing + HIP_SWING, swing] },
      },
      {
        name: named('shin'),
        parent: named('thigh'),
        pivot: below(thighLength),
        shape: design.shin,
        joints: { pitch: [kneeMin, kneeMax, bend] },
      },
      {
        name: named('foot'),
        parent: named('shin'),
        pivot: below(thighLength + shinLength),
        shape: design.foot,
        joints: { pitch: [level - ANKLE_SWING, level + ANKLE_SWING, level], ...design.ankle },
      },
    ];
  });
}

/** The pitch of hip and knee, in degrees, that stands the sole on the ground. Positive swings forward. */
function restAngles({ lengths, knee, reach }: LegDesign, hipHeight: number): [swing: number, bend: number] {
  const [thigh, shin, ankleHeight] = lengths;
  const drop = hipHeight - ankleHeight;
  const span = Math.hypot(drop, reach);
  const atHip = Math.acos((thigh ** 2 + span ** 2 - shin ** 2) / (2 * thigh * span));
  const atKnee = Math.acos((span ** 2 - thigh ** 2 - shin ** 2) / (2 * thigh * shin));
  return [toDegrees(Math.atan2(reach, drop) + knee * atHip), toDegrees(-knee * atKnee)];
}
