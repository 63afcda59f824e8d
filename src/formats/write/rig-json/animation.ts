import { checkRepeats } from '../../../clip/repeat.js';
import type { Clip, CurveTrack, SampledTrack } from '../../../rig/clip.js';
import { sampleCurve } from '../../../rig/curve.js';
import { clamp } from '../../../math/core.js';
import type { Joint, Rig } from '../../../rig/rig.js';
import { sampleTrack } from '../../../rig/track.js';
import { MS_PER_SECOND, type DocumentAnimation, type DocumentKey } from '../../rig-json/document.js';
import { tidy, type Tolerance } from '../take.js';
import { fitCurve, handleOf } from './fit-curve.js';

/** Milliseconds: the step over which the slope of an automatic handle is read. */
const SLOPE_STEP = 1e-3;
/** Of a step: how far a key may be from its even place. */
const EVEN = 1e-3;
/** In a cycle, and in a second: fewer would let the curve swing out between them unseen. */
const LEAST_SAMPLES = 48;
const SAMPLE_RATE = 120;
/** About 60 MB of text. */
const MOST_KEYS = 200_000;

/**
 * One cycle of a clip as F-curves, with its length rounded to a millisecond. Sampled tracks are fitted, or with no
 * `tolerance` keep all their keys.
 */
export function animationOf(rig: Rig, clip: Clip, tolerance?: Tolerance): DocumentAnimation {
  const { name, looping, autoPlay } = clip;
  const periodMs = Math.max(1, Math.round(clip.duration * MS_PER_SECOND));
  const tracks = clip.tracks.map((track) => {
    const joint = rig.joints[track.target];
    const keys =
      track.kind === 'curve'
        ? closedKeys(track, clip, periodMs)
        : tolerance && (track.interpolation !== 'step' || track.times.length === 1)
          ? fittedKeys(track, joint, clip.duration, periodMs, tolerance)
          : exactKeys(track, joint, clip.duration, periodMs);
    return { joint: joint.name, keyframes: keys };
  });
  return { name, periodMs, looping, autoPlay, tracks };
}

function fittedKeys(
  track: SampledTrack,
  joint: Joint,
  duration: number,
  periodMs: number,
  tolerance: Tolerance,
): DocumentKey[] {
  const values = evenSamples(track, duration).map((value) => clamp(value, joint.min, joint.max));
  const toleranceAt = tolerance(joint);
  const tolerances = values.map((_, index) => toleranceAt(index / (values.length - 1)));
  return fitCurve({ values, periodMs, tolerances, min: joint.min, max: joint.max });
}

function exactKeys(
  track: SampledTrack,
  { min, max }: Joint,
  duration: number,
  periodMs: number,
): DocumentKey[] {
  const interp = track.interpolation === 'step' ? 'constant' : 'linear';
  const times = [0, ...track.times.filter((time) => time > 0 && time < duration), duration];
  const byMs = new Map(times.map((time) => [Math.round((time / duration) * periodMs), time]));
  return Array.from(byMs, ([tMs, time]) => {
    // A step takes its new value at its key, which rounding may have moved to before it.
    const [value] = sampleTrack(track, interp === 'constant' ? time : (tMs / periodMs) * duration, []);
    return { tMs, value: clamp(tidy(value), min, max), interp };
  });
}

/** Values at even steps from the start to the end. A gait's keys are that already. */
function evenSamples(track: SampledTrack, duration: number): number[] {
  const { times, values } = track;
  // A joint that is held has one key, and a curve needs both ends.
  if (times.length === 1) return [values[0], values[0]];
  const step = duration / (times.length - 1);
  const isEven = times.every((time, key) => Math.abs(time - key * step) < EVEN * step);
  if (isEven && times.length > LEAST_SAMPLES) return Array.from(values);
  const steps = Math.max(times.length - 1, LEAST_SAMPLES, Math.round(duration * SAMPLE_RATE));
  return Array.from({ length: steps + 1 }, (_, at) => sampleTrack(track, (duration * at) / steps, [])[0]);
}

/** The same curve with keys at both ends and every handle written out, so that it can be laid end to end. */
function closedKeys({ keys }: CurveTrack, { duration, looping }: Clip, periodMs: number): DocumentKey[] {
  const valueAt = (ms: number): number => sampleCurve(keys, ms / MS_PER_SECOND, duration, looping);
  const inMs = (handle?: [number, number]): [number, number] | undefined =>
    handle && [tidy(handle[0] * MS_PER_SECOND), handle[1]];
  const written = keys
    .map(({ time, value, easing, outHandle, inHandle }): DocumentKey => {
      return {
        tMs: Math.round(time * MS_PER_SECOND),
        value,
        interp: easing,
        outHandle: inMs(outHandle),
        inHandle: inMs(inHandle),
      };
    })
    .filter(({ tMs }) => tMs >= 0 && tMs <= periodMs);
  if (written[0]?.tMs !== 0) written.unshift({ tMs: 0, value: valueAt(0), interp: 'linear' });
  const last = written[written.length - 1];
  if (last.tMs < periodMs) {
    const isCut = keys.some(({ time }) => time > duration);
    const value = isCut ? valueAt(periodMs - SLOPE_STEP) : looping ? written[0].value : last.value;
    written.push({ tMs: periodMs, value, interp: 'linear' });
  }
  written.slice(1).forEach((to, index) => {
    const from = written[index];
    if (from.interp !== 'bezier') return;
    const slopeAt = (ms: number): number => (valueAt(ms + SLOPE_STEP) - valueAt(ms)) / SLOPE_STEP;
    from.outHandle ??= handleOf(to.tMs - from.tMs, slopeAt(from.tMs + SLOPE_STEP));
    to.inHandle ??= handleOf(from.tMs - to.tMs, slopeAt(to.tMs - 2 * SLOPE_STEP));
  });
  return written;
}

/** Lays cycles end to end from `startMs`. Each track must have keys at both ends of its period. */
export function repeatAnimation(
  cycle: DocumentAnimation,
  cycles: number,
  startMs: number,
): DocumentAnimation {
  const { periodMs, tracks = [] } = cycle;
  checkRepeats(
    cycles,
    tracks.reduce((sum, { keyframes }) => sum + keyframes.length, 0),
    MOST_KEYS,
  );
  const repeated = tracks.map(({ joint, keyframes: once }) => {
    const keyframes: DocumentKey[] = [];
    for (let count = 0; count < cycles; count++) {
      const [first, ...others] = once.map((key) => ({ ...key, tMs: startMs + count * periodMs + key.tMs }));
      const end = keyframes.pop();
      // A clip that does not close keeps its jump, as it would if a game looped it.
      const jumps = end && end.value !== first.value && keyframes[keyframes.length - 1].tMs < end.tMs - 1;
      if (jumps) keyframes.push({ ...end, tMs: end.tMs - 1, interp: 'constant' });
      keyframes.push({ ...first, inHandle: jumps ? undefined : end?.inHandle });
      for (const key of others) keyframes.push(key);
    }
    return { joint, keyframes };
  });
  return { ...cycle, periodMs: startMs + cycles * periodMs, tracks: repeated };
}
