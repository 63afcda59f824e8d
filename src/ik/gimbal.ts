import { vec3 } from 'gl-matrix';
import type { Quat } from '../rig/math.js';
import { cross, dot, vector } from './motion.js';
import type { Screw } from './rest-pose.js';
import { layout } from './row.js';
import { EXACT, HINGES, project, ThreeHinges } from './three-hinges.js';

/** The sine of the middle angle beyond which the first and last hinges are too nearly in line to tell apart. */
const LOCKED = 0.999;

/** `sense` is -1 when the hinges make a left-handed set. */
const GIMBAL = layout({ axes: 9, sense: 1 }, HINGES.size);

/** Three square hinges through one point, which can make any turn exactly while their limits allow. */
export class Gimbal extends ThreeHinges {
  private constructor(screws: Screw[]) {
    super(screws, GIMBAL.size);
    const [first, second, third] = screws.map(({ axis }) => axis);
    const square = cross(first, second);
    this.numbers.set([...first, ...second, ...square], this.at + GIMBAL.axes);
    this.numbers[this.at + GIMBAL.sense] = Math.sign(dot(square, third));
  }

  /** Nothing, if the joints are anything else. */
  static of(screws: Screw[]): Gimbal | undefined {
    const isGimbal = screws.every(({ slides, axis, pivot }, index) => {
      const next = screws[(index + 1) % screws.length];
      const apart = vec3.distance(pivot, next.pivot);
      return !slides && Math.abs(dot(axis, next.axis)) < EXACT && apart <= EXACT * vec3.length(pivot);
    });
    return screws.length === 3 && isGimbal ? new Gimbal(screws) : undefined;
  }

  /** Sets the hinges to the turn's Euler angles. Returns false, leaving them undefined, if it cannot. */
  turn(wanted: Quat): boolean {
    const { numbers, at } = this;
    project(numbers, at + GIMBAL.axes, wanted, angles);
    const x = angles[0];
    const y = angles[1];
    const z = angles[2];
    const w = wanted[3];
    const sine = 2 * (x * z + w * y);
    angles[0] = Math.atan2(2 * (w * x - y * z), 1 - 2 * (x * x + y * y));
    angles[1] = Math.asin(sine);
    angles[2] = numbers[at + GIMBAL.sense] * Math.atan2(2 * (w * z - x * y), 1 - 2 * (y * y + z * z));
    return this.accept(angles) && Math.abs(sine) < LOCKED;
  }
}

const angles = vector();
