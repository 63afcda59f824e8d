// Rewrites the keys of one track, whatever its kind and interpolation.
import { quat } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { inverseRotation, productOf } from '../math/rotation.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { isStepped, keyTimes } from './keys.js';

/** Keys a second that stand for a curve, or for a smooth change to straight keys. */
const CURVE_RATE = 60;
/** Seconds: nearer times are one key. */
const SAME_TIME = 2e-4;

/** Even times from `from` to `to`, near enough to trace a curve. */
export function curveTimes(from: number, to: number): number[] {
  const steps = Math.max(8, Math.ceil((to - from) * CURVE_RATE));
  return Array.from({ length: steps + 1 }, (_, step) => from + ((to - from) * step) / steps);
}

/** Times from 0 to the clip's end at which straight keys follow the track, with `extra` among them. */
export function timesOf(track: Track, { duration }: Clip, extra: readonly number[] = []): number[] {
  const isCurved = track.kind === 'curve' || track.interpolation === 'cubic';
  const all = [...Array.from(keyTimes(track)), ...extra, ...(isCurved ? curveTimes(0, duration) : [])];
  const times = [0];
  for (const time of all.sort((first, second) => first - second))
    if (time - times[times.length - 1] > SAME_TIME && duration - time > SAME_TIME) times.push(time);
  return [...times, duration];
}

/** A track of the same channel with straight keys, or stepped ones if it was stepped. */
export function rekeyed(track: Track, times: number[], valueAt: (time: number) => number[]): SampledTrack {
  return {
    kind: track.kind === 'curve' ? 'joint' : track.kind,
    target: track.target,
    interpolation: isStepped(track) ? 'step' : 'linear',
    times: Float64Array.from(times),
    values: Float64Array.from(times.flatMap((time) => valueAt(time))),
  };
}

/** What takes one value to another. For a rotation it is an axis in the parent's space, as long as the angle in radians. */
export function changeOf({ kind }: Pick<Track, 'kind'>, from: number[], to: number[]): number[] {
  if (kind !== 'rotation') return to.map((value, at) => value - from[at]);
  const [x, y, z, w] = productOf(to as Quat, inverseRotation(from as Quat));
  const sine = Math.hypot(x, y, z);
  const scale = sine > 0 ? ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine : 0;
  return [x * scale, y * scale, z * scale];
}

/** `value` after `factor` times a change. */
export function changed(
  { kind }: Pick<Track, 'kind'>,
  value: number[],
  change: number[],
  factor: number,
): number[] {
  if (kind !== 'rotation') return value.map((part, at) => part + factor * change[at]);
  const angle = Math.hypot(...change);
  const axis: Vec3 = newVec3(...change.map((part) => part / (angle || 1)));
  return productOf(quat.setAxisAngle(newQuat(), axis, factor * angle), value as Quat);
}
