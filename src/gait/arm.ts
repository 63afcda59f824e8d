import { quat, vec3 } from 'gl-matrix';
import type { ArmChain } from '../anatomy/anatomy.js';
import { shortestArc } from '../math/rotation.js';
import type { RestPose } from '../rig/rest-pose.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { cross, unit, UP } from '../math/vector.js';
import { findControl, type Control } from './controls.js';

/** Radians: the swing at the shoulder, the bend at the elbow, and what the forward swing adds to that. */
const WALKING = { swing: 0.36, bend: 0.3, pump: 0.16 };
const RUNNING = { swing: 0.7, bend: 1.4, pump: 0.25 };
const HOLDING = { swing: 0.14, bend: 0.8, pump: 0.05 };

/** One arm of a biped: lowered if it was modelled spread, and swung against the leg on its side. */
export class Arm {
  readonly controls: Control[];
  private readonly lower?: Control;
  private readonly swing?: Control;
  private readonly elbow?: Control;
  private readonly lowering: number = 0;

  constructor(
    rest: RestPose,
    private readonly chain: ArmChain,
    forward: Vec3,
  ) {
    const { shoulder, elbow, direction, hanging, isCarrying } = chain;
    const drop = newQuat();
    if (hanging) {
      const axis = newVec3();
      this.lowering = quat.getAxisAngle(axis, shortestArc(drop, direction, hanging));
      this.lower = findControl(rest, [shoulder], 'rotation', axis);
    }
    this.swing = findControl(rest, [shoulder], 'rotation', cross(forward, UP));
    // The elbow folds the forearm towards what will be forward once the arm is lowered.
    const ahead = vec3.transformQuat(newVec3(), forward, quat.conjugate(drop, drop));
    if (elbow >= 0 && !isCarrying)
      this.elbow = findControl(rest, [elbow], 'rotation', unit(cross(direction, ahead)));
    this.controls = [this.lower, this.swing, this.elbow].filter((control) => !!control);
  }

  /** `stride` runs from -1 to 1 as the left leg comes forward, scaled by how hard the walker goes. */
  animate(pose: Pose, stride: number, isRunning: boolean): void {
    const { side, restBend, isCarrying, isHolding } = this.chain;
    const { swing, bend, pump } = isHolding ? HOLDING : isRunning ? RUNNING : WALKING;
    const ahead = -side * stride;
    // A bent arm swings further back than forward, which keeps the hand beside the body.
    const trail = this.elbow ? 0.2 * bend : 0;
    this.lower?.move(pose, this.lowering);
    this.swing?.move(pose, (isCarrying ? HOLDING.swing : swing) * ahead - trail);
    this.elbow?.move(pose, Math.max(0, bend - restBend) + pump * ahead);
  }
}
