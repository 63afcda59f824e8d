import type { GLTF } from '@gltf-transform/core';
import type { Clip, SampledTrack, Track } from '../../../rig/clip.js';
import type { Rig } from '../../../rig/rig.js';
import { checkFinite, quote } from '../../problems.js';
import { asRecord } from '../extras.js';
import { isOnce, type BakeProgress } from '../take.js';
import { INSTANT, nodeTracksOf } from '../../../clip/node-tracks.js';
import { repeatTracks, type Repetition } from '../../../clip/repeat.js';
import type { GlbWriter } from './writer.js';

const WIDTHS = { translation: 3, rotation: 4, scale: 3, weights: 1 };
/** The gap between neighbouring 32-bit floats is at most this fraction of their size. */
const FLOAT_STEP = 2 ** -23;
/** Seconds: stands in for that gap at zero. */
const LEAST_GAP = 1e-9;

/** Stores the keys, and gives the animation to list. Node i of the rig must be node i of the file. */
export function storeAnimation(
  writer: Pick<GlbWriter, 'addAccessor'>,
  rig: Rig,
  take: Repetition,
  onProgress?: BakeProgress,
  scale = 1,
): GLTF.IAnimation {
  const { clip } = take;
  const animation: GLTF.IAnimation = { name: clip.name, channels: [], samplers: [] };
  const scaled = (kind: string, values: Float32Array): Float32Array =>
    kind === 'translation' && scale !== 1 ? values.map((value) => value * scale) : values;
  const inputs = new Map<string, number>();
  // A spline that needs no rekeying is stored as it is, tangents and all.
  const splines = clip.tracks.filter(
    (track) => isOnce(take) && rig.joints.length === 0 && isWholeSpline(track, clip),
  );
  for (const { kind, target, times, values } of splines as SampledTrack[]) {
    const path = kind as keyof typeof WIDTHS;
    animation.channels.push({ sampler: animation.samplers.length, target: { node: target, path } });
    animation.samplers.push({
      input: writer.addAccessor(ascend(Float32Array.from(times)), 1, 'time'),
      output: writer.addAccessor(scaled(kind, Float32Array.from(values)), WIDTHS[path], 'keys'),
      interpolation: 'CUBICSPLINE',
    });
  }
  const others = { ...clip, tracks: clip.tracks.filter((track) => !splines.includes(track)) };
  const cycle = nodeTracksOf(rig, others, (fraction) => onProgress?.('Writing keys', fraction));
  const tracks = repeatTracks(rig, cycle, take, (fraction) => onProgress?.('Repeating cycles', fraction));
  for (const { kind, target, interpolation, times, values } of tracks) {
    const key = times.join();
    if (!inputs.has(key)) inputs.set(key, writer.addAccessor(ascend(new Float32Array(times)), 1, 'time'));
    const output = new Float32Array(values.length * values[0].length);
    values.forEach((value, index) => output.set(value, index * value.length));
    checkFinite(output, `the ${kind} of ${quote(rig.nodes[target].name)} in ${quote(clip.name)}`);
    animation.channels.push({ sampler: animation.samplers.length, target: { node: target, path: kind } });
    animation.samplers.push({
      input: inputs.get(key)!,
      output: writer.addAccessor(scaled(kind, output), WIDTHS[kind], 'keys'),
      interpolation: interpolation === 'step' ? 'STEP' : 'LINEAR',
    });
  }
  return animation;
}

function isWholeSpline(track: Track, { duration }: Clip): boolean {
  if (track.kind === 'curve' || track.interpolation !== 'cubic' || track.times.length < 2) return false;
  return (
    Math.abs(track.times[0]) < INSTANT && Math.abs(track.times[track.times.length - 1] - duration) < INSTANT
  );
}

/** `extras` with how the clip plays, for which glTF has no fields. */
export function withPlayback(
  { looping, autoPlay, isRecording, isCapture }: Clip,
  extras: unknown,
): GLTF.IAnimation['extras'] {
  const own = asRecord(extras);
  if (looping && !autoPlay && !isCapture && own.autoPlay !== true) return extras as GLTF.IAnimation['extras'];
  return {
    loop: looping,
    ...own,
    autoPlay,
    ...(isRecording && { recording: true }),
    ...(isCapture && { capture: true }),
  };
}

/** glTF wants key times that rise strictly from zero or later. Those that do not are moved, in place. */
export function ascend(times: Float32Array): Float32Array {
  let least = 0;
  for (let key = 0; key < times.length; key++) {
    times[key] = Math.max(times[key], least);
    least = times[key] + Math.max(times[key] * FLOAT_STEP, LEAST_GAP);
  }
  return times;
}
