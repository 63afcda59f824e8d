/** Counts the frames of a timeline, and says where the playhead goes when it is stepped. */
import { fract } from '../../math/core.js';
import type { PhaseRange, Timeline } from './playback.js';

/** Of a frame: this near to one is on it, since links and files round their times. */
const ON_FRAME = 0.05;
/** Of a cycle: landings this close together are one footfall, and a range's ends are no more exact. */
const SAME_MOMENT = 0.004;

/** What stepping goes by. */
export interface Stepping {
  playback: Timeline;
  fps: number;
  range: PhaseRange;
}

/** The last may be short. */
export function frameCountOf({ playback, fps }: Stepping): number {
  return Math.max(1, Math.ceil(playback.duration * fps - ON_FRAME));
}

/** From 0. Only the very end of a cycle is numbered as the frame after its last. */
export function frameOf(stepping: Stepping): number {
  const { phase, duration, start } = stepping.playback;
  const frame = Math.floor((start + phase * duration) * stepping.fps + ON_FRAME);
  return start > 0 || phase === 1 ? frame : Math.min(frame, frameCountOf(stepping) - 1);
}

/** The fraction of the cycle that a range covers. */
export function spanOf([from, to]: PhaseRange): number {
  return fract(to - from) || 1;
}

export function isInRange(phase: number, range: PhaseRange, slack = 1e-9): boolean {
  return fract(phase - range[0] + slack) <= spanOf(range) + 2 * slack;
}

/** The phase `count` frames on, going round the frames of the range. */
export function phaseAfterFrames(stepping: Stepping, count: number): number {
  const { playback, fps, range } = stepping;
  const [from, to] = range;
  const [length, all] = [playback.duration * fps, frameCountOf(stepping)];
  const first = Math.ceil(from * length - ON_FRAME);
  const inRange = Math.min(all, Math.floor(to * length + ON_FRAME) + (to < from ? all : 0) - first + 1);
  if (!(inRange > 0 && length > 0)) return from;
  const around = (frame: number, round: number): number => ((frame % round) + round) % round;
  // From outside the range, or between two frames, the first step is to the nearest that way.
  const place = Math.min(around(playback.phase * length - first + ON_FRAME, all) - ON_FRAME, inRange - 0.5);
  const frame = count < 0 ? Math.ceil(place - ON_FRAME) : Math.floor(place + ON_FRAME);
  return ((first + around(frame + Math.round(count), inRange)) % all) / length;
}

export function phaseAfterFootfalls({ playback, range }: Stepping, count: number): number {
  const landings = playback
    .touchDowns()
    .map(({ phase }) => phase)
    .filter((phase) => isInRange(phase, range, SAME_MOMENT));
  let reached = playback.phase;
  for (let step = 0; step < Math.abs(count) && landings.length > 0; step++) {
    const wait = (landing: number): number => fract(Math.sign(count) * (landing - reached) - SAME_MOMENT);
    reached = landings.reduce((nearest, landing) => (wait(landing) < wait(nearest) ? landing : nearest));
  }
  return reached;
}
