import { fract } from '../../math/core.js';
import type { Frame, StageMotion } from '../../scene/frame.js';
import type { CycleSolution } from '../../session/solution.js';

/** The ghost when the walker is at `phase`: their first legs land together, stride for stride. */
export function ghostAt(
  shown: CycleSolution,
  { model, motion }: CycleSolution,
  phase: number,
): NonNullable<Frame['ghost']> {
  const strides = shown.motion.measurement.strides / motion.measurement.strides;
  const sinceContact = phase - (firstContactOf(shown.motion) ?? 0);
  return { model, motion, phase: fract((firstContactOf(motion) ?? 0) + sinceContact * strides) };
}

/** The phase at which the first leg's first contact starts. */
export function firstContactOf({ measurement }: StageMotion): number | undefined {
  return measurement.legs[0]?.contacts[0]?.[0];
}
