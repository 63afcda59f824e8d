/** Three significant digits, since rig units may be millimetres or voxels. */
export function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** A fraction as a percentage, rounded as the message of a finding rounds it. */
export function roundedPercent(fraction: number): number {
  const value = 100 * fraction;
  return Number(value.toFixed(value < 1 ? 2 : value < 10 ? 1 : 0));
}

/** A fraction from 0 to 1 as an SVG length. */
export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}
