import type { LegLayout } from './leg-solver.js';

/** Past this share of its length a knee snaps: equal bones bend 20° here, and 5° at 0.999. */
export const MAX_STRETCH = 0.985;
/** Radians. A smaller bend at rest is modelling noise and says nothing of the way a joint folds. */
const STRAIGHT_BEND = 0.1;
/** Radians. A leg bent less than this still looks straight, so the user may say how it folds. */
const NEARLY_STRAIGHT_BEND = 0.3;

export function isStraight(bend: number, layout?: LegLayout): boolean {
  return Math.abs(bend) < (layout?.insists ? NEARLY_STRAIGHT_BEND : STRAIGHT_BEND);
}

/** The cosine of the bend between two bones whose far ends are `span` apart, kept in range. */
export function bendCosine(upper: number, lower: number, span: number): number {
  return Math.max(-1, Math.min(1, (span * span - upper * upper - lower * lower) / (2 * upper * lower)));
}

/**
 * For three segments, how much of a change in the leg's span is taken up between knee and tip. With this
 * share, knee and hock keep their rest angles at the rest span and come straight together.
 */
export function hockShare(length: number, span: number, lowerLength: number, lowerSpan: number): number {
  return length > span ? (lowerLength - lowerSpan) / (length - span) : 0;
}
