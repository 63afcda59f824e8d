// Tells when planting has left a walk that the checks may pass, but that is no longer the animator's.
import type { Measurement } from '../analysis/measurement.js';
import { changeOf } from '../clip/edit-keys.js';
import { channelOf, samplerOf } from '../clip/keys.js';
import { toRadians } from '../math/core.js';
import { highest } from '../math/series.js';
import type { Clip, Track } from '../rig/clip.js';

/** Seconds, and a fraction of a stride: the frame in which a joint is seen to pop is the shorter. */
const FRAME = { seconds: 1 / 60, strides: 1 / 24 };
/** The start of a long take shows well enough how it moves. */
const MOST_FRAMES = 600;
/** In a frame, a joint may turn this many times as far as it ever did, and this much more. */
const FASTER = 1.5;
const FURTHER = toRadians(20);
/** Of the time that a foot was down: the least that it must still be. */
const LEAST_DUTY = 0.35;

/** Completes "It could not be mended:". Undefined when the planted walk is still like the one before. */
export function whyUnlike(
  [before, after]: [Clip, Clip],
  [was, is]: [Measurement, Measurement],
): string | undefined {
  const frame = Math.min(FRAME.seconds, (FRAME.strides * before.duration) / was.strides);
  const fastestOf = (track?: Track): number => {
    if (!track) return 0;
    const valueAt = samplerOf(track, before);
    const count = Math.min(MOST_FRAMES, Math.floor(before.duration / frame));
    const values = Array.from({ length: count + 1 }, (_, at) => valueAt(at * frame));
    return highest(values.slice(1).map((value, at) => Math.hypot(...changeOf(track, values[at], value))));
  };
  const own = new Map(before.tracks.map((track) => [channelOf(track), track]));
  const pops = after.tracks.some((track) => {
    const old = own.get(channelOf(track));
    return track.kind === 'rotation' && track !== old && fastestOf(track) > FASTER * fastestOf(old) + FURTHER;
  });
  if (pops)
    return 'a joint would pop if the foot were planted. Bring the foot nearer to the ground and to its pace by hand.';
  const hovers = was.hasStance && is.legs.some(({ duty }, leg) => duty < LEAST_DUTY * was.legs[leg].duty);
  return hovers
    ? 'a foot could be planted for only a moment of its stance. Lower the body, or shorten the step.'
    : undefined;
}
