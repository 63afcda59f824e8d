// Finds the keys at which a joint jumps away for a frame and back, once or on every frame.
import { mat4, quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { isMoving, keyTimes, keyValue, samplerOf, valueGap } from '../clip/keys.js';
import { newVec3, toDegrees, type Quat } from '../math/core.js';
import { highest, sum } from '../math/series.js';
import type { Clip, Track } from '../rig/clip.js';
import type { Profile } from '../rig/conventions.js';
import { nodeOf } from '../rig/rig.js';
import { LIMITS } from './codes.js';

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

export interface Jump {
  /** Seconds: when it is, and how long it takes each way. */
  time: number;
  frame: number;
  /** In the units of the track. */
  size: number;
  flickers: boolean;
}

/** The limit that applies to a track, and what one of the track's own units is in those of that limit. */
interface Measure {
  limit: 'spikeTurn' | 'spikeShift' | 'spikeScale';
  unit: number;
}

/** Each track that jumps where it would be seen. */
export function findSpikes(
  character: Character,
  clip: Clip,
  strides: number,
  profile: Profile,
): (Measure & { track: Track; jumps: Jump[] })[] {
  const { rig, mass, legs } = character;
  const shares = rig.nodes.map(() => 0);
  for (const { node, fraction } of mass.points) shares[node] = fraction;
  for (const node of rig.order.toReversed())
    if (rig.nodes[node].parent >= 0) shares[rig.nodes[node].parent] += shares[node];

  return clip.tracks.flatMap((track) => {
    const node = nodeOf(rig, track);
    const shows =
      shares[node] >= LEAST_SHARE || legs.some(({ chain, ankle }) => ankle === node || chain.includes(node));
    if (track.kind === 'weights' || !shows || !isMoving(track)) return [];
    const measure = measureOf(character, track);
    const jumps = findJumps(clip, strides, track, LIMITS[measure.limit][profile] / measure.unit);
    return jumps.length > 0 ? [{ ...measure, track, jumps }] : [];
  });
}

export function measureOf({ rig, rest, legLength }: Character, track: Track): Measure {
  const kind = track.kind === 'curve' || track.kind === 'joint' ? rig.joints[track.target].kind : track.kind;
  if (kind === 'rotation') return { limit: 'spikeTurn', unit: toDegrees(1) };
  const { parent, scale } = rig.nodes[nodeOf(rig, track)];
  if (kind === 'weights') return { limit: 'spikeScale', unit: 1 };
  if (kind === 'scale') return { limit: 'spikeScale', unit: 1 / (vec3.length(scale) || 1) };
  const above = parent < 0 ? 1 : vec3.length(mat4.getScaling(newVec3(), rest.world[parent])) / Math.sqrt(3);
  return { limit: 'spikeShift', unit: above / legLength };
}

/**
 * The jumps of more than `least`. A stray key bends the curve one way, and its neighbours bend it back.
 * A fast limb bends it the same way for several frames, and a hard landing at one frame alone.
 */
function findJumps(clip: Clip, strides: number, track: Track, least: number): Jump[] {
  const times = keyTimes(track);
  // A track with some keys close together has a fine rate, and its wider gaps hold arcs of several frames.
  let finest = Infinity;
  for (let key = 1; key < times.length; key++) finest = Math.min(finest, times[key] - times[key - 1]);
  const longest = Math.min(
    LONGEST_FRAME,
    clip.duration / strides / FEWEST_FRAMES,
    1.5 * Math.max(finest, USUAL_FRAME),
  );
  const valueAt = samplerOf(track, clip);
  const jumps: Jump[] = [];
  for (let key = 1; key + 1 < times.length; key++) {
    const spacing = Math.max(times[key] - times[key - 1], times[key + 1] - times[key]);
    // However finely it was baked, a stray key leaves a corner, where a quick step leaves an arc.
    const leastCorner = least * Math.min(1, spacing / USUAL_FRAME);
    if (spacing > longest || cornerBound(track, key) < leastCorner) continue;
    const corner = bendOf(track, keyValue(track, key - 1), keyValue(track, key), keyValue(track, key + 1));
    if (Math.hypot(...corner) < leastCorner) continue;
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
      if (flickers || (isAlone && shows)) jumps.push({ time: times[key], frame, size, flickers });
    }
  }
  return jumps;
}

/** No less than the bend at a key, and far cheaper. A negated rotation only makes it larger. */
function cornerBound(track: Track, key: number): number {
  if (track.kind === 'curve' || track.interpolation === 'cubic') return Infinity;
  const { values, times } = track;
  const width = values.length / times.length;
  let total = 0;
  for (let at = key * width; at < (key + 1) * width; at++)
    total += Math.abs(values[at - width] - 2 * values[at] + values[at + width]);
  return 2 * total;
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
