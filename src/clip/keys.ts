// Questions about a clip's keys, and changes that keep them as keys.
import { LAST_PHASE } from '../math/core.js';
import { maxBy, percentile } from '../math/series.js';
import type { Clip, SampledTrack, TimeRange, Track } from '../rig/clip.js';
import { sampleCurve } from '../rig/curve.js';
import { memoize } from '../rig/memo.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { sampleTrack } from '../rig/track.js';

/** Below this, key values differ only by an exporter's rounding. */
const ROUNDING = 1e-4;

/** Seconds. */
export function keyTimes(track: Track): ArrayLike<number> {
  return track.kind === 'curve' ? track.keys.map((key) => key.time) : track.times;
}

/** Exporters key every node, moving or not; only the tracks that move say anything of the timing. */
export const isMoving = memoize((track: Track): boolean => {
  if (track.kind === 'curve') return track.keys.some((key) => key.value !== track.keys[0].value);
  const { values, times } = track;
  const width = values.length / times.length;
  for (let index = width; index < values.length; index++)
    if (Math.abs(values[index] - values[index % width]) > ROUNDING) return true;
  return false;
});

/** The value of a key, without its tangents. */
export function keyValue(track: Track, key: number): number[] {
  if (track.kind === 'curve') return [track.keys[key].value];
  const width = track.values.length / track.times.length;
  const [start, end] = track.interpolation === 'cubic' ? [width / 3, (2 * width) / 3] : [0, width];
  const value: number[] = [];
  for (let at = start; at < end; at++) value.push(track.values[key * width + at]);
  return value;
}

/** Radians between two rotations, or else the distance between two values. */
export function valueGap({ kind }: Track, first: number[], second: number[]): number {
  const apart = (sign: number): number => Math.hypot(...first.map((value, at) => value - sign * second[at]));
  return kind === 'rotation' ? 4 * Math.asin(Math.min(apart(1), apart(-1), 2) / 2) : apart(1);
}

/** Whether two keys hold the same value. */
export function isSameKey(track: Track, first: number, second: number): boolean {
  // Most keys of a long take differ, and a glance at one component says so.
  if (track.kind !== 'curve' && track.interpolation !== 'cubic') {
    const { values, times } = track;
    const width = values.length / times.length;
    for (let at = 0; at < width; at++) {
      if (Math.abs(Math.abs(values[first * width + at]) - Math.abs(values[second * width + at])) > ROUNDING)
        return false;
    }
  }
  return valueGap(track, keyValue(track, first), keyValue(track, second)) <= ROUNDING;
}

/** The stretches of time in which anything moves, in order. Between them the whole rig waits. */
export function motionSpans({ tracks, duration, looping }: Clip): TimeRange[] {
  const changes: TimeRange[] = [];
  for (const track of tracks.filter(isMoving)) {
    const times = keyTimes(track);
    const last = times.length - 1;
    // Tangents and handles can bend a segment between equal keys.
    const holds = (key: number, next: number): boolean =>
      (track.kind === 'curve' ? track.keys[key].easing !== 'bezier' : isFlatAfter(track, key)) &&
      isSameKey(track, key, next);
    let open: TimeRange | undefined;
    for (let key = 0; key < last; key++) {
      if (holds(key, key + 1)) open = undefined;
      else if (open) open[1] = times[key + 1];
      else changes.push((open = [times[key], times[key + 1]]));
    }
    if (track.kind === 'curve' && looping && !holds(last, 0)) changes.push([times[last], duration]);
    // Most clips have a track that never rests, and then no other need be read.
    if (open && open[0] <= 0 && open[1] >= duration) return [[0, duration]];
  }
  const spans: TimeRange[] = [];
  for (const [from, to] of changes.sort(([first], [second]) => first - second)) {
    const last = spans.at(-1);
    if (last && from <= last[1]) last[1] = Math.min(duration, Math.max(last[1], to));
    else if (from < duration && to > 0) spans.push([Math.max(0, from), Math.min(duration, to)]);
  }
  return spans;
}

function isFlatAfter({ interpolation, times, values }: SampledTrack, key: number): boolean {
  if (interpolation !== 'cubic') return true;
  const width = values.length / times.length / 3;
  const tangents = values.subarray((3 * key + 2) * width, (3 * key + 4) * width);
  return tangents.every((tangent) => Math.abs(tangent) <= ROUNDING);
}

/** The key times of the most densely keyed track that moves. */
export function densestKeys({ tracks }: Clip): number[] {
  return Array.from(maxBy(tracks.filter(isMoving).map(keyTimes), ({ length }) => length) ?? []);
}

/** The usual seconds from one key of that track to the next. */
export function keySpacing(clip: Clip): number {
  const times = densestKeys(clip);
  return percentile(
    times.slice(1).map((time, key) => time - times[key]),
    0.5,
  );
}

/** A joint's track with every value multiplied by `factor`. */
export function scaleValues<Kind extends Track>(track: Kind, factor: number): Kind {
  if (track.kind !== 'curve') return { ...track, values: track.values.map((value) => value * factor) };
  const keys = track.keys.map(({ value, inHandle, outHandle, ...key }) => ({
    ...key,
    value: value * factor,
    ...(inHandle && { inHandle: [inHandle[0], inHandle[1] * factor] }),
    ...(outHandle && { outHandle: [outHandle[0], outHandle[1] * factor] }),
  }));
  return { ...track, keys };
}

/** The clip with `tracks` in place of those that it has for the same channels. */
export function withTracks(clip: Clip, tracks: readonly Track[]): Clip {
  const own = new Set(clip.tracks);
  if (tracks.every((track) => own.has(track))) return clip;
  const keyed = [...clip.tracks, ...tracks].map((track): [string, Track] => [channelOf(track), track]);
  return { ...clip, tracks: [...new Map(keyed).values()] };
}

/** The same for any two tracks that set the same value. */
export function channelOf({ kind, target }: Track): string {
  return `${kind === 'curve' ? 'joint' : kind} ${target}`;
}

/** A track that holds one value throughout. */
export function constantTrack(
  kind: SampledTrack['kind'],
  target: number,
  value: readonly number[],
): SampledTrack {
  return {
    kind,
    target,
    interpolation: 'linear',
    times: Float32Array.of(0),
    values: Float64Array.from(value),
  };
}

/** The nodes that a clip moves by their own tracks. */
export function movedNodesOf(rig: Rig, { tracks }: Clip): Set<number> {
  return new Set(tracks.filter(isMoving).map((track) => nodeOf(rig, track)));
}

/** The value of a track at a time in seconds. At the clip's end, a looping curve has not yet wrapped. */
export function samplerOf(track: Track, { duration, looping }: Clip): (time: number) => number[] {
  return (time) =>
    track.kind === 'curve'
      ? [sampleCurve(track.keys, time === duration ? LAST_PHASE * time : time, duration, looping)]
      : sampleTrack(track, time, []);
}

export function isStepped(track: Track): boolean {
  return track.kind !== 'curve' && track.interpolation === 'step';
}
