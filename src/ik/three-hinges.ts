import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { JointAxis } from '../rig/rest-pose.js';
import { layout, Row } from './row.js';

/** Axes are square, and pivots shared, to within this. */
export const EXACT = 1e-9;

/** One number for each hinge. */
const HINGES = layout({ min: 3, max: 3, rest: 3, joint: 3, value: 3 });
/** A subclass lays out its own fields from here on. */
export const HINGES_SIZE = HINGES.size;

/** A direction is rounded to one of this many in a quarter turn, which leaves at most 1/32 radian for a short series. */
const STEPS = 32;
const STEP_ANGLES = new Float64Array(2 * STEPS + 1).map((_, step) =>
  Math.atan2(STEPS - Math.abs(step - STEPS), step - STEPS),
);

/** Three hinges in series whose angles are found in closed form. */
export class ThreeHinges extends Row {
  constructor(screws: JointAxis[], size: number) {
    super(size);
    for (const field of ['min', 'max', 'rest', 'joint'] as const) {
      screws.forEach((screw, hinge) => (this.numbers[this.at + HINGES[field] + hinge] = screw[field]));
    }
  }

  /** Writes the angles that were last accepted. */
  write({ jointValues }: Pose): void {
    const { numbers, at } = this;
    const joints = at + HINGES.joint;
    const rests = at + HINGES.rest;
    const values = at + HINGES.value;
    jointValues[numbers[joints] | 0] = numbers[rests] + numbers[values];
    jointValues[numbers[joints + 1] | 0] = numbers[rests + 1] + numbers[values + 1];
    jointValues[numbers[joints + 2] | 0] = numbers[rests + 2] + numbers[values + 2];
  }

  /**
   * Takes each hinge's angle from rest as a sine and a cosine, times any one factor, and says whether all are within
   * the limits. NaN is not. The arctangent is worked out here, as exactly as by `Math.atan2` and sooner.
   */
  protected accept(sines: Vec3, cosines: Vec3): boolean {
    const { numbers, at } = this;
    for (let hinge = 0; hinge < 3; hinge++) {
      const y = Math.abs(sines[hinge]);
      const x = cosines[hinge];
      const step = ((STEPS * x) / (Math.abs(x) + y) + (STEPS + 0.5)) | 0;
      const nearX = step - STEPS;
      const nearY = STEPS - Math.abs(nearX);
      const tangent = (y * nearX - x * nearY) / (x * nearX + y * nearY);
      const square = tangent * tangent;
      const series = square * (-1 / 3 + square * (1 / 5) + square * square * (-1 / 7 + square * (1 / 9)));
      const size = STEP_ANGLES[step] + (tangent + tangent * series);
      // The sign is taken without a branch, which the processor would often guess wrong.
      const angle = (numbers[at + HINGES.value + hinge] = size * (1 - 2 * Number(sines[hinge] < 0)));
      if (!(angle >= numbers[at + HINGES.min + hinge] && angle <= numbers[at + HINGES.max + hinge]))
        return false;
    }
    return true;
  }
}
