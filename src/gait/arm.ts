import { quat, vec3 } from 'gl-matrix';
import type { ArmChain } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { shortestArc } from '../math/rotation.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { cross, unit, UP } from '../math/vector.js';
import { findControl, type Control } from './controls.js';

/** Radians: the swing at the shoulder, the bend at the elbow, and what the forward swing adds to that. */
const WALKING = { swing: 0.32, bend: 0.55, pump: 0.2 };
const RUNNING = { swing: 0.7, bend: 1.4, pump: 0.25 };
const HOLDING = { swing: 0.14, bend: 0.8, pump: 0.05 };
/** In leg lengths: the gap kept under a hand, which allows for the body's bob. */
const FLOOR_GAP = 0.1;
/** Sines of an angle below the level. A limb that cannot hang as steeply is no arm, but a wing, a fin or a claw. */
const LEAST_HANG = 0.7;
/** Radians by which a spread wing is swept back, once it has been turned edge down. */
const FOLD = 1.5;

/** One arm of a biped: lowered if it was modelled spread, and swung against the leg on its side. */
export class Arm {
  readonly controls: (Control | undefined)[];
  private readonly lower?: Control;
  private readonly swing?: Control;
  private readonly elbow?: Control;
  private readonly lowering: number = 0;
  private readonly sweep: number = 0;
  private readonly swings: boolean;

  /** `isPosed` says that the standing pose is the author's own for walking, and not just how it was modelled. */
  constructor(
    { rest, ground, legLength }: Character,
    private readonly chain: ArmChain,
    forward: Vec3,
    isPosed: boolean,
  ) {
    const { shoulder, elbow, direction, extent, isCarrying, isHolding, side } = chain;
    const steepest = (rest.origin(shoulder)[1] - ground - FLOOR_GAP * legLength) / extent;
    const isArm = steepest > LEAST_HANG || (isHolding && steepest > LEAST_HANG / 2);
    const isWing = !isArm && !isPosed && !!chain.hanging && extent > 2 * legLength && elbow >= 0;
    const hanging = isPosed || !(isArm || isWing) ? undefined : chain.hanging;
    this.swings = isArm && (!isPosed || (-direction[1] > LEAST_HANG && !isCarrying));
    const drop = newQuat();
    if (hanging) {
      const sine = Math.min(-hanging[1], isWing || isHolding ? 1 : steepest);
      const aside = vec3.scale(newVec3(), cross(UP, forward), side * Math.sqrt(1 - sine * sine));
      const axis = newVec3();
      this.lowering = quat.getAxisAngle(
        axis,
        shortestArc(drop, direction, vec3.scaleAndAdd(aside, aside, UP, -sine)),
      );
      this.lower = findControl(rest, [shoulder], 'rotation', axis);
      this.sweep = isWing ? FOLD : 0;
    }
    this.swing = findControl(rest, [shoulder], 'rotation', cross(forward, UP));
    // The elbow folds the forearm towards what will be forward once the arm is lowered.
    const ahead = vec3.transformQuat(newVec3(), forward, quat.conjugate(drop, drop));
    if (elbow >= 0 && !isCarrying)
      this.elbow = findControl(rest, [elbow], 'rotation', unit(cross(direction, ahead)));
    this.controls = [this.lower, this.swing, this.elbow];
  }

  /** `stride` runs from -1 to 1 as the left leg comes forward, scaled by how hard the walker goes. */
  animate(pose: Pose, stride: number, isRunning: boolean): void {
    const { side, restBend, isCarrying, isHolding } = this.chain;
    const { swing, bend, pump } = isHolding ? HOLDING : isRunning ? RUNNING : WALKING;
    const ahead = -side * stride;
    this.lower?.move(pose, this.lowering);
    if (!this.swings) return this.swing?.move(pose, -this.sweep);
    const folding = this.elbow ? Math.max(0, bend - restBend) : 0;
    // A bent arm swings further back than forward, which keeps the hand beside the body.
    this.swing?.move(pose, (isCarrying ? HOLDING.swing : swing) * ahead - 0.28 * folding);
    this.elbow?.move(pose, folding + pump * ahead);
  }
}
