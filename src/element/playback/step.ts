import { fract } from '../../math/core.js';
import type { Player } from '../player.js';

const FRAMES_PER_SECOND = 30;
/** A short cycle still gets this many frames. */
const FEWEST_FRAMES = 12;
/** Of a cycle: landings this close together are one footfall. */
const SAME_MOMENT = 0.004;

/** The phase `count` frames on. Frames divide the cycle evenly, so stepping comes round to where it began. */
export function phaseAfterFrames({ time: { phase }, loader }: Player, count: number): number {
  const frames = Math.max(
    FEWEST_FRAMES,
    Math.round(FRAMES_PER_SECOND * (loader.solution?.motion.clip.duration ?? 0)),
  );
  const frame = (Math.round(phase * frames) + Math.round(count)) % frames;
  return (frame < 0 ? frame + frames : frame) / frames;
}

export function phaseAfterFootfalls({ time: { phase, stream }, loader }: Player, count: number): number {
  const landings = stream
    ? stream.stances
        .flat()
        .map(([down]) => (down - stream.start) / stream.span)
        .filter((landing) => landing >= 0)
    : (loader.solution?.motion.measurement.legs ?? []).flatMap(({ contacts }) =>
        contacts.map(([down]) => down),
      );
  let reached = phase;
  for (let step = 0; step < Math.abs(count) && landings.length > 0; step++) {
    const wait = (landing: number): number => fract(Math.sign(count) * (landing - reached) - SAME_MOMENT);
    reached = landings.reduce((nearest, landing) => (wait(landing) < wait(nearest) ? landing : nearest));
  }
  return reached;
}
