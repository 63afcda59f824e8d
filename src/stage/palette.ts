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
