import { minBy } from '../../math/series.js';
import { nodeOf } from '../../rig/rig.js';
import { findSpikes } from '../spikes.js';
import { degrees, percent, type Check } from './check.js';
import { legOf } from './probes.js';

const AMOUNTS = {
  spikeTurn: degrees,
  spikeShift: (value: number): string => `${percent(value)} of the leg length`,
  spikeScale: (value: number): string => `${percent(value)} in size`,
};

export const checkSpikes: Check = (context) => {
  const { rig, character, clip, measurement, profile, limits } = context;
  return findSpikes(character, clip, measurement.strides, profile).map(({ track, jumps, limit, unit }) => {
    const { time, size, flickers } = minBy(jumps, (jump) => -jump.size);
    const node = nodeOf(rig, track);
    const value = size * unit;
    const [name, amount] = [`"${rig.nodes[node].name}"`, AMOUNTS[limit](value)];
    const message = flickers
      ? `${name} flickers: it jumps ${amount} and back, frame after frame.`
      : `${name} jumps ${amount} for one frame.`;
    const hint = flickers
      ? 'If it was baked from IK, give the chain a pole target, and bake again. Otherwise smooth its keys.'
      : undefined;
    return {
      leg: legOf(context, node),
      phase: time / clip.duration,
      value,
      limit: limits[limit],
      message,
      hint,
    };
  });
};
