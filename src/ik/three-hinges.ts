import type { Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import type { Screw } from './rest-pose.js';
import { layout, Row } from './row.js';

/** Axes are square, and pivots shared, to within this. */
export const EXACT = 1e-9;

/** One number for each hinge. A subclass lays out its own fields from `size` on. */
export const HINGES = layout({ min: 3, max: 3, rest: 3, joint: 3, value: 3 });

/** Three hinges in series whose angles are found in closed form. */
export class ThreeHinges extends Row {
  constructor(screws: Screw[], size: number) {
    super(size);
    for (const field of ['min', 'max', 'rest', 'joint'] as const) {
      screws.forEach((screw, hinge) => (this.numbers[this.at + HINGES[field] + hinge] = screw[field]));
    }
  }

  /** Writes the angles that were last accepted. */
  write({ jointValues }: Pose): void {
    const { numbers } = this;
    for (let at = this.at; at < this.at + 3; at++)
      jointValues[numbers[at + HINGES.joint] | 0] = numbers[at + HINGES.rest] + numbers[at + HINGES.value];
  }

  /** Takes radians from the rest pose, and says whether they are within the limits. NaN is not. */
  protected accept(angles: Vec3): boolean {
    const { numbers, at } = this;
    for (let hinge = 0; hinge < 3; hinge++) {
      const angle = (numbers[at + HINGES.value + hinge] = angles[hinge]);
      if (!(angle >= numbers[at + HINGES.min + hinge] && angle <= numbers[at + HINGES.max + hinge]))
        return false;
    }
    return true;
  }
}

/** The parts of `from` along the three axes that lie at `at`. `out` must be another array. */
export function project(numbers: Float64Array, at: number, from: number[], out: Vec3): Vec3 {
  for (let axis = 0; axis < 3; axis++, at += 3)
    out[axis] = from[0] * numbers[at] + from[1] * numbers[at + 1] + from[2] * numbers[at + 2];
  return out;
}
