import type { Motion } from '../ik/motion.js';
import { newQuat, newVec3, type Vec3 } from '../rig/math.js';
import type { Foot } from './foot.js';

/** A leg's frame as it will be in `seconds`. */
export class Forecast implements Motion {
  readonly rotation = newQuat();
  readonly shift = newVec3();
  seconds = -0;
}

/** Whatever carries the legs. Motions take the rest pose to terrain space. */
export interface Body {
  /** Of the model as a whole, and of the leading segment. */
  readonly placement: Motion;
  readonly leader: Motion;
  readonly centre: Vec3;
  /** What carries a leg's home, and what its hip hangs from. The next call of either may overwrite the answer. */
  frameOf(leg: number): Motion;
  carrierOf(leg: number): Motion;
  /** Follows the pilot for one step, and poses the trunk. */
  step(feet: Foot[]): void;
  /** Fills in a forecast from its `seconds`. */
  foresee(leg: number, out: Forecast): void;
}
