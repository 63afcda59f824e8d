// Samples each take frame by frame, since glTF has no Euler curves, pivots or layers.
import { rateOfKeys } from '../../clip/frame-rate.js';
import { highest, lowest } from '../../math/series.js';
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
/** Seconds: a stepped key on a frame must count there, however its time was rounded. */
const JUST_AFTER = 1e-9;
/** What Mixamo calls every clip. The download is named after the motion. */
const MIXAMO = 'mixamo.com';

/** Takes that key no part are left out. `fileName` has no ending. */
export function sampleTakes(scene: Scene, parts: readonly Part[], fileName: string): SampledTake[] {
  const ids = new Set(parts.map(({ model }) => model.id));
  let count = 0;
  return scene.animations.flatMap((stack) => {
    const channels = stack.curveNodes.filter(({ targetModelId }) => ids.has(targetModelId));
    const keyTimes = channels.flatMap(({ curves }) => curves.map(({ keys }) => keys.map(({ time }) => time)));
    if (keyTimes.length === 0) return [];
    const [start, stop] = rangeOf(stack, keyTimes);
    checkFinite([start, stop], `the range of the take ${quote(stack.name)}`);
    const rate = rateOf(scene.frameRate, keyTimes);
    const frames = 1 + Math.max(0, Math.ceil((stop - start) * rate - OFF_FRAME));
    checkFbxLimit('sampled transforms', (count += frames * parts.length));

    const times = Array.from({ length: frames }, (_, frame) => Math.min(frame / rate, stop - start));
    const channelsAt = evaluator(stack);
    const samples = sampleParts(parts, frames, (model, frame) =>
      channelsAt(model, Math.min(start + times[frame] + JUST_AFTER, stop)),
    );
    return { name: stack.name.replace(MIXAMO, () => fileName), times: Float32Array.from(times), samples };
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

/** The declared range is what the author's program plays, unless it misses the keys altogether. */
function rangeOf({ startTime, stopTime }: Stack, keyTimes: number[][]): TimeRange {
  const [first, last] = [lowest(keyTimes, (times) => times[0]), highest(keyTimes, (times) => times.at(-1)!)];
  return first < last && (stopTime <= first || startTime >= last) ? [first, last] : [startTime, stopTime];
}

/** The header's rate, unless the keys lie on other frames, as when a take was brought in from another scene. */
function rateOf(declared: number, keyTimes: number[][]): number {
  const header = declared >= RATES.least && declared <= RATES.most ? declared : RATES.usual;
  const keyed = rateOfKeys(keyTimes) ?? header;
  const framesPerKey = header / keyed;
  return Math.abs(framesPerKey - Math.round(framesPerKey)) < 1e-4 ? header : keyed;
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
