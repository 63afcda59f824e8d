import { cellOf, type Cell } from '../voxel/volume.js';

/** A cell for each colour index. Index 0 is empty. */
export type Palette = Cell[];

export const COLOR_COUNT = 255;

const CUBE_COLORS = 215;
const RAMP = [238, 221, 187, 170, 136, 119, 85, 68, 34, 17];
/** Red, green, blue and grey. */
const RAMP_HUES = [0x10000, 0x100, 0x1, 0x10101];

/** From an `RGBA` chunk, whose first entry is colour 1. */
export function storedPalette(rgba: Uint8Array): Palette {
  return paletteOf((entry) => (rgba[entry * 4] << 16) | (rgba[entry * 4 + 1] << 8) | rgba[entry * 4 + 2]);
}

/** For files with no `RGBA` chunk: a colour cube of six levels that stops short of black, then four ramps. */
export function defaultPalette(): Palette {
  const level = (step: number): number => 255 - 51 * (Math.floor(step) % 6);
  return paletteOf((entry) => {
    const step = entry - CUBE_COLORS;
    if (step >= 0) return RAMP[step % RAMP.length] * RAMP_HUES[Math.floor(step / RAMP.length)];
    return (level(entry / 36) << 16) | (level(entry / 6) << 8) | level(entry);
  });
}

function paletteOf(rgbOf: (entry: number) => number): Palette {
  return Array.from({ length: COLOR_COUNT + 1 }, (_, index) => index && cellOf(rgbOf(index - 1)));
}
