import type { LegMeasurement } from '../measurement.js';
import { heightsOf } from '../plant.js';
import { significant } from '../report.js';
import { lowest } from '../../math/series.js';
import { eachLeg, percent, type Check, type CheckContext } from './check.js';

export const checkPenetration: Check = (context) =>
  eachLeg(context, (measured, name) => {
    const { height, phase, units } = bottomOf(measured, context);
    const limit = context.limits.depth;
    if (-height <= limit) return undefined;
    const message = `Foot ${name} sinks ${units} units into the ground, ${percent(-height)} of the leg length.`;
    return { phase, value: -height, limit, message };
  });

export const checkFloat: Check = (context) =>
  eachLeg(context, (measured, name) => {
    const { height, phase, units } = bottomOf(measured, context);
    const limit = context.limits.float;
    if (height <= limit) return undefined;
    const message = `Foot ${name} stops ${units} units short of the ground, ${percent(height)} of the leg length.`;
    return { phase, value: height, limit, message };
  });

/** A sole's lowest moment: its height over the ground in leg lengths, and its distance from it in rig units. */
function bottomOf(
  measured: LegMeasurement,
  { character }: CheckContext,
): { height: number; units: number; phase: number } {
  const heights = heightsOf(measured);
  const bottom = lowest(heights);
  return {
    height: (bottom - character.ground) / character.legLength,
    units: significant(Math.abs(bottom - character.ground), 2),
    phase: heights.indexOf(bottom) / heights.length,
  };
}
