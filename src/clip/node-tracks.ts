// Rekeys a clip as the linear and stepped node tracks that glTF holds.
import { vec3 } from 'gl-matrix';
import type { Clip, CurveTrack, SampledTrack, Track } from '../rig/clip.js';
import { LAST_PHASE, newQuat } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { sampleTrack } from '../rig/track.js';

/** A track that glTF can hold, with one value a key. */
export interface NodeTrack {
  kind: 'translation' | 'rotation' | 'scale' | 'weights';
  target: number;
  interpolation: 'step' | 'linear';
  /** Seconds, ascending, from 0 to the clip's duration. */
  times: number[];
  values: number[][];
}

/** Seconds: the time a jump takes where keys must be linear. No frame rate shows it. */
export const INSTANT = 1e-4;
/** Straight pieces that stand for one curved segment; they depart from it by under 1% of its rise. */
const PIECES = 12;
/** A hinge is sampled at least this often in a clip, or a pivot away from its node would cut corners. */
const LEAST_STEPS = 60;

/**
 * The same motion as tracks on nodes. Hinges are folded into the transform of the node they move.
 * Each is made when it is asked for: all those of a long clip at once would take gigabytes.
 */
export function* nodeTracksOf(
  rig: Rig,
  clip: Clip,
  onProgress?: (fraction: number) => void,
): Generator<NodeTrack> {
  const hinged = new Map<number, Track[]>();
  const hasJoints = new Set(rig.joints.map(({ node }) => node));
  const direct = new Map<string, () => NodeTrack[]>();
  for (const track of clip.tracks) {
    const { kind } = track;
    const node = nodeOf(rig, track);
    // A hinged node may be moved as a whole too, as the root of a recorded run is.
    if (kind === 'curve' || kind === 'joint' || (hasJoints.has(node) && isRigid(kind))) {
      hinged.set(node, [...(hinged.get(node) ?? []), track]);
    } else direct.set(kind + track.target, () => [rekey(track, kind, clip.duration)]);
  }
  const pose = new Pose(rig);
  const folded = [...hinged].map(
    ([node, tracks]) =>
      () =>
        foldHinges(pose, node, { ...clip, tracks }),
  );
  const makers = [...direct.values(), ...folded];
  for (const [index, make] of makers.entries()) {
    yield* make();
    onProgress?.((index + 1) / makers.length);
  }
}

function isRigid(kind: Track['kind']): boolean {
  return kind === 'translation' || kind === 'rotation';
}

function rekey(track: SampledTrack, kind: NodeTrack['kind'], duration: number): NodeTrack {
  const times = withEnds(timesOf(track), duration);
  const values = times.map((time) => {
    const value = kind === 'rotation' ? newQuat() : [];
    sampleTrack(track, time, value);
    return value;
  });
  const interpolation = track.interpolation === 'step' ? 'step' : 'linear';
  return { kind, target: track.target, interpolation, times, values };
}

function foldHinges(pose: Pose, node: number, clip: Clip): NodeTrack[] {
  const { duration, tracks } = clip;
  const steps = tracks.some(({ kind }) => kind === 'curve') ? LEAST_STEPS : 0;
  const grid = Array.from({ length: steps }, (_, step) => (duration * step) / steps);
  const keyed = tracks.flatMap((track) =>
    track.kind === 'curve' ? curveTimes(track, duration) : timesOf(track),
  );
  const times = withEnds(keyed.concat(grid), duration);
  const rest = pose.reset().localTransform(node);
  const transforms = times.map((time) =>
    pose.apply(clip, Math.min(time / duration || 0, LAST_PHASE)).localTransform(node),
  );
  const leavesOrigin = transforms.some(({ translation }) => !vec3.equals(translation, rest.translation));
  const kinds = tracks.map(({ kind, target }) => (isRigid(kind) ? kind : pose.skeleton.joints[target].kind));
  return (['translation', 'rotation'] as const)
    .filter((kind) => kinds.includes(kind) || (kind === 'translation' && leavesOrigin))
    .map((kind) => {
      const values = transforms.map((transform) => transform[kind]);
      return { kind, target: node, interpolation: 'linear', times, values };
    });
}

function timesOf({ times, interpolation }: SampledTrack): number[] {
  const keyed = Array.from(times);
  return interpolation === 'cubic'
    ? keyed.flatMap((time, key) => divide(time, keyed[key + 1] ?? time))
    : keyed;
}

function curveTimes({ keys }: CurveTrack, duration: number): number[] {
  return keys.flatMap(({ time, easing }, key) => {
    const end = keys[key + 1]?.time ?? duration;
    if (easing === 'linear') return [time];
    return easing === 'constant' ? [time, end - INSTANT / 2, end + INSTANT / 2] : divide(time, end);
  });
}

function divide(from: number, to: number): number[] {
  return Array.from({ length: PIECES }, (_, piece) => from + ((to - from) * piece) / PIECES);
}

/** Ascending and distinct, from 0 to `duration`. */
function withEnds(times: number[], duration: number): number[] {
  const isApart = (earlier: number, later: number): boolean => later - earlier > INSTANT / 10;
  const kept = [0];
  for (const time of times.sort((first, second) => first - second)) {
    if (isApart(kept[kept.length - 1], time) && isApart(time, duration)) kept.push(time);
  }
  return duration > 0 ? [...kept, duration] : kept;
}

/** The clip's tracks, with any on joints folded into their nodes. */
export function withoutJoints(rig: Rig, clip: Clip): SampledTrack[] {
  if (rig.joints.length === 0) return clip.tracks as SampledTrack[];
  return Array.from(nodeTracksOf(rig, clip), ({ times, values, ...track }) => ({
    ...track,
    times: Float64Array.from(times),
    values: Float64Array.from(values.flat()),
  }));
}
