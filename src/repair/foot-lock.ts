// Works out how far one foot must move in each frame, to stay put in its stances and clear the ground between them.
// Every series is cyclic: entry i is of frame i, or of the step from there to the next.
import { ease, lerp } from '../math/core.js';
import { indicesOf, mean, type Run } from '../math/series.js';

/** Leg lengths: the least height of a swinging sole. */
const CLEARANCE = 0.05;
/** Of a stride: the time that it takes to get there. */
const RISE = 0.05;
/** Leg lengths: a sole keeps pace with the ground below the first height, and is free above the second. */
const GRIP = { full: 0.015, none: 0.04 };
/** Of a swing: the time in which what was done at either end of a stance fades. */
const FADE = 0.4;
/** Of a swing: the time that an offset takes to start changing. */
const RAMP = 0.25;
/** Of the offset that would be left in mid-swing: how much is given back, to rejoin the animator's path. */
const REJOINED = 0.8;

/** The swing after each stance. */
function swingsOf(stances: readonly Run[], steps: number): Run[] {
  return stances.map(({ start, length }, index) => {
    const next = stances[(index + 1) % stances.length].start;
    return { start: start + length, length: (((next - start - length) % steps) + steps) % steps };
  });
}

export interface HeightPlan {
  /** Per frame, in leg lengths: where the sole should be, and the least that will do. */
  heights: Float64Array;
  floors: Float64Array;
  /** Per frame, from 0 to 1: how far the sole bears weight, and is held to the ground's pace. */
  grips: Float64Array;
}

/** `own` are the sole's heights over the ground, in leg lengths. */
export function planHeights(own: ArrayLike<number>, stances: readonly Run[], perStride: number): HeightPlan {
  const steps = own.length;
  const [heights, floors] = [new Float64Array(steps), new Float64Array(steps)];
  const grips = new Float64Array(steps).fill(1);
  // A foot that stands too low all through keeps the shape of its swing.
  const level = Math.min(
    0,
    mean(
      stances.flatMap((run) => indicesOf(run, steps)),
      (frame) => own[frame],
    ),
  );
  for (const { start, length } of swingsOf(stances, steps)) {
    const [leaving, landing] = [own[start % steps], own[(start + length) % steps]];
    const rise = Math.min(RISE * perStride, length / 3);
    for (let step = 1; step < length; step++) {
      const frame = (start + step) % steps;
      const [early, late] = [step, length - step].map((away) => 1 - ease(away / (FADE * length)));
      const height = own[frame] - level - early * (leaving - level) - late * (landing - level);
      const floor = CLEARANCE * ease(Math.min(step, length - step) / rise);
      floors[frame] = floor;
      heights[frame] = smoothMax(height, floor, floor / 2);
      grips[frame] = 1 - ease((heights[frame] - GRIP.full) / (GRIP.none - GRIP.full));
    }
  }
  return { heights, floors, grips };
}

/** The greater of two values, with the corner rounded off where they are within `width`. */
function smoothMax(first: number, second: number, width: number): number {
  return Math.max(first, second) + Math.max(0, width - Math.abs(first - second)) ** 2 / (4 * width || 1);
}

/**
 * Per frame, along one level axis: the offset that cancels each step's `slip` as far as the foot grips. Its mean over a
 * stance is that stance's shift, and it eases from one stance to the next while the foot is free.
 */
export function lockOffsets(
  slip: ArrayLike<number>,
  grips: Float64Array,
  stances: readonly Run[],
  shifts: readonly number[] = [],
): Float64Array {
  const steps = grips.length;
  const gripOf = (step: number): number => (grips[step % steps] + grips[(step + 1) % steps]) / 2;
  const totals = new Float64Array(steps + 1);
  for (let step = 0; step < steps; step++) totals[step + 1] = totals[step] - gripOf(step) * slip[step];
  const totalAt = (frame: number): number =>
    totals[frame % steps] + Math.floor(frame / steps) * totals[steps];
  const baseOf = (index: number, start: number): number =>
    (shifts[index] ?? 0) -
    mean(Array.from({ length: stances[index].length + 1 }, (_, step) => totalAt(start + step)));

  const offsets = new Float64Array(steps);
  swingsOf(stances, steps).forEach(({ start, length }, index) => {
    const from = baseOf(index, stances[index].start);
    const to = baseOf((index + 1) % stances.length, start + length);
    for (let frame = stances[index].start; frame <= start; frame++)
      offsets[frame % steps] = totalAt(frame) + from;
    // Velocity changes gently, and only where the foot is free.
    const progress = [0];
    for (let step = 0; step < length; step++) {
      const pace =
        (1.001 - gripOf(start + step)) * ease(Math.min(step + 0.5, length - step - 0.5) / (RAMP * length));
      progress.push(progress[step] + pace);
    }
    for (let step = 0; step < length; step++) {
      const share = progress[step] / progress[length];
      const direct = totalAt(start + step) + lerp(from, to, share);
      offsets[(start + step) % steps] = direct * (1 - REJOINED * 4 * share * (1 - share));
    }
  });
  return offsets;
}
