// Samples each take frame by frame, since glTF has no Euler curves, pivots or layers.
import { rateOfKeys } from '../../clip/frame-rate.js';
import { highest, lowest, sum } from '../../math/series.js';
import type { TimeRange } from '../../rig/clip.js';
import { checkFinite, quote } from '../problems.js';
import { evaluateLayeredChannel, type Model, type Stack } from './babylon.js';
import { checkFbxLimit } from './limits.js';
import type { Part } from './parts.js';
import type { Scene } from './scene.js';
import { localsOf, type Channels, type Local } from './transforms.js';

/** One part's transform at every frame. */
export type Samples = Record<keyof Local, Float32Array>;

export interface SampledTake {
  name: string;
  /** Seconds from its start. */
  times: Float32Array;
  /** By part. */
  samples: Samples[];
}

const FIELDS = ['translation', 'compensation', 'rotation', 'scale'] as const;
/** Frames a second. A header's rate outside these is a unit of time, such as milliseconds. */
const RATES = { least: 10, most: 240, usual: 30 };
/** Of a frame: ranges are rounded to ticks. */
const OFF_FRAME = 0.05;
/** Animators put a key here and there between frames. */
const LEAST_ON_FRAMES = 0.9;
/** Seconds: a stepped key on a frame must count there, however its time was rounded. */
const JUST_AFTER = 1e-9;
/** What Mixamo calls every clip. The download is named after the motion. */
const MIXAMO = 'mixamo.com';

/** Takes that key no part are left out. `fileName` has no ending. */
export function sampleTakes(scene: Scene, parts: readonly Part[], fileName: string): SampledTake[] {
  const ids = new Set(parts.map(({ model }) => model.id));
  const keyed = scene.animations
    .map((stack) => ({
      stack,
      keyTimes: stack.curveNodes
        .filter(({ targetModelId }) => ids.has(targetModelId))
        .flatMap(({ curves }) => curves.map(({ keys }) => keys.map(({ time }) => time))),
    }))
    .filter(({ keyTimes }) => keyTimes.length > 0);

  let count = 0;
  return keyed.flatMap(({ stack, keyTimes }) => {
    const name = stack.name.replace(MIXAMO, () => fileName);
    const rate = rateOf(scene.frameRate, keyTimes);
    const channelsAt = evaluator(stack);
    return rangesOf(stack, keyTimes, keyed.length === 1).map(([start, stop], index) => {
      checkFinite([start, stop], `the range of the take ${quote(name)}`);
      const frames = 1 + Math.max(0, Math.ceil((stop - start) * rate - OFF_FRAME));
      checkFbxLimit('sampled transforms', (count += frames * parts.length));
      const times = Array.from({ length: frames }, (_, frame) => Math.min(frame / rate, stop - start));
      const samples = sampleParts(parts, frames, (model, frame) =>
        channelsAt(model, Math.min(start + times[frame] + JUST_AFTER, stop)),
      );
      return { name: index > 0 ? `${name} (all keys)` : name, times: Float32Array.from(times), samples };
    });
  });
}

export function sampleParts(
  parts: readonly Part[],
  frames: number,
  channelsOf: (model: Model, frame: number) => Channels,
): Samples[] {
  const floats = (width: number): Float32Array => new Float32Array(width * frames);
  const samples = parts.map(() => ({
    translation: floats(3),
    compensation: floats(3),
    rotation: floats(4),
    scale: floats(3),
  }));
  for (let frame = 0; frame < frames; frame++) {
    localsOf(parts, (model) => channelsOf(model, frame)).forEach((local, part) => {
      for (const field of FIELDS) samples[part][field].set(local[field], frame * local[field].length);
    });
  }
  parts.forEach(({ model }, part) => {
    for (const field of FIELDS) checkFinite(samples[part][field], `the transform of ${quote(model.name)}`);
  });
  return samples;
}

/**
 * The declared range is what the author's program plays, unless it misses the keys altogether. A file's only
 * take often declares wherever the time slider was left, so there the keys' range follows if most lie outside.
 */
function rangesOf({ startTime, stopTime }: Stack, keyTimes: number[][], isOnly: boolean): TimeRange[] {
  const [first, last] = [lowest(keyTimes, (times) => times[0]), highest(keyTimes, (times) => times.at(-1)!)];
  const [declared, keyed]: TimeRange[] = [
    [startTime, stopTime],
    [first, last],
  ];
  if (first < last && (stopTime <= first || startTime >= last)) return [keyed];
  const outside = sum(keyTimes, (times) =>
    sum(times, (time) => (time < startTime || time > stopTime ? 1 : -1)),
  );
  return isOnly && outside > 0 && last - first > 2 * (stopTime - startTime) ? [declared, keyed] : [declared];
}

/** The header's rate, unless the keys lie on other frames, as when a take was brought in from another scene. */
function rateOf(declared: number, keyTimes: number[][]): number {
  const header = declared >= RATES.least && declared <= RATES.most ? declared : RATES.usual;
  const isOnFrame = (time: number): boolean =>
    Math.abs(time * header - Math.round(time * header)) <= OFF_FRAME;
  const onFrames = sum(keyTimes, (times) => times.filter(isOnFrame).length);
  const fits = onFrames >= LEAST_ON_FRAMES * sum(keyTimes, ({ length }) => length);
  return fits ? header : (rateOfKeys(keyTimes) ?? header);
}

function evaluator({ curveNodes, layers }: Stack): (model: Model, time: number) => Channels {
  const byModel = new Map<number, Stack['curveNodes']>();
  for (const node of curveNodes)
    byModel.set(node.targetModelId, [...(byModel.get(node.targetModelId) ?? []), node]);
  return (model, time) => {
    const nodes = byModel.get(model.id);
    if (!nodes) return model;
    const { translation, rotation, scale, rotationOrder } = model;
    return {
      translation: evaluateLayeredChannel(nodes, layers, 'T', translation, rotationOrder, time),
      rotation: evaluateLayeredChannel(nodes, layers, 'R', rotation, rotationOrder, time),
      scale: evaluateLayeredChannel(nodes, layers, 'S', scale, rotationOrder, time),
    };
  };
}
