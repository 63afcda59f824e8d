// Turns a Blockbench cube into textured faces.
import { vec3 } from 'gl-matrix';
import { lerp, newVec3, type Vec3 } from '../../math/core.js';
import type { Face, Uv } from './face.js';
import { numberAt, numbersAt, recordAt, vectorAt, type Fields } from './fields.js';
import type { Trimmer } from './holes.js';
import { rotationOf } from './outliner.js';
import type { TextureFinder } from './textures.js';

/** What a cube takes from its file. */
export interface CubeContext {
  findTexture: TextureFinder;
  trim: Trimmer;
  isBoxUv: boolean;
  /** Whether a box's sizes are rounded down for its UVs. */
  roundsBoxUv: boolean;
  /** Before 4.5, `shade: false` meant a mirrored box. */
  mirrorsByShade: boolean;
}

type Side = keyof typeof CORNERS;

/** Clockwise from the top left, seen from outside. Bits 1, 2 and 4 pick the far end of x, y and z. */
const CORNERS = {
  north: [3, 2, 0, 1],
  south: [6, 7, 5, 4],
  east: [7, 3, 1, 5],
  west: [2, 6, 4, 0],
  up: [2, 3, 7, 6],
  down: [4, 5, 1, 0],
};
const SIDES = Object.keys(CORNERS) as Side[];
/** Model units: separates the two sides of a flat cube by enough for a depth buffer, and too little to see. */
const LEAST_THICKNESS = 0.01;
/** Sizes are rounded down for box UV, and a difference such as 4.1 - 0.1 falls just short. */
const ROUNDING = 1e-6;
/** A fraction of a face's UV rectangle: insets it from the edge, where rounding would pick the neighbouring texel. */
const INSET = 1e-3;

export function cubeFaces(cube: Fields, place: string, context: CubeContext): Face[] {
  const [from, to] = ['from', 'to'].map((end) => numbersAt(cube[end], 3, `"${end}" of ${place}`) as Vec3);
  const { points, flatAxes } = shapeOf(cube, from, to, place);
  const box = (cube.box_uv ?? context.isBoxUv) ? boxUv(cube, from, to, place, context) : undefined;
  // A box needs no `faces`, and then uses the first texture.
  const faces = recordAt(cube.faces, `"faces" of ${place}`);
  const unlisted = cube.faces ? { texture: null } : { texture: box && 0 };
  return SIDES.flatMap((side): Face[] => {
    const facePlace = `the ${side} face of ${place}`;
    const face = recordAt(faces[side] ?? unlisted, facePlace);
    const [first, , opposite] = CORNERS[side];
    if (face.texture === null || (first ^ opposite) & flatAxes) return [];
    const quarterTurns = box ? 0 : Math.round(numberAt(face.rotation, `"rotation" of ${facePlace}`, 0) / 90);
    const corners = CORNERS[side].map((_, corner) => points[CORNERS[side][(corner + quarterTurns) & 3]]);
    const texture = context.findTexture(face.texture);
    if (!texture) return [{ corners: corners.reverse(), uvs: [], texture }];
    const stored = box?.[side] ?? numbersAt(face.uv ?? [0, 0, 0, 0], 4, `"uv" of ${facePlace}`);
    const rectangle = stored.map((value, index) => value / texture.uvSize[index % 2]);
    const kept = context.trim(texture, rectangle);
    if (!kept) return [];
    const whole: Face = { ...partOf(corners, rectangle, rectangle), texture };
    if (kept.some((value, index) => value !== rectangle[index]))
      whole.painted = { ...partOf(corners, rectangle, kept), texture };
    return [whole];
  });
}

/** The eight corners, and a bit for each axis along which the cube has no thickness. */
function shapeOf(cube: Fields, from: Vec3, to: Vec3, place: string): { points: Vec3[]; flatAxes: number } {
  const inflate = numberAt(cube.inflate, `"inflate" of ${place}`, 0);
  const stretch = vectorAt(cube.stretch, `"stretch" of ${place}`, [1, 1, 1]);
  const origin = vectorAt(cube.origin, `"origin" of ${place}`);
  const rotation = rotationOf(vectorAt(cube.rotation, `"rotation" of ${place}`));
  let flatAxes = 0;
  const sizes = from.map((start, axis) => {
    const size = (to[axis] - start + 2 * inflate) * stretch[axis];
    if (Math.abs(size) >= LEAST_THICKNESS) return size;
    flatAxes |= 1 << axis;
    return LEAST_THICKNESS;
  });
  const points = Array.from({ length: 8 }, (_, bits) => {
    const point = sizes.map(
      (size, axis) => (from[axis] + to[axis] + ((bits >> axis) & 1 ? size : -size)) / 2 - origin[axis],
    ) as Vec3;
    return vec3.add(point, origin, vec3.transformQuat(point, point, rotation));
  });
  return { points, flatAxes };
}

/** The six rectangles of a box unfolded around its four upright sides. */
function boxUv(
  cube: Fields,
  from: Vec3,
  to: Vec3,
  place: string,
  context: CubeContext,
): Record<Side, number[]> {
  const [width, height, depth] = to.map((end, axis) =>
    context.roundsBoxUv ? Math.floor(end - from[axis] + ROUNDING) : end - from[axis],
  );
  const [u, v] = numbersAt(cube.uv_offset ?? [0, 0], 2, `"uv_offset" of ${place}`);
  const isMirrored = cube.mirror_uv ?? (context.mirrorsByShade && cube.shade === false);
  const span = (left: number, across: number, top = depth, bottom = depth + height): number[] => {
    const [start, end] = isMirrored ? [left + across, left] : [left, left + across];
    return [u + start, v + top, u + end, v + bottom];
  };
  return {
    east: span(isMirrored ? depth + width : 0, depth),
    north: span(depth, width),
    west: span(isMirrored ? 0 : depth + width, depth),
    south: span(2 * depth + width, width),
    up: span(depth + width, -width, depth, 0),
    down: span(depth + 2 * width, -width, 0, depth),
  };
}

/** The piece of a face that shows `kept`, a rectangle within its whole `rectangle` of the image. */
function partOf(
  [topLeft, topRight, , bottomLeft]: Vec3[],
  rectangle: number[],
  kept: number[],
): Omit<Face, 'texture'> {
  const corners: Vec3[] = [];
  const uvs: Uv[] = [];
  for (const ends of [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ]) {
    const uv = ends.map((end, axis) => kept[2 * end + axis]) as Uv;
    const [across, down] = uv.map((value, axis) => {
      const fraction = (value - rectangle[axis]) / (rectangle[axis + 2] - rectangle[axis]);
      return Number.isFinite(fraction) ? fraction : ends[axis];
    });
    const corner = vec3.lerp(newVec3(), topLeft, topRight, across);
    corners.push(corner.map((value, axis) => value + down * (bottomLeft[axis] - topLeft[axis])) as Vec3);
    uvs.push(uv.map((value, axis) => lerp(value, kept[2 - 2 * ends[axis] + axis], INSET)) as Uv);
  }
  return { corners, uvs };
}
