// Takes stray keys and flicker out of a track.
import { findSpikes, type Jump } from '../analysis/spikes.js';
import type { Character } from '../character/character.js';
import { changed, changeOf, rekeyed, timesOf } from '../clip/edit-keys.js';
import { samplerOf, withTracks } from '../clip/keys.js';
import type { Clip, Track } from '../rig/clip.js';
import type { Profile } from '../rig/conventions.js';

/** Frames: a flicker is known only some way into it, and goes on for some way after it is last seen. */
const FLICKER = { before: 2, after: 6 };
/** A large jump can hide a smaller one beside it. */
const ROUNDS = 3;

export function withoutSpikes(character: Character, clip: Clip, strides: number, profile: Profile): Clip {
  let mended = clip;
  for (let round = 0; round < ROUNDS; round++) {
    const spikes = findSpikes(character, mended, strides, profile);
    if (spikes.length === 0) break;
    mended = withTracks(
      mended,
      spikes.map(({ track, jumps }) => withoutJumps(clip, track, jumps)),
    );
  }
  return mended;
}

/** Keys away from the jumps keep their values. */
function withoutJumps(clip: Clip, track: Track, jumps: readonly Jump[]): Track {
  const valueAt = samplerOf(track, clip);
  const mix = (from: number[], to: number[], t: number): number[] =>
    changed(track, from, changeOf(track, from, to), t);
  return rekeyed(track, timesOf(track, clip), (time) => {
    const jump = jumps.find(({ time: at, frame, flickers }) => {
      const frames = (time - at) / frame;
      return flickers
        ? frames > -FLICKER.before - 0.5 && frames < FLICKER.after + 0.5
        : Math.abs(frames) < 0.99;
    });
    if (!jump) return valueAt(time);
    const { frame } = jump;
    if (!jump.flickers)
      return mix(
        valueAt(jump.time - frame),
        valueAt(jump.time + frame),
        (time - jump.time + frame) / (2 * frame),
      );
    // Weights of ¼, ½ and ¼ cancel what alternates, and keep what does not. At an end, the one neighbour stands for both.
    const [before, after] = [time - frame, time + frame];
    const isFirst = before < -frame / 2;
    const isLast = after > clip.duration + frame / 2;
    if (!isFirst && !isLast) return mix(valueAt(time), mix(valueAt(before), valueAt(after), 0.5), 0.5);
    const way = isFirst ? frame : -frame;
    const [own, next, third] = [0, 1, 2].map((frames) => valueAt(time + frames * way));
    return changed(track, mix(own, next, 0.5), changeOf(track, own, third), -0.25);
  });
}
