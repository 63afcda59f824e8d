import { vec3 } from 'gl-matrix';
import { newVec3, type Quat } from '../math/core.js';
import { cross } from '../math/vector.js';
import type { JointAxis } from '../rig/rest-pose.js';
import { layout } from './row.js';
import { EXACT, HINGES_SIZE, ThreeHinges } from './three-hinges.js';

/** The sine of the middle angle beyond which the first and last hinges are too nearly in line to tell apart. */
const LOCKED = 0.999;

/** `sense` is -1 when the hinges make a left-handed set. */
const GIMBAL = layout({ axes: 9, sense: 1 }, HINGES_SIZE);

/** Three square hinges through one point, which can make any turn exactly while their limits allow. */
export class Gimbal extends ThreeHinges {
  private constructor(screws: JointAxis[]) {
    super(screws, GIMBAL.size);
    const [first, second, third] = screws.map(({ axis }) => axis);
    const square = cross(first, second);
    this.fill(GIMBAL, { axes: [...first, ...second, ...square], sense: Math.sign(vec3.dot(square, third)) });
  }

  /** Nothing, if the joints are anything else. */
  static of(screws: JointAxis[]): Gimbal | undefined {
    const isGimbal = screws.every(({ slides, axis, pivot }, index) => {
      const next = screws[(index + 1) % screws.length];
      const apart = vec3.distance(pivot, next.pivot);
      return !slides && Math.abs(vec3.dot(axis, next.axis)) < EXACT && apart <= EXACT * vec3.length(pivot);
    });
    return screws.length === 3 && isGimbal ? new Gimbal(screws) : undefined;
  }

  /** Sets the hinges to the turn's Euler angles. Returns false, leaving them undefined, if it cannot. */
  turn(wanted: Quat): boolean {
    const { numbers, at } = this;
    const axes = at + GIMBAL.axes;
    const x = wanted[0] * numbers[axes] + wanted[1] * numbers[axes + 1] + wanted[2] * numbers[axes + 2];
    const y = wanted[0] * numbers[axes + 3] + wanted[1] * numbers[axes + 4] + wanted[2] * numbers[axes + 5];
    const z = wanted[0] * numbers[axes + 6] + wanted[1] * numbers[axes + 7] + wanted[2] * numbers[axes + 8];
    const w = wanted[3];
    const sine = 2 * (x * z + w * y);
    sines[0] = 2 * (w * x - y * z);
    sines[1] = sine;
    sines[2] = numbers[at + GIMBAL.sense] * 2 * (w * z - x * y);
    cosines[0] = 1 - 2 * (x * x + y * y);
    cosines[1] = Math.sqrt(1 - sine * sine);
    cosines[2] = 1 - 2 * (y * y + z * z);
    return this.accept(sines, cosines) && Math.abs(sine) < LOCKED;
  }
}

const sines = newVec3();
const cosines = newVec3();
