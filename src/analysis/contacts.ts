// Finds the steps of a trace in which a foot is down.
import { isPushing, stanceLevel, type Level } from './foot-loop.js';
import {
  findRuns,
  highest,
  indicesOf,
  lowest,
  maxBy,
  mean,
  percentile,
  spread,
  sum,
  type Run,
} from '../math/series.js';
import type { FootTrace } from './sole-follower.js';
import type { Traces } from './trace.js';

/** Leg lengths above its stance level within which a hand-keyed foot counts as down. */
export const CONTACT_BAND = 0.03;
/** Of a stride: a shorter break in a contact is a flicker, not a step. */
const LONGEST_FLICKER = 0.04;
/** Of the length of a stride's main contact: a shorter second one is a brush with the ground. */
const LEAST_EXTRA_CONTACT = 0.6;
/** The fraction at each end of a contact that may really be landing or lifting. */
const CONTACT_EDGE = 0.25;
/** Leg lengths: what dense keys and 32-bit values leave of a perfectly flat stance. */
const EXACT_HEIGHT = 0.00005;
/** Of the distance covered: how far a solved stance strays from an even pace. */
const EXACT_PACE = 0.015;
/** Leg lengths: how far it may stray when it covers none. */
const EXACT_PLACE = 0.003;
/** Leg lengths: how far sparse keys let a solved stance ripple. */
const SOLVED_HEIGHT = 0.005;
/** Leg lengths, and a fraction of a stride: a foot that keeps moving this near its lowest, for this long, stands there. */
const FLAT_HEIGHT = 0.01;
const FLAT_DUTY = 0.07;
/** A creeping sole slips by under this fraction of the belt's speed, and stays under this fraction of its lift. */
const KEPT_PACE = 0.5;
const HIGHEST_CREEP = 0.25;
/** Rise over run. A runner's foot keeps pace as it leaves the ground too, but climbs at 0.2 or more. */
const STEEPEST_CREEP = 0.12;

/**
 * The steps in which a stepping foot is down: it is near its stance level and moves against `direction`.
 * Speed plays no part, or a sliding foot would pass as airborne.
 */
export function findStances(
  foot: FootTrace,
  direction: Level,
  traces: Pick<Traces, 'samples'>,
  strides: number,
  legLength: number,
): Run[] {
  const [usual, flat] = [stanceLevel(foot, direction), lowest(foot.y) + FLAT_HEIGHT * legLength];
  // A foot that is down for only a small part of its way back stands well below where it mostly pushes.
  const standsLower = usual - flat > (CONTACT_BAND / 3) * legLength && !!flatPushOf(foot, strides, legLength);
  const ceiling = (standsLower ? flat : usual) + CONTACT_BAND * legLength;
  return findPushes(foot, direction, traces, strides, ceiling).map((run) => sharpen(run, foot, legLength));
}

/** For a foot that comes down once a stride, and there runs flat: the way that it carries the walker. */
export function flatPushOf(foot: FootTrace, strides: number, legLength: number): Level | undefined {
  const samples = foot.stepX.length;
  // Between keys, a rolling sole dips for a moment.
  const bottom = percentile(foot.y, FLAT_DUTY / 2);
  const runsWithin = (height: number): Run[] =>
    findRuns(samples, (step) => isBelow(foot, step, bottom + height * legLength));
  const flat = maxBy(runsWithin(FLAT_HEIGHT), ({ length }) => length);
  if (!flat || flat.length * strides < FLAT_DUTY * samples || runsWithin(CONTACT_BAND).length !== strides)
    return undefined;
  const steps = indicesOf(flat, samples, CONTACT_EDGE / 2);
  const push = [foot.stepX, foot.stepZ].map((along) => -sum(steps, (step) => along[step])) as Level;
  const pace = mean(foot.stepX.map((x, step) => Math.hypot(x, foot.stepZ[step])));
  const keepsPace = Math.hypot(...push) > KEPT_PACE * pace * steps.length;
  return keepsPace && highest(foot.y) > bottom + CONTACT_BAND * legLength ? push : undefined;
}

/** The main runs in which a foot moves against `direction`, below `ceiling`. */
export function findPushes(
  foot: FootTrace,
  direction: Level,
  { samples }: Pick<Traces, 'samples'>,
  strides: number,
  ceiling = Infinity,
): Run[] {
  const isDown = (step: number): boolean => isBelow(foot, step, ceiling) && isPushing(foot, step, direction);
  const runs = closeGaps(findRuns(samples, isDown), samples, (LONGEST_FLICKER * samples) / strides);
  const lengths = runs.map((run) => run.length).sort((first, second) => second - first);
  const main = lengths[Math.min(strides, lengths.length) - 1];
  const least = strides > 1 ? LEAST_EXTRA_CONTACT * main : main;
  return runs.filter((run) => run.length >= least);
}

/**
 * A hand-keyed sole may creep upward while it still bears the walker. This lengthens a contact for as long
 * as the foot keeps pace with the belt, which moves `-pace` a step, and climbs too gently to be leaving it.
 */
export function prolong(run: Run, foot: FootTrace, pace: Level, lift: number, legLength: number): Run {
  const { y, stepX, stepZ } = foot;
  const samples = stepX.length;
  const middle = indicesOf(run, samples, CONTACT_EDGE);
  const heights = middle.map((step) => y[step]);
  // A solved stance has exact ends already.
  if (spread(heights) < SOLVED_HEIGHT * legLength && isEven(middle, foot, legLength)) return run;
  const speed = Math.hypot(...pace);
  const ceiling = mean(heights) + HIGHEST_CREEP * lift;
  const stepsBeyond = (end: number, way: number): number => {
    let kept = 0;
    for (let count = 1; count < (samples - run.length) / 2; count++) {
      const step = (end + way * count + samples) % samples;
      const slip = Math.hypot(stepX[step] + pace[0], stepZ[step] + pace[1]);
      if (slip > KEPT_PACE * speed || !isBelow(foot, step, ceiling)) break;
      if (y[step] - y[end % samples] < STEEPEST_CREEP * speed * count) kept = count;
    }
    return kept;
  };
  const [before, after] = [stepsBeyond(run.start, -1), stepsBeyond(run.start + run.length - 1, 1)];
  return { start: (run.start - before + samples) % samples, length: run.length + before + after };
}

/** The steps in which a foot that drives no belt is on the floor, whichever way it moves. */
export function findRests(foot: FootTrace, floor: number, traces: Traces, legLength: number): Run[] {
  const ceiling = Math.max(floor, lowest(foot.y)) + CONTACT_BAND * legLength;
  const runs = findRuns(traces.samples, (step) => isBelow(foot, step, ceiling));
  return runs.map((run) => sharpen(run, foot, legLength));
}

function isBelow({ y }: FootTrace, step: number, ceiling: number): boolean {
  return y[step] <= ceiling && y[step + 1] <= ceiling;
}

function closeGaps(runs: Run[], samples: number, longestGap: number): Run[] {
  const down = new Uint8Array(samples);
  runs.forEach(({ start, length }, index) => {
    const gap = (runs[index + 1]?.start ?? runs[0].start + samples) - start - length;
    const end = start + length + (gap < longestGap ? gap : 0);
    for (let step = start; step < end; step++) down[step % samples] = 1;
  });
  return findRuns(samples, (step) => down[step] === 1);
}

/**
 * The band that hand-keyed feet need would swallow the landing, the lift-off and any short flight of a
 * solved gait. So where the middle of a contact is even, its own flatness sets the band for its ends.
 */
function sharpen(run: Run, foot: FootTrace, legLength: number): Run {
  const samples = foot.stepX.length;
  let { start, length } = run;
  let roughness = Infinity;
  // A lopsided contact has some of its lift-off in its middle at first, so go on while that gets much flatter.
  while (length < samples) {
    const core = indicesOf({ start, length }, samples, CONTACT_EDGE);
    const heights = core.map((step) => foot.y[step]);
    if (core.length === 0 || !(spread(heights) < roughness / 4) || !isEven(core, foot, legLength)) break;
    roughness = spread(heights);
    const ceiling = highest(heights) + 2 * roughness + EXACT_HEIGHT * legLength;
    for (; length > 1 && !isBelow(foot, start % samples, ceiling); length--) start++;
    while (length > 1 && !isBelow(foot, (start + length - 1) % samples, ceiling)) length--;
  }
  return { start: start % samples, length };
}

/** Goes by distance alone, which is as even on a turning belt as on a straight one. */
export function isEven(steps: number[], { stepX, stepZ }: FootTrace, legLength: number): boolean {
  const distances = steps.map((step) => Math.sqrt(stepX[step] ** 2 + stepZ[step] ** 2));
  const pace = mean(distances);
  let lead = 0;
  const leads = distances.map((distance) => (lead += distance - pace));
  return spread(leads) <= EXACT_PACE * pace * steps.length + EXACT_PLACE * legLength;
}
