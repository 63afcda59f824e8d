import type { GLTF } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.js';
import { nodeTracksOf } from './node-tracks.js';
import { repeatTracks, type Repetition } from './repeat.js';
import type { GlbWriter } from './writer.js';

const WIDTHS = { translation: 3, rotation: 4, scale: 3, weights: 1 };
/** The gap between neighbouring 32-bit floats is at most this share of their size. */
const FLOAT_STEP = 2 ** -23;
/** Seconds: stands in for that gap at zero. */
const LEAST_GAP = 1e-9;

/** Stores the keys, and gives the animation to list. Node i of the rig must be node i of the file. */
export function storeAnimation(writer: GlbWriter, rig: Rig, take: Repetition): GLTF.IAnimation {
  const { name, looping, autoPlay, isRecording } = take.clip;
  const tracks = repeatTracks(rig, nodeTracksOf(rig, take.clip), take);
  const inputs = new Map<string, number>();
  const inputFor = (times: number[]): number => {
    const key = times.join();
    if (!inputs.has(key)) inputs.set(key, writer.addAccessor(ascend(new Float32Array(times)), 1, 'time'));
    return inputs.get(key)!;
  };
  return {
    name,
    channels: tracks.map(({ kind, target }, sampler) => ({ sampler, target: { node: target, path: kind } })),
    samplers: tracks.map(({ kind, interpolation, times, values }) => ({
      input: inputFor(times),
      output: writer.addAccessor(new Float32Array(values.flat()), WIDTHS[kind], 'keys'),
      interpolation: interpolation === 'step' ? 'STEP' : 'LINEAR',
    })),
    extras: autoPlay || !looping ? { loop: looping, autoPlay, recording: isRecording } : undefined,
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
