import { checkModel } from '../../src/pipeline/check.js';
import { Pose } from '../../src/rig/pose.js';
import { formulaWalk, SOUND } from './formula-walk.js';

/** Units a second of the sound walk. */
export const SPEED = SOUND.stride / SOUND.period;
export const FPS = 24;
/** Frames in a stride of the sound walk. */
export const STRIDE = FPS * SOUND.period;

/** The joint values of each frame of a formula walk, with the closing frame. */
export function framesOf(changes = {}) {
  const { period = SOUND.period, strides = 1 } = changes;
  const keysPerStride = Math.round(FPS * period);
  const { rig, clip } = formulaWalk({ keysPerStride, ...changes });
  const pose = new Pose(rig);
  const count = keysPerStride * strides;
  return Array.from({ length: count + 1 }, (_, frame) => [...pose.sample(clip, frame / count).jointValues]);
}

export const repeat = (frame, count) => Array.from({ length: count }, () => frame);

/** `count` frames that lead evenly from one pose to another, without those two. */
export const blend = (from, to, count) =>
  repeat(from, count).map((_, frame) =>
    from.map((value, at) => value + ((to[at] - value) * (frame + 1)) / (count + 1)),
  );

/** A clip with a key at each frame. */
export function clipOf(frames, { name = 'take', first = 0, fps = FPS, interpolation = 'linear' } = {}) {
  const times = Float32Array.from(frames, (_, frame) => (first + frame) / fps);
  const tracks = frames[0].map((_, target) => {
    const values = Float32Array.from(frames, (frame) => frame[target]);
    return { kind: 'joint', target, interpolation, times, values };
  });
  return { name, duration: times.at(-1), looping: true, autoPlay: false, tracks };
}

/** What `check` says of the formula walker with these clips, as a creature. */
export function checkClips(clips, settings = {}) {
  const walker = { rig: { ...formulaWalk().rig, clips }, warnings: [], source: 'walker' };
  return checkModel('walker', async () => walker, { settings: { profile: 'creature', ...settings } });
}

/** A report's findings as `code severity`, each once. */
export function gistOf({ findings }) {
  return [...new Set(findings.map(({ code, severity }) => `${code} ${severity}`))];
}
