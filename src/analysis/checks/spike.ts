// Finds a joint that jumps away for a frame and back, once or on every frame.
import { mat4, quat, vec3 } from 'gl-matrix';
import { isMoving, keyTimes, keyValue, valueGap } from '../../clip/keys.js';
import { newVec3, toDegrees, type Quat } from '../../math/core.js';
import { highest, maxBy, sum } from '../../math/series.js';
import type { Clip, Track } from '../../rig/clip.js';
import { sampleCurve } from '../../rig/curve.js';
import { nodeOf } from '../../rig/rig.js';
import { sampleTrack } from '../../rig/track.js';
import { degrees, percent, type Check, type CheckContext, type Fault } from './check.js';
import { legOf } from './probes.js';

/** Seconds: the slowest rate of keys at which one key is a frame, and a usual frame, for clips baked more finely. */
const LONGEST_FRAME = 0.09;
const USUAL_FRAME = 1 / 24;
/** Of the body's surface: a joint that carries less, such as a finger or an eyelid, may snap. */
const LEAST_SHARE = 0.015;
/** Of a jump: the least that each neighbour bends back, and the most that the curve bends beyond them. */
const RETURN = 0.5;
const CALM = 0.6;
/** A jump of under twice the limit is lost in fast motion, unless it is this many times the steps on either side. */
const SUDDEN = 3;
/** Frames: a stride that lasts fewer is all turning points. */
const FEWEST_FRAMES = 6;

interface Jump {
  time: number;
  /** In the units of the track. */
  size: number;
  flickers: boolean;
}

export const checkSpikes: Check = (context) => {
  const { rig, character, clip } = context;
  const shares = rig.nodes.map(() => 0);
  for (const { node, fraction } of character.mass.points) shares[node] = fraction;
  for (const node of rig.order.toReversed())
    if (rig.nodes[node].parent >= 0) shares[rig.nodes[node].parent] += shares[node];

  return clip.tracks.flatMap((track): Fault[] => {
    const node = nodeOf(rig, track);
    const leg = legOf(context, node);
    const shows =
      shares[node] >= LEAST_SHARE ||
      character.legs.some(({ chain, ankle }) => ankle === node || chain.includes(node));
    if (track.kind === 'weights' || !shows || !isMoving(track)) return [];
    const { unit, limit, say } = measureOf(context, track);
    const jump = findJump(context, track, limit / unit);
    if (!jump) return [];
    const value = jump.size * unit;
    const size = say(value);
    const name = `"${rig.nodes[node].name}"`;
    const message = jump.flickers
      ? `${name} flickers: it jumps ${size} and back, frame after frame.`
      : `${name} jumps ${size} for one frame.`;
    const hint = jump.flickers
      ? 'If it was baked from IK, give the chain a pole target, and bake again. Otherwise smooth its keys.'
      : undefined;
    return [{ leg, phase: jump.time / clip.duration, value, limit, message, hint }];
  });
};

/** What one of a track's own units is in those of its limit, and how to say an amount of those. */
function measureOf(
  { rig, rest, character, limits }: CheckContext,
  track: Track,
): { unit: number; limit: number; say: (value: number) => string } {
  const kind = track.kind === 'curve' || track.kind === 'joint' ? rig.joints[track.target].kind : track.kind;
  if (kind === 'rotation') return { unit: toDegrees(1), limit: limits.spikeTurn, say: degrees };
  const { parent, scale } = rig.nodes[nodeOf(rig, track)];
  if (kind === 'scale')
    return {
      unit: 1 / (vec3.length(scale) || 1),
      limit: limits.spikeScale,
      say: (value) => `${percent(value)} in size`,
    };
  const above = parent < 0 ? 1 : vec3.length(mat4.getScaling(newVec3(), rest.world[parent])) / Math.sqrt(3);
  return {
    unit: above / character.legLength,
    limit: limits.spikeShift,
    say: (value) => `${percent(value)} of the leg length`,
  };
}

/**
 * The largest jump of more than `least`. A stray key bends the curve one way, and its neighbours bend it back.
 * A fast limb bends it the same way for several frames, and a hard landing at one frame alone.
 */
function findJump({ clip, measurement }: CheckContext, track: Track, least: number): Jump | undefined {
  const times = keyTimes(track);
  const longest = Math.min(LONGEST_FRAME, clip.duration / measurement.strides / FEWEST_FRAMES);
  const valueAt = samplerOf(track, clip);
  const jumps: Jump[] = [];
  let [before, value] = [keyValue(track, 0), keyValue(track, 1)];
  for (let key = 1; key + 1 < times.length; key++) {
    const after = keyValue(track, key + 1);
    const corner = Math.hypot(...bendOf(track, before, value, after));
    [before, value] = [value, after];
    const spacing = Math.max(times[key] - times[key - 1], times[key + 1] - times[key]);
    // However finely it was baked, a stray key leaves a corner, where a quick step leaves an arc.
    if (spacing > longest || corner < least * Math.min(1, spacing / USUAL_FRAME)) continue;
    for (const frame of spacing < USUAL_FRAME / 1.9 ? [spacing, Math.min(USUAL_FRAME, longest)] : [spacing]) {
      const at = (frames: number): number[] => valueAt(times[key] + frames * frame);
      const bend = bendOf(track, at(-1), at(0), at(1));
      const size = Math.hypot(...bend) / 2;
      const bendAt = (frames: number): number =>
        sum(
          bendOf(track, at(frames - 1), at(frames), at(frames + 1), at(0)).map(
            (part, axis) => part * bend[axis],
          ),
        ) /
        (2 * size);
      if (size <= least || Math.max(bendAt(-1), bendAt(1)) > -RETURN * size) continue;
      const flickers = bendAt(2) > size && bendAt(3) < -size && bendAt(4) > size && bendAt(5) < -size;
      const isAlone = highest([-2, 2], (frames) => Math.abs(bendAt(frames))) < CALM * size;
      const pace = highest([-2, 1], (frames) => valueGap(track, at(frames), at(frames + 1)));
      const shows = size > Math.min(SUDDEN * pace, 2 * least);
      if (flickers || (isAlone && shows)) jumps.push({ time: times[key], size, flickers });
    }
  }
  return maxBy(jumps, ({ size }) => size);
}

/** The second difference of three values. For rotations it is in about radians, with the sign of `reference`. */
function bendOf(
  { kind }: Track,
  before: number[],
  value: number[],
  after: number[],
  reference = value,
): number[] {
  const [first, second, third] = [before, value, after].map((some) =>
    kind === 'rotation' ? 2 * Math.sign(quat.dot(some as Quat, reference as Quat)) : 1,
  );
  return value.map((part, axis) => first * before[axis] - 2 * second * part + third * after[axis]);
}

function samplerOf(track: Track, { duration, looping }: Clip): (time: number) => number[] {
  return (time) =>
    track.kind === 'curve'
      ? [sampleCurve(track.keys, time, duration, looping)]
      : sampleTrack(track, time, []);
}
