import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { cross, UP } from '../math/vector.js';
import { Angle } from './angle.js';
import type { JointAxis } from '../rig/rest-pose.js';
import { JointChain } from './joint-chain.js';

/** Up to three hinges that turn a foot. With too few for the whole turn, staying level comes first. */
export class HingeAnkle extends JointChain {
  /** Radians that limits cut from the levelling of the last turn. */
  shortfall = -0;
  /** A direction that the first two hinges must get right, since no later one can move it. */
  private readonly probe?: Vec3;
  private readonly branch: number = 1;

  constructor(screws: JointAxis[]) {
    const isNewAxis = (screw: JointAxis, index: number): boolean =>
      screws
        .slice(0, index)
        .every((other) => other.slides || Math.abs(vec3.dot(other.axis, screw.axis)) < 0.9);
    super(screws.filter((screw, index) => !screw.slides && isNewAxis(screw, index)).slice(0, 3));
    const [first, second, third] = this.screws;
    if (!second) return;
    const probe = third?.axis ?? UP;
    const leverage = vec3.dot(cross(second.axis, probe), first.axis);
    if (Math.abs(leverage) > 0.5) this.probe = probe;
    this.branch = Math.sign(leverage);
  }

  /** Turns the foot by `wanted`, relative to the shin. */
  turn(wanted: Quat): void {
    const { screws, values, probe } = this;
    this.shortfall = 0;
    quat.copy(remaining, wanted);
    for (let index = 0; index < screws.length; index++) {
      const { axis } = screws[index];
      if (!probe || index === 2) angle.twist(remaining, axis);
      else if (index === 1) angle.radians = second.radians;
      else {
        vec3.transformQuat(goal, probe, wanted);
        second.meet(screws[1].axis, probe, axis, axis, goal, this.branch);
        angle.between(axis, vec3.transformQuat(halfway, probe, second.about(screws[1].axis, undo)), goal);
      }
      values[index] = angle.radians;
      this.limit(index);
      if (Math.abs(axis[1]) < 0.7)
        this.shortfall = Math.max(this.shortfall, Math.abs(angle.radians - values[index]));
      angle.radians = -values[index];
      if (index + 1 < screws.length) quat.multiply(remaining, angle.about(axis, undo), remaining);
    }
  }
}

const angle = new Angle();
const second = new Angle();
const remaining = newQuat();
const undo = newQuat();
const goal = newVec3();
const halfway = newVec3();
