import { DUTY } from './step-defaults.js';

/** The fraction of the threshold by which a foot's home is moved ahead at a steady speed; the rest is half a stance. */
export const LEAD = 0.25;

/** How all the feet of a walker are stepping at present. Lengths are rig units. */
export class StepTiming {
  /** How far from home a foot is left, and the least height of its arc. */
  threshold = 0;
  clearance = 0;
  /** Cycles a second, and the fraction of a cycle that a foot is down. */
  cadence = 0;
  duty = DUTY;
  /** The fraction of a swing that one step takes. It starts high, so that the body settles at once. */
  swingStep = 0.5;
}
