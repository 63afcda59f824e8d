import type { CurveKey } from './curve.js';

/** Any movement, read from a file or generated: it gives a pose for every phase from 0 to 1. */
export interface Clip {
  name: string;
  /** Seconds. Phase 0 is time 0 even when the first key comes later, as in a game. May be 0. */
  duration: number;
  /** Frames a second, where the keys are finer samples than that. */
  fps?: number;
  /** Whether curves run on from their last key to their first. The viewer repeats every clip. */
  looping: boolean;
  autoPlay: boolean;
  /** A recording of a reactive walker: it crosses terrain once, and is no cycle to judge. */
  isRecording?: boolean;
  /** A take of motion capture, or a part of one. It may start anywhere, turn and stop, and its ends need not meet. */
  isCapture?: boolean;
  /** From the file in `clip-src`, and so not in the rig's own. */
  isBorrowed?: boolean;
  /** Borrowed from another skeleton, so that its feet are planted before it is shown. */
  isRetargeted?: boolean;
  /** It moves one node, and plays with the others as a combined clip. */
  isPartial?: boolean;
  /** The user picked it out as a cycle, so it is judged as one however it moves. */
  isPicked?: boolean;
  /** What the file says beside the keys, such as events. A bake writes it again. */
  extras?: unknown;
  /** Set on a clip that was baked. The highest is the newest. */
  bakeOrder?: number;
  /** A bake added it, so it rests on the legs that were found and is no evidence of them. */
  isDerived?: boolean;
  tracks: Track[];
  /** Part of the motion could not be worked out, so the game shows something else and no check can pass. */
  isIncomplete?: boolean;
}

/** Seconds. */
export type TimeRange = [from: number, to: number];

export type Track = SampledTrack | CurveTrack;

/** Keys in flat arrays, as glTF stores them. Before the first key and after the last, the value holds. */
export interface SampledTrack {
  kind: 'translation' | 'rotation' | 'scale' | 'weights' | 'joint';
  /** An index into `Rig.joints` for `joint`, otherwise into `Rig.nodes`. */
  target: number;
  /** `cubic` keys hold an in-tangent, a value and an out-tangent each. */
  interpolation: 'step' | 'linear' | 'cubic';
  /** Seconds, ascending. At least one. */
  times: Float32Array | Float64Array;
  values: Float32Array | Float64Array;
}

/** An F-curve that drives one joint. */
export interface CurveTrack {
  kind: 'curve';
  /** An index into `Rig.joints`. */
  target: number;
  keys: CurveKey[];
}
