// Names a measured gait by its footfalls.
import { isBareSkeleton, type Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { gaitsFor, resolveGait, touchDownsOf, type Gait } from '../gait/table.js';
import { fract, TAU } from '../math/core.js';
import { readName } from './clip-name.js';
import type { FootLoop } from './foot-loop.js';
import type { Measurement } from './measurement.js';
import { maxBy, mean, phaseGap, type Run } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';

/** Of a stride, as a mean over the legs: footfalls further than this from every row have no name. */
const FARTHEST_FOOTFALLS = 0.11;
/** Footfalls name a gait; duty and flight only choose between rows that share them. */
const DUTY_WEIGHT = 0.1;
const FLIGHT_WEIGHT = 0.03;
/** A later row must be clearly nearer, since the better-known name comes first. */
const ROW_HANDICAP = 2e-4;
/** Half the stride, less what measuring may take off the two ends of a contact. */
const RUNNING_DUTY = 0.48;
/** The same for guessed soles, which leave the floor before a real foot would. */
const GUESSED_DUTY = 0.44;
/** Leg lengths a second: a performer who goes faster runs, however low the feet stay in a turn. */
const FASTEST_WALK = 2.8;
/** A skinned sole that rolls from heel to toe lies flat for less of its stance, but in a walk for more than this. */
const ROLLING_DUTY = 0.4;
/** Strides: feet that drift less were solved, and their contacts can be taken at their word. */
const SOLVED_SLIDE = 0.02;
/** Of the speed: a foot that slips less is going with the belt, whatever its height. */
const LOOSE_PACE = 0.7;

/** The middle of a foot's push, as a phase of one stride. It holds even where a foot climbs or sinks in its stance. */
export function pushPhaseOf({ stepX, stepZ }: FootTrace, { push }: FootLoop, strides: number): number {
  const phases = stepX.map((_, step) => ((step + 0.5) / stepX.length) * strides);
  const efforts = stepX.map((x, step) => Math.max(0, -x * push[0] - stepZ[step] * push[1]));
  return circularMean(phases, efforts);
}

/** The middle of a foot's contacts, as a phase of one stride. */
export function midStanceOf(contacts: readonly Run[], samples: number, strides: number): number {
  return circularMean(contacts.map((run) => ((run.start + run.length / 2) / samples) * strides));
}

/** The nearest row of the gait table, over every shift in time and both mirror images. */
export function nameGait(character: Character, measurement: Measurement, clip: Clip): string | null {
  const { legs } = character;
  if (measurement.legs.some((leg) => leg.contacts.length === 0)) return null;
  const midStances = measurement.legs.map((leg) => leg.midStance);
  const duty = mean(measurement.legs.map((leg) => leg.duty));
  const runs = measurement.swings
    ? readName(clip.name).runs
    : duty < RUNNING_DUTY && !isLooseWalk(character, measurement, clip);
  const mirrored = legs.map(
    ({ side, pair }) => ({ pair, side: side === 'left' ? 'right' : 'left' }) as const,
  );
  const distanceTo = (gait: Gait): number =>
    Math.min(...[legs, mirrored].map((places) => distanceBetween(midStances, touchDownsOf(gait, places))));
  const candidates = gaitsFor(legs.length)
    .map((gait, row) => {
      const distance = distanceTo(gait);
      // A machine takes some gaits at a higher duty, under the same name.
      const duties = [gait, resolveGait(gait.name, legs.length, 'machine')].map((row) =>
        Math.abs(row.duty - duty),
      );
      const mismatch = DUTY_WEIGHT * Math.min(...duties) + (gait.flies === runs ? 0 : FLIGHT_WEIGHT);
      return { gait, distance, cost: distance + mismatch + ROW_HANDICAP * row };
    })
    .filter(({ distance }) => distance <= FARTHEST_FOOTFALLS);
  return maxBy(candidates, ({ cost }) => -cost)?.gait.name ?? null;
}

/** A hand-keyed sole may rise while it still pushes, so a low duty alone does not make a run. */
function isLooseWalk(character: Character, { legs, speed }: Measurement, clip: Clip): boolean {
  const { walks, runs } = readName(clip.name);
  if (isBareSkeleton(character) && character.legs.length === 2) {
    if (clip.isCapture && (speed ?? 0) > FASTEST_WALK * character.legLength) return false;
    // A take may hold both gaits, whatever it is called.
    return (walks || runs) && !clip.isCapture ? walks : mean(legs, ({ duty }) => duty) > GUESSED_DUTY;
  }
  if (legs.every((leg) => (leg.slide ?? 0) < SOLVED_SLIDE))
    return walks && !runs && mean(legs, ({ duty }) => duty) > ROLLING_DUTY;
  if (walks || runs) return walks;
  const keepsPace = (slip: number): number => (slip < (speed ?? 0) * LOOSE_PACE ? 1 : 0);
  return mean(legs.map((leg) => mean(leg.slip.map(keepsPace)))) > RUNNING_DUTY;
}

function distanceBetween(measured: number[], listed: number[]): number {
  const lags = measured.map((phase, leg) => phase - listed[leg]);
  const offset = circularMean(lags);
  return mean(lags.map((lag) => Math.abs(phaseGap(offset, lag))));
}

function circularMean(phases: ArrayLike<number>, weights?: ArrayLike<number>): number {
  let sine = 0;
  let cosine = 0;
  for (let index = 0; index < phases.length; index++) {
    const weight = weights?.[index] ?? 1;
    sine += weight * Math.sin(TAU * phases[index]);
    cosine += weight * Math.cos(TAU * phases[index]);
  }
  return fract(Math.atan2(sine, cosine) / TAU);
}
