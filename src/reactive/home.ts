import { vec3 } from 'gl-matrix';
import type { RigidTransform } from '../math/rigid-transform.js';
import { layout, loadVector, Row, storeVector } from '../ik/row.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import { plumbOf } from './plumb.js';
import { STEP } from './state.js';
import { LEAD, type StepTiming } from './step-timing.js';

/** `rest` is in model space. `carried` is where the body had it a step ago, unled. */
const HOME = layout({ rest: 3, carried: 3, place: 3 });

/** In thresholds: how far a foot is from home, and would be a cycle later. */
export class Stray {
  now = 0.5;
  later = 0.5;
}

/** Where a foot belongs: a point that the body carries, led by its own velocity. */
export class Home extends Row {
  constructor(
    private readonly build: Proportions,
    leg: number,
    private readonly tempo: StepTiming,
  ) {
    super(HOME.size);
    storeVector(this.numbers, this.at + HOME.rest, build.homes[leg]);
  }

  /** In terrain space. */
  locate(out: Vec3): Vec3 {
    return loadVector(this.numbers, this.at + HOME.place, out);
  }

  /** Puts it where `frame` carries it, as if it had always been there. */
  rest(frame: RigidTransform): void {
    this.carry(frame);
    storeVector(this.numbers, this.at + HOME.carried, home);
    storeVector(this.numbers, this.at + HOME.place, home);
  }

  /** Moves on by one step, at the height of `hold`, and measures a foot at `position` against it. */
  follow(frame: RigidTransform, hold: Vec3, position: Vec3, out: Stray): void {
    const { numbers, at } = this;
    const { cadence, duty, threshold } = this.tempo;
    const stepsInCycle = 1 / (cadence * STEP);
    this.carry(frame);
    let height = 0;
    for (let axis = 0; axis < 3; axis++) {
      travel[axis] = (home[axis] - numbers[at + HOME.carried + axis]) * stepsInCycle;
      numbers[at + HOME.carried + axis] = home[axis];
      home[axis] += (travel[axis] * LEAD * duty) / (2 * (1 - LEAD));
      height += (hold[axis] - home[axis]) * plumb[axis];
    }
    let now = 0;
    let later = 0;
    for (let axis = 0; axis < 3; axis++) {
      const behind = (numbers[at + HOME.place + axis] = home[axis] + plumb[axis] * height) - position[axis];
      now += behind * behind;
      later += (behind + travel[axis]) * (behind + travel[axis]);
    }
    out.now = Math.sqrt(now) / threshold;
    out.later = Math.sqrt(later) / threshold;
  }

  /** Leaves in `home` where the body carries it, and the line of the legs in `plumb`. */
  private carry({ rotation, translation: shift }: RigidTransform): void {
    const { build } = this;
    vec3.transformQuat(plumb, UP, rotation);
    vec3.transformQuat(home, loadVector(this.numbers, this.at + HOME.rest, home), rotation);
    for (let axis = 0; axis < 3; axis++) home[axis] += shift[axis];
    if (!build.isUpright) return;
    for (let axis = 0; axis < 3; axis++) home[axis] += plumb[axis] * build.legLength;
    plumbOf(build, plumb, plumb);
    for (let axis = 0; axis < 3; axis++) home[axis] -= plumb[axis] * build.legLength;
  }
}

const home = newVec3();
const plumb = newVec3();
const travel = newVec3();
