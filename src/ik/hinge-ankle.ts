import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { relativeRotation } from '../math/rotation.js';
import { angleAbout, cross, UP } from '../math/vector.js';
import { angleForDot, twistAbout } from './angles.js';
import { JointChain } from './joint-chain.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Up to three hinges that rotate a foot. With too few for the whole rotation, staying level comes first. */
export class HingeAnkle extends JointChain {
  /** Radians that limits cut from the levelling of the last rotation. */
  shortfall = 0;
  /** A direction that the first two hinges must get right, since no later one can move it. */
  private readonly direction?: Vec3;
  private readonly branch: number = 1;

  /** The hinges are chosen as they lie at rest. `posed` and `up` are the joints and the foot's up at the start. */
  constructor(atRest: JointAxis[], posed = atRest, up = UP) {
    const isNewAxis = ({ slides, axis }: JointAxis, index: number): boolean =>
      !slides &&
      atRest.slice(0, index).every((other) => other.slides || Math.abs(vec3.dot(other.axis, axis)) < 0.9);
    const hinges = atRest.filter(isNewAxis).slice(0, 3);
    super(hinges.map((hinge) => posed[atRest.indexOf(hinge)]));
    if (hinges.length < 2 || Math.abs(leverage(hinges, UP)) <= 0.5) return;
    this.direction = this.joints[2]?.axis ?? up;
    this.branch = Math.sign(leverage(this.joints, up));
  }

  /** Sets the hinges to rotate the foot by `rotation`, relative to the shin. */
  solve(rotation: Quat): void {
    const { joints, direction } = this;
    let second = 0;
    this.shortfall = 0;
    quat.copy(remaining, rotation);
    for (let index = 0; index < joints.length; index++) {
      const { axis } = joints[index];
      let angle = second;
      if (!direction || index === 2) angle = twistAbout(axis, remaining);
      else if (index === 0) {
        vec3.transformQuat(goal, direction, rotation);
        second = angleForDot(joints[1].axis, direction, axis, vec3.dot(axis, goal), this.branch);
        vec3.transformQuat(halfway, direction, quat.setAxisAngle(step, joints[1].axis, second));
        angle = angleAbout(axis, halfway, goal);
      }
      const value = this.set(index, angle);
      if (Math.abs(axis[1]) < 0.7) this.shortfall = Math.max(this.shortfall, Math.abs(angle - value));
      relativeRotation(remaining, this.transforms[index].rotation, remaining);
    }
  }
}

/** How fast the second hinge moves the third's axis, or else `up`, along the first's. */
function leverage(hinges: JointAxis[], up: Vec3): number {
  return vec3.dot(cross(hinges[1].axis, hinges[2]?.axis ?? up), hinges[0].axis);
}

const remaining = newQuat();
const step = newQuat();
const goal = newVec3();
const halfway = newVec3();
