import { vec3 } from 'gl-matrix';
import type { Character } from '../../character/character.js';
import { cornersOf } from '../../character/corners.js';
import { createPoser } from '../../clip/resample.js';
import { newVec3 } from '../../math/core.js';
import { memoize } from '../../rig/memo.js';
import { isWithin } from '../../rig/rig.js';
import type { LegMeasurement } from '../measurement.js';
import { heightsOf } from '../plant.js';
import { significant } from '../report.js';
import { lowest, minBy } from '../../math/series.js';
import { legOf, sizeUnitOf, type Probe } from './probes.js';
import { eachLeg, percent, type Check, type CheckContext } from './check.js';

/** The whole body is posed this often in a stride, and no more often in a clip than the second. */
const POSES = { perStride: 16, most: 1000 };

export const checkPenetration: Check = (context) =>
  eachLeg(context, (measured, name) => {
    const { height, phase, units } = bottomOf(measured, context);
    const limit = measured.depthLimit;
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

/** The outermost points of every part but the feet. */
const bodyCornersOf = memoize((character: Character): Probe[] => {
  const { rig, legs } = character;
  const isFoot = (node: number): boolean =>
    legs.some(({ ankle, chain }) => isWithin(rig.nodes, node, ankle < 0 ? chain[chain.length - 1] : ankle));
  const feet = rig.nodes.map((_, node) => isFoot(node));
  return cornersOf(character).filter(({ node }) => !feet[node]);
});

export const checkBodyDepth: Check = (context) => {
  const { rig, character, clip, measurement, limits } = context;
  const { ground, legLength } = character;
  const corners = bodyCornersOf(character);
  if (corners.length === 0) return [];
  const poseAt = createPoser(rig, clip, new Set(corners.map(({ node }) => node)));
  const count = Math.min(POSES.most, POSES.perStride * measurement.strides);
  const placed = newVec3();
  const moments = Array.from({ length: count }, (_, index) => {
    const phase = index / count;
    const { world } = poseAt(phase);
    const heightOf = ({ node, point }: Probe): number => vec3.transformMat4(placed, point, world[node])[1];
    const corner = minBy(corners, heightOf);
    // What only follows a sunken foot down is for `ground-penetration` to report.
    const sample = Math.floor(phase * measurement.samples);
    const floor = Math.min(
      ground,
      lowest(measurement.legs, ({ path }) => path[3 * sample + 1]),
    );
    return { phase, node: corner.node, depth: ground - heightOf(corner), excess: floor - heightOf(corner) };
  });
  const { phase, node, depth, excess } = minBy(moments, (moment) => -moment.excess);
  const limit = limits.bodyDepth * sizeUnitOf(character);
  if (!(excess / legLength > limit)) return [];
  const value = depth / legLength;
  const message = `"${rig.nodes[node].name}" goes ${significant(depth, 2)} units into the ground, ${percent(value)} of the leg length.`;
  const hint =
    context.generated &&
    'The gait holds this part as `base-clip` does, or as it is at rest. Choose another, or pose it clear of the floor; if the walker stands on it, name the real feet in `legs`.';
  return [{ leg: legOf(context, node), phase, value, limit, message, hint }];
};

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
