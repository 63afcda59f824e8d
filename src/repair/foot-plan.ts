// Plans the path of one foot through a cycle, and corrects the plan by what the posed sole really does.
import { vec3 } from 'gl-matrix';
import type { FootTrace } from '../analysis/sole-follower.js';
import type { Character } from '../character/character.js';
import { velocityOverBelt, type BeltMotion } from '../math/belt.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { indicesOf, type Run } from '../math/series.js';
import { lockOffsets, planHeights, type HeightPlan } from './foot-lock.js';
import type { AnimatedLeg } from './leg-mover.js';
import { dropFor, shiftFor } from './reach.js';

/** What all the feet of a clip are planned against. */
export interface Ground extends Pick<Character, 'ground' | 'legLength'> {
  /** Absent to set only the heights of the feet, and leave their slide. */
  belt?: BeltMotion;
  secondsPerStep: number;
  perStride: number;
}

export class FootPlan {
  /** Per frame: where the end effector goes, from where the animator had it. */
  readonly offsets: Vec3[];
  /** Per frame, from 0 to 1: how far the foot bears weight. */
  readonly grips: Float64Array;
  private readonly plan: HeightPlan;
  /** Along x and z, per step: how far the sole should move over the belt. */
  private readonly slips: Float64Array[];

  constructor(
    private readonly on: Ground,
    foot: FootTrace,
    private readonly frames: AnimatedLeg[],
    private readonly stances: readonly Run[],
  ) {
    const steps = frames.length;
    const own = this.heightsOf(foot);
    const slips = this.slipsOf(foot);
    const plan = (this.plan = planHeights(own, stances, on.perStride));
    const offsetsWith = (shifts: Vec3[]): Vec3[] => {
      const [x, z] = slips.map((slip, axis) =>
        lockOffsets(
          slip,
          plan.grips,
          stances,
          shifts.map((shift) => shift[2 * axis]),
        ),
      );
      return frames.map((_, frame) => [
        x[frame],
        (plan.heights[frame] - own[frame]) * on.legLength,
        z[frame],
      ]);
    };
    const centred = offsetsWith([]);
    const shifts = stances.map(({ start, length }) => {
      const down = indicesOf({ start, length: length + 1 }, steps);
      return shiftFor(
        down.map((frame) => frames[frame]),
        down.map((frame) => centred[frame]),
        on.legLength,
      );
    });
    const offsets = (this.offsets = on.belt ? offsetsWith(shifts) : centred);
    this.grips = plan.grips;
    this.slips = slips.map((slip, axis) =>
      slip.map((own, step) => own + offsets[(step + 1) % steps][2 * axis] - offsets[step][2 * axis]),
    );
  }

  /** How far the hips must go down at a frame, for the weight that the foot bears there. */
  dropAt(frame: number): number {
    return this.grips[frame] * dropFor(this.frames[frame], this.offsets[frame]);
  }

  /**
   * Takes up what the sole missed, which IK cannot foresee where the foot turns with its leg or its skin bends.
   * `eased` is how far it was meant to miss. Gives the largest correction, in leg lengths.
   */
  correct(foot: FootTrace, eased: Vec3[], reliefs: Vec3[]): number {
    const { plan, stances } = this;
    const { legLength } = this.on;
    const heights = this.heightsOf(foot);
    const [x, z] = this.slipsOf(foot).map((slip, axis) =>
      lockOffsets(
        slip.map((value, step) => (this.on.belt ? value - this.slips[axis][step] : 0)),
        plan.grips,
        stances,
      ),
    );
    let largest = 0;
    this.offsets.forEach((offset, frame) => {
      const height = heights[frame] - eased[frame][1] / legLength;
      const short = Math.max(
        plan.grips[frame] * (plan.heights[frame] - height),
        plan.floors[frame] - heights[frame] - 0.005,
      );
      const change = newVec3(x[frame], short * legLength, z[frame]);
      vec3.scaleAndAdd(change, change, reliefs[frame], 1 - plan.grips[frame]);
      largest = Math.max(largest, vec3.length(change) / legLength);
      vec3.add(offset, offset, change);
    });
    return largest;
  }

  private heightsOf({ y }: FootTrace): Float64Array {
    const { ground, legLength } = this.on;
    return y.subarray(0, -1).map((height) => (height - ground) / legLength);
  }

  private slipsOf({ touchX, touchZ, stepX, stepZ }: FootTrace): Float64Array[] {
    const { belt, secondsPerStep } = this.on;
    return [stepX, stepZ].map((along, axis) =>
      along.map((step, at) =>
        belt ? step + velocityOverBelt(belt, touchX[at], touchZ[at])[2 * axis] * secondsPerStep : 0,
      ),
    );
  }
}
