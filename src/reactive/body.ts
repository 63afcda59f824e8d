import type { RigidTransform } from '../math/rigid-transform.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Foot } from './foot.js';

/** A leg's frame as it will be in `seconds`. */
export class Forecast implements RigidTransform {
  readonly rotation = newQuat();
  readonly translation = newVec3();
  seconds = -0;
}

/** Whatever carries the legs. Motions take the rest pose to terrain space. */
export interface Body {
  /** Of the model as a whole, and of the leading segment. */
  readonly placement: RigidTransform;
  readonly leader: RigidTransform;
  readonly centre: Vec3;
  /** What carries a leg's home, and what its hip hangs from. The next call of either may overwrite the answer. */
  frameOf(leg: number): RigidTransform;
  carrierOf(leg: number): RigidTransform;
  /** Follows the pilot for one step, and poses the trunk. */
  step(feet: Foot[]): void;
  /** Fills in a forecast from its `seconds`. */
  foresee(leg: number, out: Forecast): void;
}
