import { DUTY } from './step-defaults.js';

/** The share of the threshold by which a home leads a steady walker. The rest of it is the half-stance. */
export const LEAD = 0.25;

/** How all the feet of a walker are stepping at present. Lengths are rig units. */
export class StepTiming {
  /** How far from home a foot is left, and the least height of its arc. */
  threshold = 0.5;
  clearance = 0.5;
  /** Cycles a second, and the share of a cycle that a foot is down. */
  cadence = 0.5;
  duty = DUTY;
  /** The share of a swing that one step takes. */
  pace = 0.5;
}
