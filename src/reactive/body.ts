import type { Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import type { Foot } from './foot.js';
import type { LegFrame } from './upright.js';

/** Whatever carries the legs. Transforms take the rest pose to terrain space. */
export interface Body {
  /** Of the model as a whole, and of the leading segment. */
  readonly placement: RigidTransform;
  readonly leader: RigidTransform;
  readonly centre: Vec3;
  frameOf(leg: number): LegFrame;
  /** The transform of the node that a leg's hip hangs from. */
  parentOf(leg: number): RigidTransform;
  /** Follows the steering for one step, and poses the trunk. */
  step(feet: Foot[]): void;
  /** Moves so as to lessen a foot's strain; further in one step if that is urgent. Absent if it cannot. */
  giveWay?(foot: Foot, isUrgent: boolean): void;
  /** A leg's frame as it will be in `seconds`. */
  predict(out: LegFrame, leg: number, seconds: number): void;
}
