// The limits and the trigonometry of a bending knee, shared by ball-joint and hinge legs.
import { STRAIGHT_BEND } from '../anatomy/working-bones.js';
import { clamp } from '../math/core.js';
import type { LegLayout } from './leg-solver.js';

/** Past this fraction of its length a knee snaps: equal bones bend 20° here, and 5° at 0.999. */
export const MAX_STRETCH = 0.985;
/** Radians. A leg bent less than this still looks straight, so the user may say how it folds. */
const NEARLY_STRAIGHT_BEND = 0.3;
/** Radians. A smaller bend in an animated pose is the rounding of 32-bit keys. */
export const ROUNDING_BEND = 1e-6;

export function isStraight(bend: number, layout?: LegLayout): boolean {
  return Math.abs(bend) < (layout?.forcePole ? NEARLY_STRAIGHT_BEND : STRAIGHT_BEND);
}

/** The cosine of the bend between two bones whose far ends are `span` apart, kept in range. */
export function bendCosine(upper: number, lower: number, span: number): number {
  return clamp((span * span - upper * upper - lower * lower) / (2 * upper * lower) || 0, -1, 1);
}

/**
 * For three segments, the fraction of a change in the leg's span that is taken up below the knee. With it,
 * knee and hock keep their angles at the starting span and come straight together.
 */
export function hockFraction(length: number, span: number, lowerLength: number, lowerSpan: number): number {
  return length > span ? (lowerLength - lowerSpan) / (length - span) : 0;
}
