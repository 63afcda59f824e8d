// The limits and the trigonometry of a bending knee, shared by ball-joint and hinge legs.
import { STRAIGHT_BEND } from '../anatomy/working-bones.js';
import { clamp } from '../math/core.js';
import type { LegLayout } from './leg-solver.js';

/** Fractions of its length that a leg may span. Equal bones bend 20° at the first and 5° at the second. */
const MAX_STRETCH = { usual: 0.985, straightening: 0.999 };
/** Radians. A leg bent less than this still looks straight, so the user may say how it folds. */
const NEARLY_STRAIGHT_BEND = 0.3;
/** Radians. A smaller bend in an animated pose is the rounding of 32-bit keys. */
export const ROUNDING_BEND = 1e-6;

export function maxStretchOf({ straightens }: LegLayout): number {
  return straightens ? MAX_STRETCH.straightening : MAX_STRETCH.usual;
}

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
