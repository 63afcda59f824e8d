/** sRGB, each from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number];

export interface StageColors {
  floor: Color;
  floorChecker: Color;
  gridLine: Color;
  /** Tints a reactive walker's terrain. */
  course: Color;
  shadow: Color;
  shadowOpacity: number;
  ink: Color;
  /** Sets ink off from whatever lies behind it. */
  paper: Color;
  highlight: Color;
  compared: Color;
  /** By `FootState`, in the colours of the timeline's lanes. */
  states: readonly [swing: Color, planted: Color, sliding: Color, sinking: Color];
}

function rgb(hex: number): Color {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export const PALETTES: Record<'light' | 'dark', StageColors> = {
  light: {
    floor: rgb(0xe9ecf1),
    floorChecker: rgb(0xdadfe7),
    gridLine: rgb(0x8995a8),
    course: rgb(0xe4e9f2),
    shadow: rgb(0x141c30),
    shadowOpacity: 0.22,
    ink: rgb(0x1b2130),
    paper: rgb(0xffffff),
    highlight: rgb(0xd92bd0),
    compared: rgb(0x7a45e6),
    states: [rgb(0x3d6fe0), rgb(0x0b9e84), rgb(0xe58a00), rgb(0xdc2f45)],
  },
  dark: {
    floor: rgb(0x3c4352),
    floorChecker: rgb(0x313744),
    gridLine: rgb(0x7d89a1),
    course: rgb(0x5b6579),
    shadow: rgb(0x020308),
    shadowOpacity: 0.42,
    ink: rgb(0xf2f5fa),
    paper: rgb(0x10131a),
    highlight: rgb(0xff6df5),
    compared: rgb(0xb99bff),
    states: [rgb(0x7ea6ff), rgb(0x2fd4b2), rgb(0xffb02e), rgb(0xff5d6e)],
  },
};

/** The studio that lights a glTF file's materials, whichever renderer draws them. */
export const KEY_INTENSITY = 1.9;
/** sRGB bytes below, at and above the horizon. The sky runs from one to the next by the square root of the height. */
export const GROUND = [128, 126, 130];
export const HORIZON = [190, 190, 194];
export const SKY = [226, 230, 238];

/**
 * Blended surfaces write depth, since the belt is drawn afterwards and would cover them, and exporters often blend solid
 * ones. The faint edge of a fur card would then cut a hole in the body behind it, so texels as opaque as `SOLID_ALPHA` are
 * drawn first, and those fainter than `FAINTEST_ALPHA` not at all.
 */
export const SOLID_ALPHA = 0.9;
export const FAINTEST_ALPHA = 0.04;
