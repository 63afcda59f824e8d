// Closes the seam of a cycle, track by track.
import { measureOf } from '../analysis/spikes.js';
import type { Character } from '../character/character.js';
import { changed, changeOf, curveTimes, rekeyed, timesOf } from '../clip/edit-keys.js';
import { isMoving, isStepped, keySpacing, samplerOf, withTracks } from '../clip/keys.js';
import { ease, wrapRadians } from '../math/core.js';
import { highest } from '../math/series.js';
import type { Clip, Track } from '../rig/clip.js';

/** Degrees, leg lengths and a fraction of size: a gap that nobody could see. */
const CLOSED = { spikeTurn: 0.1, spikeShift: 0.001, spikeScale: 0.001 };
/** A smaller change is an exporter's rounding. */
const ROUNDING = 1e-4;
/** Of the gap: what a further frame may leave of it, if that frame is all that is missing. */
const UNEXPLAINED = 0.6;
/** With fewer keys, they are poses and not frames. */
const FEWEST_FRAMES = 6;
/** Of a stride, at each end: the time in which a break on the seam is smoothed away. */
const FADE = 0.2;
/** Velocity is compared over this many steps a stride, as the check does. */
const STEPS = 64;
/** The start of a long take shows well enough how it moves inside. */
const MOST_STEPS = 512;

/** How much of a gap is added at each phase. It rises by 1 from the start to the end. */
export type Spread = (phase: number) => number;

/** In the order to try them: evenly, which suits a take that drifts, and then at either end, which suits a wrong key there. */
export function spreadsFor(strides: number): Spread[] {
  const fade = FADE / strides;
  return [(phase) => phase - 0.5, (phase) => 1 - ease((1 - phase) / fade), (phase) => ease(phase / fade) - 1];
}

/** For a clip in place. Tracks that are closed already keep their keys. */
export function closeGaps(character: Character, open: Clip, spread: Spread): Clip {
  const clip = withClosingFrame(open);
  return withTracks(
    clip,
    clip.tracks.map((track) => closeGap(character, clip, track, spread)),
  );
}

/** Smooths the tracks that break more sharply on the seam than anywhere inside, or with `isThorough` all that break there. */
export function closeJolts(clip: Clip, strides: number, isThorough: boolean): Clip {
  return withTracks(
    clip,
    clip.tracks.map((track) => closeJolt(clip, track, strides, isThorough)),
  );
}

/** A loop in place that stops a frame short, with its first pose again a frame after its last. Any other is as it was. */
function withClosingFrame(clip: Clip): Clip {
  const frame = keySpacing(clip);
  const moving = clip.tracks.filter(isMoving);
  const { duration } = clip;
  let [gaps, leftOver] = [0, 0];
  for (const track of moving.filter(({ kind }) => kind !== 'scale' && kind !== 'weights')) {
    const [first, second, nextToLast, last] = [0, frame, duration - frame, duration].map(
      samplerOf(track, clip),
    );
    const [gap, leaving, arriving] = [
      changeOf(track, last, first),
      changeOf(track, first, second),
      changeOf(track, nextToLast, last),
    ];
    // Tracks have different units, so each counts by its own pace.
    const pace = Math.max(...[gap, leaving, arriving].map((change) => Math.hypot(...change)), ROUNDING);
    gaps += Math.hypot(...gap) / pace;
    leftOver += Math.hypot(...gap.map((part, at) => part - (leaving[at] + arriving[at]) / 2)) / pace;
  }
  if (!(leftOver < UNEXPLAINED * gaps) || frame > duration / FEWEST_FRAMES) return clip;
  const closed = moving.map((track) => {
    const valueAt = samplerOf(track, clip);
    return rekeyed(track, [...timesOf(track, clip), duration + frame], (time) =>
      valueAt(time > duration ? 0 : time),
    );
  });
  return { ...withTracks(clip, closed), duration: duration + frame };
}

export function closeGap(character: Character, clip: Clip, track: Track, spread: Spread): Track {
  if (!isMoving(track) || isStepped(track)) return track;
  const valueAt = samplerOf(track, clip);
  const gap = changeOf(track, valueAt(clip.duration), valueAt(0));
  // A wheel that goes right round has closed.
  const { limit, unit } = measureOf(character, track);
  if (limit === 'spikeTurn' && gap.length === 1) gap[0] = wrapRadians(gap[0]);
  if (unit * Math.hypot(...gap) <= CLOSED[limit]) return track;
  return rekeyed(track, timesOf(track, clip), (time) =>
    changed(track, valueAt(time), gap, spread(time / clip.duration)),
  );
}

/** Gives a closed track one velocity at both ends. */
function closeJolt(clip: Clip, track: Track, strides: number, isThorough: boolean): Track {
  if (!isMoving(track) || isStepped(track)) return track;
  const { duration } = clip;
  const valueAt = samplerOf(track, clip);
  const step = duration / strides / STEPS;
  const stepFrom = (time: number): number[] => changeOf(track, valueAt(time), valueAt(time + step));
  const between = (first: number[], second: number[]): number[] => second.map((part, at) => part - first[at]);
  const steps = Array.from({ length: Math.min(MOST_STEPS, STEPS * strides - 1) }, (_, at) =>
    stepFrom(at * step),
  );
  const inside = highest(steps.slice(2).map((next, at) => Math.hypot(...between(steps[at], next))));
  const jolt = between(changeOf(track, valueAt(duration - step), valueAt(duration)), steps[0]);
  if (Math.hypot(...jolt) <= (isThorough ? 0 : inside) + ROUNDING) return track;

  const fade = (FADE * duration) / strides;
  const times = timesOf(track, clip, [...curveTimes(0, fade), ...curveTimes(duration - fade, duration)]);
  return rekeyed(track, times, (time) => {
    // A cubic that is 0 on the seam and at the end of the fade, and takes half of the break on each side.
    const away = Math.min(time, duration - time, fade);
    return changed(track, valueAt(time), jolt, (-0.5 * away * (1 - away / fade) ** 2) / step);
  });
}
