/** Where the playhead goes when it is stepped by frames or by footfalls. */
import { fract } from '../../math/core.js';
import type { Timeline } from './playback.js';

const FRAMES_PER_SECOND = 30;
/** A short cycle still gets this many frames. */
const FEWEST_FRAMES = 12;
/** Of a cycle: landings this close together are one footfall. */
const SAME_MOMENT = 0.004;

/** The phase `count` frames on. Frames divide the cycle evenly, so stepping comes round to where it began. */
export function phaseAfterFrames({ phase, duration }: Timeline, count: number): number {
  const frames = Math.max(FEWEST_FRAMES, Math.round(FRAMES_PER_SECOND * duration));
  const frame = (Math.round(phase * frames) + Math.round(count)) % frames;
  return (frame < 0 ? frame + frames : frame) / frames;
}

export function phaseAfterFootfalls(timeline: Timeline, count: number): number {
  const landings = timeline.touchDowns().map(({ phase }) => phase);
  let reached = timeline.phase;
  for (let step = 0; step < Math.abs(count) && landings.length > 0; step++) {
    const wait = (landing: number): number => fract(Math.sign(count) * (landing - reached) - SAME_MOMENT);
    reached = landings.reduce((nearest, landing) => (wait(landing) < wait(nearest) ? landing : nearest));
  }
  return reached;
}
