import { clamp, ease, lerp } from '../../math/core.js';

export const TEXTURE_SIZE = 256;
/** Plates along each side of the texture. */
export const PLATES = 2;

export interface SurfaceTextures {
  /** sRGB, to be tinted by the theme. */
  albedo: Uint8Array;
  /** Occlusion, roughness and metalness in red, green and blue, as glTF packs them. */
  packed: Uint8Array;
}

/** A repeatable number from 0 to 1 for a lattice point. */
function hash(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x + 17, 0x27d4eb2d) ^ Math.imul(y + 31, 0x165667b1), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39) >>> 8) / 2 ** 24;
}

/** Smooth noise from -0.5 to 0.5 that tiles, with `cells` across the texture. */
function noise(u: number, v: number, cells: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const [across, down] = [u * cells - x, v * cells - y].map(ease);
  const row = (offset: number): number =>
    lerp(hash(x, (y + offset) % cells), hash((x + 1) % cells, (y + offset) % cells), across);
  return lerp(row(0), row(1), down) - 0.5;
}

/** Cast plates in a checker, with sunken joints and a steel stud in each corner. */
export function generateSurface(): SurfaceTextures {
  const albedo = new Uint8ClampedArray(TEXTURE_SIZE ** 2 * 4);
  const packed = new Uint8ClampedArray(TEXTURE_SIZE ** 2 * 4);
  for (let texel = 0; texel < TEXTURE_SIZE ** 2; texel++) {
    const u = ((texel % TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE;
    const v = (Math.floor(texel / TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE;
    // In plates, to the nearest joint each way.
    const [across, down] = [u, v].map((place) => 0.5 - Math.abs(((place * PLATES) % 1) - 0.5));
    const edge = Math.min(across, down);
    const joint = clamp((0.022 - edge) / 0.01, 0, 1);
    const toStud = Math.hypot(across - 0.11, down - 0.11);
    const stud = clamp((0.034 - toStud) / 0.008, 0, 1);
    const mottle = noise(u, v, 6) + 0.6 * noise(u, v, 20) + 0.5 * noise(u, v, 96);
    const isDarkPlate = (Math.floor(u * PLATES) + Math.floor(v * PLATES)) % 2 === 1;

    const shade = lerp(lerp((isDarkPlate ? 0.88 : 0.96) + 0.035 * mottle, 0.76, joint), 0.86, stud);
    const occlusion = Math.min(
      lerp(0.84, 1, clamp(edge / 0.05, 0, 1)),
      lerp(0.75, 1, clamp(Math.abs(toStud - 0.036) / 0.014, 0, 1)),
    );
    const roughness = lerp(lerp((isDarkPlate ? 0.55 : 0.7) + 0.2 * mottle, 0.95, joint), 0.32, stud);
    albedo.set([255 * shade, 255 * shade, 255 * shade, 255], texel * 4);
    packed.set([255 * occlusion, 255 * roughness, 255 * stud, 255], texel * 4);
  }
  return { albedo: new Uint8Array(albedo.buffer), packed: new Uint8Array(packed.buffer) };
}
