// Tells a model's skin from other images: it is painted where the cubes are unfolded, and clear elsewhere.
import { clamp } from '../../math/core.js';
import type { Fields } from '../bbmodel/fields.js';
import type { Texture } from '../bbmodel/textures.js';
import { isRecord } from '../json.js';
import { fieldsOf } from './entity.js';
import type { Geometry } from './geometries.js';

/** Points compared along each side of the image. */
const GRID = 64;
const MOST_CUBES = 2000;

/** From 0 to 1: of the points that are painted or used, the share that are both. */
export function fitOf({ bones }: Geometry, { width = 1, height = 1, drawn, uvSize }: Texture): number {
  const used = new Uint8Array(GRID * GRID);
  const cubes = bones.flatMap((bone) => [bone.cubes].flat()).slice(0, MOST_CUBES);
  for (const [u, v, across, down] of cubes.map(fieldsOf).flatMap(rectanglesOf)) {
    const [[left, right], [top, bottom]] = [
      [u, u + across],
      [v, v + down],
    ].map((ends, axis) =>
      ends.map((end) => clamp(Math.round((end / uvSize[axis]) * GRID), 0, GRID)).sort((a, b) => a - b),
    );
    for (let row = top; row < bottom; row++) used.fill(1, row * GRID + left, row * GRID + right);
  }
  let [both, either] = [0, 0];
  used.forEach((isUsed, point) => {
    const x = Math.floor((((point % GRID) + 0.5) / GRID) * width);
    const y = Math.floor(((Math.floor(point / GRID) + 0.5) / GRID) * height);
    const isPainted = drawn?.[y * width + x] ?? 1;
    both += isUsed & isPainted;
    either += isUsed | isPainted;
  });
  return both / (either || 1);
}

/** Each is u, v, across and down. What is malformed is reported when the cube is read. */
function rectanglesOf({ uv, size }: Fields): number[][] {
  const numbersIn = (...lists: unknown[]): number[] =>
    lists.flat().map((value) => (typeof value === 'number' ? value : 0));
  if (isRecord(uv))
    return Object.values(uv)
      .slice(0, 6)
      .map(fieldsOf)
      .map((face) => numbersIn(face.uv, face.uv_size));
  const [u, v, width, height, depth] = numbersIn(uv, size).map(Math.floor);
  return [
    [u + depth, v, 2 * width, depth],
    [u, v + depth, 2 * (width + depth), height],
  ];
}
