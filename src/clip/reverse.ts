import type { Clip } from '../rig/clip.js';
import { rekeyed, timesOf } from './edit-keys.js';
import { isMoving, isStepped, samplerOf } from './keys.js';

/** The clip played from its end to its start. */
export function reverseClip(clip: Clip): Clip {
  const tracks = clip.tracks.map((track) => {
    if (!isMoving(track)) return track;
    const times = timesOf(track, clip);
    const valueAt = samplerOf(track, clip);
    // A stepped key holds the value that led up to it.
    const sources = isStepped(track) ? [times[times.length - 2], ...times.slice(0, -1)] : times;
    const values = new Map(times.map((time, key) => [clip.duration - time, valueAt(sources[key])]));
    return rekeyed(track, [...values.keys()].reverse(), (time) => values.get(time)!);
  });
  return { ...clip, tracks };
}
