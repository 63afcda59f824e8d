import { vec3 } from 'gl-matrix';
import { isMoving } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { inverseOf } from '../math/affine.js';
import type { Clip, Track } from '../rig/clip.js';
import { lerp, newVec3, type Mat4, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { travelNameScore } from './names.js';
import { highest, lowest, percentile } from '../math/series.js';

/** Enough to tell which way feet circle, and few enough to run on every load. */
const MOST_CLIPS = 5;
/** Where no name says which clip walks, more are tried. */
const MOST_UNNAMED = 8;
const FRAMES_PER_WINDOW = 24;
/** Seconds. Frames spread over more than the first would skip whole steps, so a longer clip is seen in parts. */
const LONGEST_WINDOW = 4;
const PART_WINDOW = 2.3;
/** How many such parts all the clips share. A long clip may hold several actions. */
const MOST_PARTS = 8;
/** Changes smaller than this fraction of a key's size are an exporter's rounding. */
const KEY_NOISE = 1e-3;

/** World matrices, per node. */
export type PoseSample = Mat4[];

/** A stretch of a clip, in which something moves if anything ever does. */
export interface ClipWindow {
  clip: Clip;
  phases: number[];
}

export interface SampledMotion extends ClipWindow {
  frames: PoseSample[];
}

/** A coarse look at a few of a rig's clips. Nothing is sampled until it is asked for. */
export class ClipSamples {
  /** Those of clips named as walks first, then of an even spread of the rest, loops first. */
  readonly windows: ClipWindow[];
  /** The nodes that those clips turn or shift. */
  readonly moved = new Set<number>();
  private sampled?: SampledMotion[];

  constructor(private readonly rig: Rig) {
    // A recording crosses terrain, and so shows neither the ground nor the way ahead.
    const usable = rig.clips.filter((clip) => !clip.isRecording && !clip.isPartial);
    // A clip that a bake added only repeats an earlier finding, and must not change it.
    const authored = usable.filter(({ isDerived }) => !isDerived);
    const cycles = authored.length > 0 ? authored : usable;
    const named = cycles.filter((clip) => travelNameScore(clip.name) !== 0);
    const others = cycles.filter((clip) => !named.includes(clip) && clip.duration > 0);
    const clips = spread(named, MOST_CLIPS);
    const most = named.length > 0 ? MOST_CLIPS : MOST_UNNAMED;
    for (const looping of [true, false])
      clips.push(
        ...spread(
          others.filter((clip) => clip.looping === looping),
          most - clips.length,
        ),
      );
    this.windows = clips.flatMap((clip) => {
      const spans = clip.tracks.flatMap((track) => {
        const span = movingSpanOf(track, clip);
        if (span) this.moved.add(nodeOf(rig, track));
        return span ?? [];
      });
      const [from, to] = spans.length > 0 ? [lowest(spans), highest(spans)] : [0, clip.duration];
      return windowsOf(clip, from, Math.min(to, clip.duration), Math.floor(MOST_PARTS / clips.length));
    });
  }

  get samples(): SampledMotion[] {
    return (this.sampled ??= this.windows.map(({ clip, phases }) => ({
      clip,
      phases,
      frames: framesAt(this.rig, clip, phases),
    })));
  }
}

export function framesAt(rig: Rig, clip: Clip, phases: number[]): PoseSample[] {
  const poseAt = createPoser(rig, clip, rig.order);
  return phases.map((phase) => poseAt(phase).world.map((matrix) => matrix.slice()));
}

/** `from` and `to` are in seconds. */
function windowsOf(clip: Clip, from: number, to: number, most: number): ClipWindow[] {
  const length = to - from > LONGEST_WINDOW ? PART_WINDOW : to - from;
  const count = Math.min(most, Math.ceil((to - from) / length) || 1);
  return Array.from({ length: count }, (_, part) => {
    const start = lerp(from, to - length, part / (count - 1 || 1));
    const timeOf = (frame: number): number => start + (length * (frame + 0.5)) / FRAMES_PER_WINDOW;
    const phases = Array.from(
      { length: FRAMES_PER_WINDOW },
      (_, frame) => timeOf(frame) / (clip.duration || 1),
    );
    return { clip, phases };
  });
}

/** Follows `point`, given in model space in `pose`, as though it were fixed to `node`. */
export function follow(pose: Pose, node: number, point: Vec3): (frame: PoseSample) => Vec3 {
  if (node < 0) return () => point;
  const local = vec3.transformMat4(newVec3(), point, inverseOf(pose.world[node]));
  return (frame) => vec3.transformMat4(newVec3(), local, frame[node]);
}

/** How far two nodes disagree about where `point` goes, in `fraction` of the frames: 0 when they move as one there. */
export function parting(
  motion: ClipSamples,
  pose: Pose,
  nodes: [number, number],
  point: Vec3,
  fraction = 0.75,
): number {
  const [first, second] = nodes.map((node) => follow(pose, node, point));
  const frames = motion.samples.flatMap((sample) => sample.frames);
  return percentile(
    frames.map((frame) => vec3.distance(first(frame), second(frame))),
    fraction,
    Math.floor,
  );
}

function spread<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** The times, in seconds, between which a track turns or shifts its node; undefined if it never does. */
function movingSpanOf(track: Track, { duration }: Clip): [from: number, to: number] | undefined {
  if (track.kind === 'curve') return isMoving(track) ? [0, duration] : undefined;
  if (track.kind === 'scale' || track.kind === 'weights') return undefined;
  const { values, times } = track;
  const width = values.length / times.length;
  let size = 0;
  for (let component = 0; component < width; component++) size += Math.abs(values[component]);
  const differsFrom = (key: number) => (value: number, index: number) =>
    Math.abs(value - values[key * width + (index % width)]) > KEY_NOISE * size;
  const first = values.findIndex(differsFrom(0));
  if (first < 0) return undefined;
  const last = Math.max(0, values.findLastIndex(differsFrom(times.length - 1)));
  return [times[Math.floor(first / width) - 1], times[Math.floor(last / width) + 1]];
}
