// Questions about a clip's keys, and changes that keep them as keys.
import { lowest } from '../math/series.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';

/** Below this, key values differ only by an exporter's rounding. */
const ROUNDING = 1e-4;
/** Fewer stepped keys than this switch a part between poses; they do not trace a motion. */
const FEWEST_FRAMES = 8;

/** Seconds. */
export function keyTimes(track: Track): ArrayLike<number> {
  return track.kind === 'curve' ? track.keys.map((key) => key.time) : track.times;
}

/** Exporters key every node, moving or not; only the tracks that move say anything of the timing. */
export function isMoving(track: Track): boolean {
  if (track.kind === 'curve') return track.keys.some((key) => key.value !== track.keys[0].value);
  const { values, times } = track;
  const width = values.length / times.length;
  return values.some((value, index) => Math.abs(value - values[index % width]) > ROUNDING);
}

/** Stop-motion has no velocity between its frames, so it is measured as the motion that the frames sample. */
export function withoutStops(clip: Clip): Clip {
  const isStopMotion = (track: Track): boolean =>
    track.kind !== 'curve' && track.interpolation === 'step' && track.times.length >= FEWEST_FRAMES;
  const tracks = clip.tracks.map((track) =>
    isStopMotion(track) ? { ...track, interpolation: 'linear' as const } : track,
  );
  return { ...clip, tracks };
}

/** The clip from its first key on. The wait before it is a fault of the seam, and no part of the gait. */
export function cycleOf(clip: Clip): Clip {
  const start = firstKeyTime(clip);
  if (start === 0) return clip;
  const tracks = clip.tracks.map((track): Track =>
    track.kind === 'curve'
      ? { ...track, keys: track.keys.map((key) => ({ ...key, time: key.time - start })) }
      : { ...track, times: new Float64Array(track.times).map((time) => time - start) },
  );
  return { ...clip, duration: clip.duration - start, tracks };
}

/** Seconds for which the whole rig holds still before its first key. */
function firstKeyTime(clip: Clip): number {
  const first = lowest(clip.tracks.filter(isMoving), (track) => keyTimes(track)[0]);
  return first < clip.duration ? Math.max(0, first) : 0;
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
