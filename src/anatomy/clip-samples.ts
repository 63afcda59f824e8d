import { vec3 } from 'gl-matrix';
import { resample } from '../clip/resample.js';
import { worldMatricesOf } from '../clip/sampled-clip.js';
import { inverseOf } from '../math/affine.js';
import type { Clip, Track } from '../rig/clip.js';
import { newVec3, type Mat4, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { travelNameScore } from './names.js';
import { percentile } from '../math/series.js';

/** Enough to tell which way feet circle, and few enough to run on every load. */
const MOST_CLIPS = 5;
const FRAMES_PER_CLIP = 16;
/** Seconds. Frames spread over more than this would skip whole steps. */
const LONGEST_WINDOW = 3.5;
/** Changes smaller than this fraction of a key's size are an exporter's rounding. */
const KEY_NOISE = 1e-3;

/** World matrices, per node. */
export type PoseSample = Mat4[];

export interface SampledMotion {
  clip: Clip;
  frames: PoseSample[];
}

/** A coarse look at a few of a rig's clips. Nothing is sampled until it is asked for. */
export class ClipSamples {
  /** Those named as walks first, then an even spread of the rest. */
  readonly clips: Clip[];
  /** The nodes that those clips turn or shift. */
  readonly moved = new Set<number>();
  private sampled?: SampledMotion[];

  constructor(private readonly rig: Rig) {
    const named = rig.clips.filter((clip) => travelNameScore(clip.name) !== 0);
    const others = rig.clips.filter((clip) => !named.includes(clip) && clip.duration > 0);
    this.clips = spread(named, MOST_CLIPS);
    this.clips.push(...spread(others, MOST_CLIPS - this.clips.length));
    for (const track of this.clips.flatMap((clip) => clip.tracks).filter(changesPlace)) {
      this.moved.add(nodeOf(rig, track));
    }
  }

  get samples(): SampledMotion[] {
    return (this.sampled ??= this.clips.map((clip) => {
      const sampled = resample(this.rig, clip, FRAMES_PER_CLIP, Math.min(1, LONGEST_WINDOW / clip.duration));
      const worldAt = worldMatricesOf(sampled, this.rig.nodes.keys());
      return { clip, frames: Array.from({ length: FRAMES_PER_CLIP }, (_, frame) => worldAt(frame)) };
    }));
  }
}

/** Follows `point`, given in model space in `pose`, as though it were fixed to `node`. */
export function follow(pose: Pose, node: number, point: Vec3): (frame: PoseSample) => Vec3 {
  if (node < 0) return () => point;
  const local = vec3.transformMat4(newVec3(), point, inverseOf(pose.world[node]));
  return (frame) => vec3.transformMat4(newVec3(), local, frame[node]);
}

/** How far two nodes usually disagree about where `point` goes: 0 when they move as one there. */
export function parting(motion: ClipSamples, pose: Pose, nodes: [number, number], point: Vec3): number {
  const [first, second] = nodes.map((node) => follow(pose, node, point));
  const frames = motion.samples.flatMap((sample) => sample.frames);
  return percentile(
    frames.map((frame) => vec3.distance(first(frame), second(frame))),
    0.75,
    Math.floor,
  );
}

function spread<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

function changesPlace(track: Track): boolean {
  if (track.kind === 'curve') return track.keys.some((key) => key.value !== track.keys[0].value);
  if (track.kind === 'scale' || track.kind === 'weights') return false;
  const { values, times } = track;
  const width = values.length / times.length;
  let size = 0;
  for (let component = 0; component < width; component++) size += Math.abs(values[component]);
  for (let index = width; index < values.length; index++) {
    if (Math.abs(values[index] - values[index % width]) > KEY_NOISE * size) return true;
  }
  return false;
}
