import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../math/core.js';
import { between, UP } from '../../math/vector.js';
import { ROUND, type Loft } from './loft.js';

// The pieces of a mannequin, in a space where +y is up and +z ahead.

export const SHELL = 0xe9e1cf;
export const FRAME = 0x56617e;
const DARK = 0x30364d;
export const STEEL = 0x9aa5bc;
const LAMP = 0x5ceaff;

export const LEFT: Vec3 = [1, 0, 0];
export const AHEAD: Vec3 = [0, 0, 1];
/** The chamfer of plates and blocks: enough to catch the light, while they still read as square. */
const PLATE = 0.4;

export function offset(from: Vec3, direction: Vec3, distance: number): Vec3 {
  return vec3.scaleAndAdd(newVec3(), from, direction, distance);
}

/** A drum on a hinge's axis, with a cap of `rgb` at each end. */
export function hub(centre: Vec3, axis: Vec3, radius: number, rgb: number): Loft {
  const cap = 0.55 * radius;
  const half = 1.1 * radius;
  return {
    start: centre,
    direction: axis,
    across: UP,
    chamfer: ROUND,
    rings: [
      [-1.2 * half, cap, cap, rgb],
      [-half, cap, cap, STEEL],
      [-half, radius, radius, FRAME],
      [half, radius, radius, STEEL],
      [half, cap, cap, rgb],
      [1.2 * half, cap, cap, rgb],
    ],
  };
}

/** A tapering plate over a thinner rod, which shows at both joints. A pointed one ends exactly at `to`. */
export function limb(
  from: Vec3,
  to: Vec3,
  across: Vec3,
  radius: number,
  rgb: number,
  isPointed = false,
): Loft {
  const length = vec3.distance(from, to);
  const gap = Math.min(0.7 * radius, 0.12 * length);
  const rod = 0.55 * radius;
  const thin = (isPointed ? 0.55 : 0.72) * radius;
  const tip = isPointed ? 0.08 * radius : rod;
  const plateEnd = isPointed ? 0.72 * length : length - 1.6 * gap;
  return {
    start: from,
    direction: between(from, to),
    across,
    chamfer: PLATE,
    rings: [
      [0, rod, rod, FRAME],
      [gap, rod, rod, rgb],
      [gap, 0.85 * radius, radius, rgb],
      [0.33 * length, radius, 1.2 * radius, rgb],
      [plateEnd, thin, thin, FRAME],
      [plateEnd, 0.9 * rod, 0.9 * rod, FRAME],
      [length, tip, tip, FRAME],
    ],
  };
}

export function strut(from: Vec3, to: Vec3, radius: number): Loft {
  return {
    start: from,
    direction: between(from, to),
    across: LEFT,
    chamfer: ROUND,
    rings: [
      [0, radius, radius, FRAME],
      [vec3.distance(from, to), radius, radius, FRAME],
    ],
  };
}

/** A wedge with a dark sole, whose middle stands on `tread`. */
export function foot(tread: Vec3, halfWidth: number, halfLength: number, height: number, rgb: number): Loft {
  return {
    start: tread,
    direction: UP,
    across: LEFT,
    chamfer: PLATE,
    rings: [
      [0, halfWidth, halfLength, DARK],
      [0.25 * height, halfWidth, halfLength, rgb],
      [0.5 * height, halfWidth, halfLength, rgb],
      [height, 0.75 * halfWidth, 0.6 * halfLength, rgb, -0.25 * halfLength],
    ],
  };
}

/** A body on `base`, with a dark belly and a lamp in front. Its half-width goes from `waist` to `chest`. */
export function hull(
  base: Vec3,
  height: number,
  waist: number,
  chest: number,
  halfDepth: number,
): [shell: Loft, lamp: Loft] {
  const bevel = 0.3 * Math.min(waist, halfDepth, height / 2);
  const lamp = Math.min(0.07 * height, 0.2 * chest);
  const shell: Loft = {
    start: base,
    direction: UP,
    across: LEFT,
    chamfer: PLATE,
    rings: [
      [0, waist - bevel, halfDepth - 2 * bevel, FRAME],
      [bevel, waist, halfDepth - bevel, FRAME],
      [0.3 * height, waist, halfDepth - bevel, SHELL],
      [0.3 * height, waist + 0.3 * bevel, halfDepth - 0.7 * bevel, SHELL],
      [0.5 * height, chest, halfDepth, SHELL],
      [0.76 * height, chest, halfDepth, SHELL],
      [height, chest - 1.3 * bevel, halfDepth - 2 * bevel, SHELL, -0.7 * bevel],
      [height, chest - 1.8 * bevel, halfDepth - 2.5 * bevel, STEEL, -0.7 * bevel],
    ],
  };
  const front = offset(offset(base, UP, 0.63 * height), AHEAD, halfDepth);
  return [shell, visor(front, 0.45 * chest, 1.3 * lamp)];
}

/** A lit slot in a dark frame, standing just proud of a face that looks ahead. */
function visor(centre: Vec3, halfWidth: number, halfHeight: number): Loft {
  const rim = 0.35 * halfHeight;
  return {
    start: centre,
    direction: AHEAD,
    across: LEFT,
    chamfer: PLATE,
    rings: [
      [-rim, halfWidth, halfHeight, DARK],
      [rim, halfWidth, halfHeight, DARK],
      [rim, halfWidth - rim, halfHeight - rim, LAMP],
    ],
  };
}

export function head(neck: Vec3, radius: number): Loft[] {
  const centre = offset(neck, UP, 1.3 * radius);
  return [
    strut(neck, centre, 0.45 * radius),
    block(offset(centre, UP, -0.9 * radius), UP, 1.9 * radius, radius, SHELL),
    visor(offset(offset(centre, UP, 0.1 * radius), AHEAD, radius), 0.62 * radius, 0.34 * radius),
  ];
}

export function block(start: Vec3, direction: Vec3, length: number, radius: number, rgb: number): Loft {
  const bevel = 0.3 * Math.min(radius, length);
  return {
    start,
    direction,
    across: LEFT,
    chamfer: PLATE,
    rings: [
      [0, radius - bevel, radius - bevel, rgb],
      [bevel, radius, radius, rgb],
      [length - bevel, radius, radius, rgb],
      [length, radius - bevel, radius - bevel, rgb],
    ],
  };
}

/** A drum on a turntable, centred on its pivot. */
export function turret(pivot: Vec3, radius: number, height: number): Loft {
  return {
    start: pivot,
    direction: UP,
    across: LEFT,
    chamfer: ROUND,
    rings: [
      [-0.4 * height, 0.8 * radius, 0.8 * radius, FRAME],
      [0.15 * height, 0.8 * radius, 0.8 * radius, SHELL],
      [0.15 * height, radius, radius, SHELL],
      [0.7 * height, radius, radius, SHELL],
      [height, 0.75 * radius, 0.75 * radius, SHELL],
      [height, 0.5 * radius, 0.5 * radius, STEEL],
    ],
  };
}

export function barrel(breech: Vec3, direction: Vec3, radius: number): Loft[] {
  const muzzle = offset(breech, direction, 9 * radius);
  return [
    block(breech, direction, 3.5 * radius, 1.15 * radius, SHELL),
    strut(breech, muzzle, 0.7 * radius),
    block(muzzle, direction, 2 * radius, radius, STEEL),
  ];
}

/** An arm that hangs from `shoulder`, bent at the elbow. */
export function arm(shoulder: Vec3, radius: number): Loft[] {
  const elbow = offset(shoulder, [0, -1, -0.15], 4.4 * radius);
  const wrist = offset(elbow, [0, -0.4, 1], 3.4 * radius);
  return [
    limb(shoulder, elbow, LEFT, radius, SHELL),
    hub(elbow, LEFT, 0.75 * radius, STEEL),
    limb(elbow, wrist, LEFT, 0.85 * radius, SHELL),
    block(wrist, between(elbow, wrist), 1.7 * radius, 0.85 * radius, FRAME),
  ];
}
