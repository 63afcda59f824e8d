import type { Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import type { Foot } from './foot.js';

/** Whatever carries the legs. Transforms take the rest pose to terrain space. */
export interface Body {
  /** Of the model as a whole, and of the leading segment. */
  readonly placement: RigidTransform;
  readonly leader: RigidTransform;
  readonly centre: Vec3;
  /** The transform of the part that carries a leg's home, and of the node that its hip hangs from. */
  frameOf(leg: number): RigidTransform;
  parentOf(leg: number): RigidTransform;
  /** Follows the steering for one step, and poses the trunk. */
  step(feet: Foot[]): void;
  /** A leg's frame as it will be in `seconds`. */
  predict(out: RigidTransform, leg: number, seconds: number): void;
}
