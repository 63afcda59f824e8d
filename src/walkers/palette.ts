/**
 * Every walker wears ivory plates over a slate frame, with one livery of its own. Liveries are mid-toned,
 * so an outline holds against a white page and a black one alike.
 */
export const IVORY = 0xf3ead5;
export const SAND = 0xcfc0a0;
export const STEEL = 0x9aa5bc;
export const SLATE = 0x56617e;
export const INK = 0x30364d;

export const CYAN = 0x5ceaff;
export const GLINT = 0xe6fdff;
export const AMBER = 0xffc233;

export const ORANGE = 0xf47a2a;
export const RUST = 0xc9521f;
export const COBALT = 0x3d83ea;
export const NAVY = 0x2b5cb8;
export const TEAL = 0x2fa896;
export const PINE = 0x1f7c76;
export const VIOLET = 0x9061e0;
export const PLUM = 0x6842b3;
export const CRIMSON = 0xe2454d;
export const WINE = 0xa92f47;
