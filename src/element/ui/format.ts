/** Three significant digits, since rig units may be millimetres or voxels. */
export function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** A fraction from 0 to 1 as an SVG length. */
export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}
