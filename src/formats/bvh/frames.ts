// Tells what the frames of a BVH file are: a calibration pose, a loop, or a take.
import { wrapDegrees } from '../../math/core.js';
import { sum } from '../../math/series.js';
import type { Channel } from './hierarchy.js';
import type { Motion } from './motion.js';

/** A calibration pose is held for no more frames than this. */
const MOST_LEADING = 3;
/** The jump from it is this many times the steps that follow, and this many degrees over all channels. */
const JUMP = { times: 4, degrees: 90 };
/** A loop's ends are no further apart than this many of its steps, since its last frame may be left out. */
const SEAM_STEPS = 1.5;
/** Seconds: a longer loop holds several strides, which may each go their own way. */
const LONGEST_LOOP = 4;

/** How many frames at the start hold a T-pose, or another that the motion jumps away from. */
export function countLeadingFrames(motion: Motion, channels: readonly Channel[]): number {
  const step = (frame: number): number => degreesBetween(motion, channels, frame, frame + 1);
  for (let count = 1; count <= Math.min(MOST_LEADING, motion.frames - 3); count++) {
    const jump = step(count - 1);
    if (jump > Math.max(JUMP.degrees, JUMP.times * step(count), JUMP.times * step(count + 1))) return count;
    if (jump > 0) break;
  }
  return 0;
}

export function isLoop(motion: Motion, channels: readonly Channel[]): boolean {
  const last = motion.frames - 1;
  if (last < 1) return true;
  const gap = (from: number, to: number): number => degreesBetween(motion, channels, from, to);
  return (
    last * motion.frameTime <= LONGEST_LOOP &&
    gap(last, 0) <= SEAM_STEPS * Math.max(gap(0, 1), gap(last - 1, last))
  );
}

function degreesBetween(
  { columns, values }: Motion,
  channels: readonly Channel[],
  from: number,
  to: number,
): number {
  return sum(channels, ({ kind, column }) =>
    kind === 'rotation'
      ? Math.abs(wrapDegrees(values[to * columns + column] - values[from * columns + column]))
      : 0,
  );
}
