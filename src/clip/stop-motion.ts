// Turns poses that are held into the motion that they sample. Between them, stop-motion has no velocity to measure.
import { highest, percentile } from '../math/series.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { memoize } from '../rig/memo.js';
import { sampleTrack } from '../rig/track.js';
import { isMoving, isSameKey, isStepped, valueGap } from './keys.js';

/** Seconds: a linear segment this short, between two holds, is an exporter's form of a step. */
const LONGEST_STEP = 0.07;
/** Of the time between poses: how far the end of a clip may be from the next pose, and still be its place. */
const LEEWAY = 0.5;

/** The clip with its stepped tracks made linear from pose to pose, whether they are stepped by key or were baked. */
export const withoutStops = memoize((clip: Clip): Clip => {
  const steps = clip.tracks.map(stepTimes);
  const most = highest(steps, ({ length }) => length);
  // Two changes are a pose and its return. Among linear keys they are more likely a twitch.
  const isByKey = clip.tracks.some((track, index) => steps[index].length === most && isStepped(track));
  if (most < (isByKey ? 2 : 3)) return clip;
  // A part that switches now and then, as an eyelid does, keeps its own time.
  const changes = [...new Set(steps.filter(({ length }) => 2 * length >= most).flat())].sort((a, b) => a - b);
  const spacing = percentile(
    changes.slice(1).map((time, index) => time - changes[index]),
    0.5,
  );
  const times = [Math.max(0, changes[0] - spacing), ...changes];
  const isOpen = Math.abs(clip.duration - times[times.length - 1] - spacing) < LEEWAY * spacing;
  const tracks = clip.tracks.map((track, index): Track => {
    if (track.kind === 'curve' || steps[index].length === 0) return track;
    const poses = times.map((time) => sampleTrack(track, time, []));
    if (isOpen) poses.push(closingPose(track, poses));
    return {
      ...track,
      interpolation: 'linear',
      times: Float64Array.from(isOpen ? [...times, clip.duration] : times),
      values: Float64Array.from(poses.flat()),
    };
  });
  return { ...clip, tracks };
});

/** The times at which a track takes a new pose; none unless it holds every pose until the next. */
function stepTimes(track: Track): number[] {
  if (track.kind === 'curve' || track.kind === 'scale' || track.kind === 'weights' || !isMoving(track))
    return [];
  const { times } = track;
  const found: number[] = [];
  for (let key = 1; key < times.length; key++) {
    if (isSameKey(track, key - 1, key)) continue;
    const isSudden = times[key] - times[key - 1] <= LONGEST_STEP && found.at(-1) !== times[key - 1];
    if (!isStepped(track) && !isSudden) return [];
    found.push(times[key]);
  }
  return found;
}

/** What follows a last pose that is held to the end: the first again, or under root motion one more step on. */
function closingPose(track: SampledTrack, poses: number[][]): number[] {
  const [first, last] = [poses[0], poses[poses.length - 1]];
  const widest = highest(poses.slice(1).map((pose, index) => valueGap(track, pose, poses[index])));
  const travels = track.kind === 'translation' && valueGap(track, first, last) > 2 * widest;
  return travels ? last.map((value, axis) => value + (value - first[axis]) / (poses.length - 1)) : first;
}
