import { vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../rig/math.js';
import { cross, dot, vector } from './motion.js';
import type { ScrewChain } from './screw-chain.js';

/** Axes are square, and pivots shared, to within this. */
export const EXACT = 1e-9;
/** The sine of the middle angle beyond which the first and last hinges are too nearly in line to tell apart. */
const LOCKED = 0.999;

/** Three square hinges through one point, which can make any turn exactly while their limits allow. */
export class Gimbal {
  private readonly axes: Vec3[];
  /** -1 when the hinges make a left-handed set. */
  private readonly sense: number;

  private constructor(private readonly chain: ScrewChain) {
    const [first, second, third] = chain.screws.map(({ axis }) => vector(axis));
    this.axes = [first, second, cross(first, second)];
    this.sense = Math.sign(dot(this.axes[2], third));
  }

  /** Nothing, if the chain is anything else. */
  static of(chain: ScrewChain): Gimbal | undefined {
    const { screws } = chain;
    const isGimbal = screws.every(({ slides, axis, pivot }, index) => {
      const next = screws[(index + 1) % screws.length];
      const apart = vec3.distance(pivot, next.pivot);
      return !slides && Math.abs(dot(axis, next.axis)) < EXACT && apart <= EXACT * vec3.length(pivot);
    });
    return screws.length === 3 && isGimbal ? new Gimbal(chain) : undefined;
  }

  /** Sets the chain's values to the turn's Euler angles. Returns false, leaving them undefined, if it cannot. */
  turn(wanted: Quat): boolean {
    const { screws, values } = this.chain;
    for (let index = 0; index < 3; index++) {
      const axis = this.axes[index];
      values[index] = wanted[0] * axis[0] + wanted[1] * axis[1] + wanted[2] * axis[2];
    }
    const x = values[0];
    const y = values[1];
    const z = values[2];
    const w = wanted[3];
    const sine = 2 * (x * z + w * y);
    values[0] = Math.atan2(2 * (w * x - y * z), 1 - 2 * (x * x + y * y));
    values[1] = Math.asin(sine);
    values[2] = this.sense * Math.atan2(2 * (w * z - x * y), 1 - 2 * (y * y + z * z));
    for (let index = 0; index < 3; index++) {
      if (values[index] < screws[index].min || values[index] > screws[index].max) return false;
    }
    return Math.abs(sine) < LOCKED;
  }
}
