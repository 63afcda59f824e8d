import type { Leg } from '../anatomy/anatomy.js';
import { gaitsFor, touchDownsOf, type Gait } from '../gait/table.js';
import { TAU } from '../rig/math.js';
import { maxBy, mean, phaseGap, type Run } from './series.js';

/** Of a stride, as a mean over the legs: footfalls further than this from every row have no name. */
const FARTHEST_FOOTFALLS = 0.11;
/** Footfalls name a gait; duty only chooses between rows that share them. */
const DUTY_WEIGHT = 0.1;
/** A later row must be clearly nearer, since the better-known name comes first. */
const ROW_HANDICAP = 1e-4;

/** The phase within a stride at which a leg is halfway through its contacts, which is surer than their ends. */
export function midStanceOf(contacts: readonly Run[], samples: number, strides: number): number {
  return circularMean(contacts.map((run) => ((run.start + run.length / 2) / samples) * strides));
}

/** The nearest row of the gait table, over every shift in time and both mirror images. */
export function nameGait(
  legs: readonly Leg[],
  midStances: number[],
  duty: number,
  runs: boolean,
): string | null {
  const mirrored = legs.map(
    ({ side, pair }) => ({ pair, side: side === 'left' ? 'right' : 'left' }) as const,
  );
  const distanceTo = (gait: Gait): number =>
    Math.min(...[legs, mirrored].map((places) => distanceBetween(midStances, touchDownsOf(gait, places))));
  const candidates = gaitsFor(legs.length)
    .map((gait, row) => {
      const distance = distanceTo(gait);
      const mismatch = Math.abs(gait.duty - duty) + (legs.length <= 4 && gait.flies !== runs ? 0.3 : 0);
      return { gait, distance, cost: distance + DUTY_WEIGHT * mismatch + ROW_HANDICAP * row };
    })
    .filter(({ distance }) => distance <= FARTHEST_FOOTFALLS);
  return maxBy(candidates, ({ cost }) => -cost)?.gait.name ?? null;
}

function distanceBetween(measured: number[], listed: number[]): number {
  const lags = measured.map((phase, leg) => phase - listed[leg]);
  const shift = circularMean(lags);
  return mean(lags.map((lag) => Math.abs(phaseGap(shift, lag))));
}

function circularMean(phases: number[]): number {
  const meanOf = (part: (angle: number) => number): number => mean(phases.map((phase) => part(TAU * phase)));
  return Math.atan2(meanOf(Math.sin), meanOf(Math.cos)) / TAU;
}
