import type { Contact } from '../clip/contacts.js';
import { velocityOverBelt, type BeltMotion } from '../math/belt.js';
import type { Level } from './foot-loop.js';
import { FootState, type LegMeasurement } from './measurement.js';
import { indicesOf, maxBy, sum, type Run } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';

/** What every leg of one clip is measured against. Lengths are rig units. */
export interface SlideReference {
  belt: BeltMotion;
  secondsPerStep: number;
  /** The length that `slide` is a fraction of; null when slide means nothing. */
  slideUnit: number | null;
  /** A contact that drifts further slides. */
  slideLimit: number;
  /** One that drifts further still is never planted. */
  skidLimit: number;
}

type LegTraces = Omit<LegMeasurement, 'outline' | 'lift' | 'midStance' | 'depthLimit'>;

/** Each of `contacts` holds one of `firm`: the part of it that is surely on the ground, which alone can slide. */
export function measureLeg(
  foot: FootTrace,
  contacts: readonly Run[],
  firm: readonly Run[],
  reference: SlideReference,
): LegTraces {
  const { belt, secondsPerStep, slideUnit, slideLimit, skidLimit } = reference;
  const samples = foot.stepX.length;
  const path = new Float32Array(3 * samples);
  const slip = new Float32Array(samples);
  const [slipX, slipZ] = [new Float64Array(samples), new Float64Array(samples)];
  for (let step = 0; step < samples; step++) {
    path[3 * step] = foot.x[step];
    path[3 * step + 1] = foot.y[step];
    path[3 * step + 2] = foot.z[step];
    if (secondsPerStep === 0) continue;
    const flow = velocityOverBelt(belt, foot.touchX[step], foot.touchZ[step]);
    slipX[step] = foot.stepX[step] + flow[0] * secondsPerStep;
    slipZ[step] = foot.stepZ[step] + flow[2] * secondsPerStep;
    slip[step] = Math.sqrt(slipX[step] ** 2 + slipZ[step] ** 2) / secondsPerStep;
  }

  const states = new Uint8Array(samples);
  const drift = new Float32Array(2 * samples);
  let widest = 0;
  for (const [index, run] of contacts.entries()) {
    const steps = indicesOf(run, samples);
    const width = accumulateDrift(indicesOf(firm[index], samples), slipX, slipZ, drift);
    if (run.length > firm[index].length) accumulateDrift(steps, slipX, slipZ, drift);
    widest = Math.max(widest, width);
    // In a contact that slides, a moment is planted only if the whole could pass at its rate of slip.
    const marked =
      width > skidLimit ? 0 : width > slideLimit ? slideLimit / (run.length * secondsPerStep) : Infinity;
    for (const step of steps) states[step] = slip[step] >= marked ? FootState.sliding : FootState.planted;
  }

  return {
    contacts: contacts.map((run) => toContact(run, samples)),
    duty: sum(contacts.map((run) => run.length)) / samples,
    slide: slideUnit && contacts.length > 0 ? widest / slideUnit : null,
    states,
    path,
    drift,
    slip,
  };
}

/** Fills in `drift` for one contact, and gives the distance between its two farthest points. */
function accumulateDrift(
  steps: number[],
  slipX: Float64Array,
  slipZ: Float64Array,
  drift: Float32Array,
): number {
  const points: Level[] = [[0, 0]];
  steps.forEach((step, index) => {
    const [x, z] = points[index];
    drift[2 * step] = x;
    drift[2 * step + 1] = z;
    points.push([x + slipX[step], z + slipZ[step]]);
  });
  const squaredGap = (from: Level, to: Level): number => (to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2;
  const farthestFrom = (from: Level): Level => maxBy(points, (point) => squaredGap(from, point)) ?? from;
  const end = farthestFrom(points[0]);
  return Math.sqrt(squaredGap(end, farthestFrom(end)));
}

function toContact({ start, length }: Run, samples: number): Contact {
  const end = start + length;
  return [start / samples, (end > samples ? end - samples : end) / samples];
}

/** The inverse of the contacts in a `LegMeasurement`. */
export function toRun([down, up]: Contact, samples: number): Run {
  return {
    start: Math.round(down * samples),
    length: Math.round((up - down + (up < down ? 1 : 0)) * samples),
  };
}
