// The light on a glTF file's materials, which is the same whichever renderer draws them.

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
