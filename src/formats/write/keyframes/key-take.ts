// Turns a take into keyframes, for a Blockbench project or a Bedrock animation.
import { checkRepeats } from '../../../clip/repeat.js';
import { newVec3, toDegrees, type Vec3 } from '../../../math/core.js';
import type { Clip } from '../../../rig/clip.js';
import { WalkerError } from '../../../rig/errors.js';
import type { KeyChannel } from '../../bbmodel/keys.js';
import { roundTo, type Take, type Tolerance } from '../take.js';
import { isStopMotion, movedNodes, sampleChannels, type Bones } from './channels.js';
import { fitKeys, gapBetween, heldKeys, type Keyframe } from './fit.js';
import { framesIn, snappingFor } from './grid.js';
import { repeatKeys } from './repeat.js';

/** How closely a take is followed. */
export interface Fit {
  /** The least in a second, and in a shorter cycle. */
  frames: number;
  tolerance: Tolerance;
}

/** The file's own animation that a take is a change of. */
export interface Base {
  clip: Clip;
  /** What its keys are multiplied by, and how much faster than its timeline it plays. */
  weight: number;
  rate: number;
  snapping?: number;
  /** Whether a channel is another layer's to move. */
  leaves?(node: number, channel: KeyChannel): boolean;
  /** Whether its keys for a channel that has not changed can stay, in a timeline that ends by `length`. */
  keeps(node: number, channel: KeyChannel, length: number, isAtRest: boolean): boolean;
}

export interface FittedChannel {
  node: number;
  channel: KeyChannel;
  /** With the signs of Blockbench 5. None where the channel rests. */
  keys: Keyframe[];
}

export interface KeyedTake {
  /** With the duration, start and pace that go with whole frames. */
  take: Take;
  /** Seconds of timeline. */
  length: number;
  snapping: number;
  hasBase: boolean;
  /** With a base, only those that differ from its own. */
  channels: FittedChannel[];
}

const DECIMALS: Record<KeyChannel, number> = { position: 3, rotation: 2, scale: 3 };
/** In a cycle: fewer would let a curve swing out between them unseen. */
const LEAST_SAMPLES = 120;
/** Of all nodes together: about 300 MB while they are fitted. */
const MOST_SAMPLES = 1_000_000;
/** About 50 MB of text. */
const MOST_KEYS = 100_000;
/** Of the tolerance: a channel that differs by less has not changed, or does not leave its rest. */
const NO_CHANGE = 0.1;
/** Seconds: files round their times. */
const SAME_TIME = 1e-3;

/** `prepare` may add to a clip what the file needs in order to play it, given the seconds that are sampled. */
export function keyTake(
  bones: Bones,
  given: Take,
  { frames, tolerance }: Fit,
  style: { isCurved: boolean; base?: Base; prepare?(clip: Clip, times: number[]): Clip },
): KeyedTake {
  const { isCurved, base, prepare = (clip: Clip): Clip => clip } = style;
  const { weight = 1, rate = 1 } = base ?? {};
  const { duration } = given.clip;
  const snapping = snappingFor(duration * rate, frames / rate, base?.snapping);
  const count = framesIn(duration * rate, snapping);
  // Keys that are kept would fall out of step with a cycle that was stretched to whole frames.
  const length = base ? duration * rate : count / snapping;
  const perFrame = Math.max(2, Math.ceil(LEAST_SAMPLES / count));
  if (count * perFrame * movedNodes(bones, [given.clip]).length > MOST_SAMPLES)
    throw new WalkerError('too-large', 'it is too long for keyframes. Bake less of it, or bake it to .glb');
  const frameAt = (frame: number): number => (frame < count ? frame / snapping : length);
  const times = Array.from({ length: count * perFrame + 1 }, (_, at) => {
    const [frame, part] = [Math.floor(at / perFrame), (at % perFrame) / perFrame];
    return frameAt(frame) + part * (frameAt(frame + 1) - frameAt(frame));
  });

  const seconds = times.map((time) => (time / length) * duration);
  const clips = [given.clip, ...(base ? [base.clip] : [])].map((clip) => prepare(clip, seconds));
  const nodes = movedNodes(bones, clips);
  const [sampled, old] = clips.map((clip) => sampleChannels(bones, clip, nodes, seconds));
  const speedup = (duration * rate) / length;
  const take = {
    ...given,
    clip: { ...given.clip, duration: duration / speedup },
    start: Math.round(given.start * snapping) / snapping,
    speed: given.speed * speedup,
    turn: given.turn * speedup,
  };

  const channels = sampled.flatMap(({ node, channel, values, overlaps }, index): FittedChannel[] => {
    if (base?.leaves?.(node, channel)) return [];
    const toleranceAt = tolerance({ node, kind: channel === 'position' ? 'translation' : 'rotation' });
    const unit = channel === 'rotation' ? toDegrees(1) : 1;
    const tolerances = times.map((time) => unit * toleranceAt(time / length));
    const isSameAs = (valueAt: (at: number) => Vec3): boolean =>
      values.every(
        (value, at) => gapBetween(value, valueAt(at), overlaps?.[at]) <= NO_CHANGE * tolerances[at],
      );
    const neutral: Vec3 = channel === 'scale' ? [1, 1, 1] : newVec3();
    const isAtRest = isSameAs(() => neutral);
    if (base?.keeps(node, channel, length + SAME_TIME, isAtRest) && isSameAs((at) => old[index].values[at]))
      return [];
    if (isAtRest) return base ? [{ node, channel, keys: [] }] : [];
    const samples = { values, overlaps, times, perFrame, tolerances };
    const keys = isStopMotion(bones, clips[0], node, channel)
      ? heldKeys(samples)
      : fitKeys(samples, isCurved);
    return [{ node, channel, keys: keys.map((key) => asStored(key, channel, neutral, weight)) }];
  });
  checkRepeats(
    take.cycles,
    channels.reduce((sum, { keys }) => sum + keys.length, 0),
    MOST_KEYS,
  );
  return {
    take,
    length: take.start + take.cycles * length,
    snapping,
    hasBase: !!base,
    channels: channels.map((channel) => ({
      ...channel,
      keys: repeatKeys(channel.keys, channel.channel, take, length),
    })),
  };
}

function asStored(key: Keyframe, channel: KeyChannel, neutral: Vec3, weight: number): Keyframe {
  const stored = (value: Vec3, from: Vec3): Vec3 =>
    value.map((each, axis) => roundTo(from[axis] + (each - from[axis]) / weight, DECIMALS[channel])) as Vec3;
  const [left, right] = [key.left, key.right].map(
    (handle) => handle && { ...handle, value: stored(handle.value, newVec3()) },
  );
  return { ...key, value: stored(key.value, neutral), left, right };
}
