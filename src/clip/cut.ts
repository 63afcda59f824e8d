// Takes a stretch of time out of a clip, as a clip of its own.
import { lerp } from '../math/core.js';
import { minBy } from '../math/series.js';
import type { Clip, CurveTrack, SampledTrack, TimeRange, Track } from '../rig/clip.js';
import { sampleCurve } from '../rig/curve.js';
import { keyAtOrBefore, sampleTrack } from '../rig/track.js';
import { densestKeys } from './keys.js';

/** Keys a second for a curve that loses its end, since a loop's last segment leads to its first key. */
const CURVE_RATE = 120;
/** Seconds: a time that was typed this near to a key means that key. */
const TYPED_PRECISION = 0.011;

/** The part of a clip in `range`, starting at time 0. */
export function cutClip(clip: Clip, [from, to]: TimeRange): Clip {
  if (from === 0 && to === clip.duration) return clip;
  const tracks = clip.tracks.map((track) =>
    track.kind === 'curve' ? cutCurve(track, clip, from, to) : cutTrack(track, from, to),
  );
  return { ...clip, duration: to - from, tracks };
}

/** Moves each end onto a key that is very near. Just beside it, the pose would be part of the way to another action. */
export function snapToKeys(clip: Clip, range: TimeRange): TimeRange {
  const times = [0, ...densestKeys(clip), clip.duration];
  return range.map((time) => {
    const nearest = minBy(times, (key) => Math.abs(key - time));
    return Math.abs(nearest - time) < TYPED_PRECISION ? nearest : time;
  }) as TimeRange;
}

function cutCurve(track: CurveTrack, { duration, looping }: Clip, from: number, to: number): Track {
  const { target, keys } = track;
  if (to === duration && from <= keys[0]?.time)
    return { ...track, keys: keys.map((key) => ({ ...key, time: key.time - from })) };
  const steps = Math.ceil((to - from) * CURVE_RATE);
  const times = new Float64Array(steps + 1).map((_, step) => lerp(0, to - from, step / steps));
  const values = times.map((time) => sampleCurve(keys, from + time, duration, looping));
  return { kind: 'joint', target, interpolation: 'linear', times, values };
}

function cutTrack(track: SampledTrack, from: number, to: number): SampledTrack {
  const first = keyAtOrBefore(track, from);
  const before = keyAtOrBefore(track, to);
  const last = Math.min(track.times.length - 1, track.times[before] >= to ? before : before + 1);
  const width = track.values.length / track.times.length;
  const times = new Float64Array(track.times.subarray(first, last + 1));
  for (let key = 0; key < times.length; key++) times[key] -= from;
  const values = track.values.slice(first * width, (last + 1) * width);
  // A cubic segment keeps its shape only with both of its keys, so those may lie outside.
  for (const key of track.interpolation === 'cubic' ? [] : [0, last - first]) {
    if (times[key] >= 0 && times[key] <= to - from) continue;
    times[key] = times[key] < 0 ? 0 : to - from;
    values.set(sampleTrack(track, from + times[key], []), key * width);
  }
  return { ...track, times, values };
}
