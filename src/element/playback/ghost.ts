import { fract } from '../../math/core.js';
import type { Frame, StageMotion } from '../../scene/frame.js';
import type { CycleSolution, Ghost } from '../../session/solution.js';

/**
 * The ghost when the walker is at `phase`. An original shows the same moment as its mended clip. Any other lands its
 * first leg with the walker's, stride for stride.
 */
export function ghostAt(
  shown: CycleSolution,
  { model = shown.model, motion, kept }: Ghost,
  phase: number,
): NonNullable<Frame['ghost']> {
  if (kept) return { model, motion, phase: fract(kept.start + phase * kept.span), isOriginal: true };
  const strides = shown.motion.measurement.strides / motion.measurement.strides;
  const sinceContact = phase - (firstContactOf(shown.motion) ?? 0);
  return { model, motion, phase: fract((firstContactOf(motion) ?? 0) + sinceContact * strides) };
}

/** The phase at which the first leg's first contact starts. */
export function firstContactOf({ measurement }: StageMotion): number | undefined {
  return measurement.legs[0]?.contacts[0]?.[0];
}
