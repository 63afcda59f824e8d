// Reads what was measured of a sole, at any phase.
import { FootState } from '../analysis/measurement.js';
import { lerp } from '../math/core.js';
import { lowest } from '../math/series.js';
import { memoize } from '../rig/memo.js';
import type { StageMotion } from '../scene/frame.js';

/** In belt speeds: the slip that is let pass, and the leg lengths of clearance that each one more counts for. */
const STILL = 0.25;
const SLIP_CLEARANCE = 0.09;
/** Leg lengths a second. A slower belt is taken to have this speed. */
const SLOWEST = 0.3;

/** In rig units. */
export interface SoleState {
  /** Of its lowest point, above the belt. */
  height: number;
  /** How free it is: its height above where it stands, or more while it moves, as a toe that skims the belt does. */
  clearance: number;
}

const floorsOf = memoize(({ measurement: { legs, belt } }: StageMotion): number[] =>
  legs.map(({ path }) => Math.max(belt.centre[1], lowest(path.filter((_, at) => at % 3 === 1)))),
);

/** Holding the feet of a motion that slides would hide its fault, and wrench its legs. */
const slides = memoize(({ measurement }: StageMotion): boolean =>
  measurement.legs.some(({ states }) => states.includes(FootState.sliding)),
);

export function soleAt(motion: StageMotion, leg: number, phase: number): SoleState {
  const { legLength, measurement } = motion;
  const { samples, legs, belt } = measurement;
  const { path, slip } = legs[leg];
  const at = (position: number, read: (sample: number) => number): number =>
    lerp(read(Math.floor(position) % samples), read(Math.ceil(position) % samples), position % 1);
  const y = at(phase * samples, (sample) => path[3 * sample + 1]);
  // Slip is measured between samples.
  const speed = at((phase + 1) * samples - 0.5, (sample) => slip[sample]);
  const moving =
    (slides(motion) ? 1 : Math.min(1, speed / Math.max(belt.speed, SLOWEST * legLength))) - STILL;
  return {
    height: y - belt.centre[1],
    clearance: Math.max(y - floorsOf(motion)[leg], SLIP_CLEARANCE * legLength * moving),
  };
}
