import { quat, vec3 } from 'gl-matrix';
import type { Quat, Vec3 } from '../rig/math.js';
import { angleAbout, cross, rotation, turnToMeet, twistAbout, UP, vector } from './motion.js';
import type { Screw } from './rest-pose.js';
import { ScrewChain } from './screw-chain.js';

/** Up to three hinges that turn a foot. With too few for the whole turn, staying level comes first. */
export class HingeAnkle extends ScrewChain {
  /** A direction that the first two hinges must get right, since no later one can move it. */
  private readonly probe?: Vec3;
  private readonly branch: number = 1;

  constructor(screws: Screw[]) {
    const isNewAxis = (screw: Screw, index: number): boolean =>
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

  /** Turns the foot by `wanted`, relative to the shin. Returns the radians that limits cut from its levelling. */
  turn(wanted: Quat): number {
    const { screws, probe } = this;
    let shortfall = 0;
    let second = 0;
    quat.copy(remaining, wanted);
    for (let index = 0; index < screws.length; index++) {
      const { axis } = screws[index];
      let angle = second;
      if (!probe || index === 2) angle = twistAbout(remaining, axis);
      else if (index === 0) {
        vec3.transformQuat(goal, probe, wanted);
        second = turnToMeet(screws[1].axis, probe, axis, vec3.dot(axis, goal), this.branch);
        vec3.transformQuat(halfway, probe, quat.setAxisAngle(undo, screws[1].axis, second));
        angle = angleAbout(axis, halfway, goal);
      }
      const got = this.set(index, angle);
      if (Math.abs(axis[1]) < 0.7) shortfall = Math.max(shortfall, Math.abs(angle - got));
      if (index + 1 < screws.length) quat.multiply(remaining, quat.setAxisAngle(undo, axis, -got), remaining);
    }
    return shortfall;
  }
}

const remaining = rotation();
const undo = rotation();
const goal = vector();
const halfway = vector();
