import { vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { angleAbout, between, cross, ORIGIN, UP } from '../math/vector.js';
import { findControl, resetControls, type Control } from './controls.js';
import type { LegRig } from './limbs.js';

/** The body's offset from rest, in rig units and radians. */
export interface BodyOffset {
  rise: number;
  /** To the left. */
  sway: number;
  /** Nose up. */
  pitch: number;
  /** Anticlockwise seen from above. */
  yaw: number;
  /** The back humped. */
  arch: number;
}

/** The body and the spine between the hips: whatever moves the legs' roots. It does without what the rig lacks. */
export class Trunk {
  readonly controls: Control[];
  /** The most the body can be lowered, in rig units. */
  readonly crouch: number;
  readonly canPitch: boolean;
  readonly canYaw: boolean;
  /** Radians by which a biped's hips are turned from square in the rest pose. */
  readonly skew: number;
  /** The middle of the hips, which the body turns about. */
  readonly middle = newVec3();
  /** The nodes whose world matrices the legs need, parents first. */
  private readonly nodes: number[];
  private readonly rise?: Control;
  private readonly sway?: Control;
  private readonly surge?: Control;
  private readonly pitch?: Control;
  private readonly yaw?: Control;
  private readonly spine: Control[];
  /** From the body's origin to `middle`, as (left, up, forward). */
  private readonly lever = newVec3();

  constructor({ rest, body }: Character, limbs: LegRig[], forward: Vec3) {
    const { joints, order } = rest.skeleton;
    const left = cross(UP, forward);
    const isFree = joints.length === 0;
    const holders = rest.path(-1, body).reverse();
    const canStepAside = limbs.every(({ solver }) => !solver.planeNormal);
    // Lowering the body would only push a rigid leg through the ground.
    const canShorten = limbs.every(({ solver }) => solver.canShorten);
    if (canShorten) {
      this.rise = findControl(rest, holders, 'translation', UP);
      this.pitch = findControl(rest, holders, 'rotation', vec3.negate(newVec3(), left));
    }
    if (canStepAside) {
      this.sway = findControl(rest, holders, 'translation', left);
      this.yaw = findControl(rest, holders, 'rotation', UP);
    }
    for (const { solver } of limbs) vec3.scaleAndAdd(this.middle, this.middle, solver.hip, 1 / limbs.length);
    if (isFree && body >= 0) {
      this.surge = findControl(rest, holders, 'translation', forward);
      const lever = between(rest.origin(body), this.middle);
      vec3.set(this.lever, vec3.dot(lever, left), lever[1], vec3.dot(lever, forward));
    }
    const [first, second] = limbs.map(({ solver }) => solver);
    const toHind = rest.path(-1, limbs[limbs.length - 1].solver.parentNode);
    const toFore = rest.path(-1, first.parentNode).filter((node) => !toHind.includes(node));
    const spine =
      limbs.length === 4 ? toFore.filter((node) => rest.path(-1, second.parentNode).includes(node)) : [];
    this.spine = spine.flatMap((node) => findControl(rest, [node], 'rotation', left) ?? []);
    this.controls = [this.rise, this.sway, this.surge, this.pitch, this.yaw, ...this.spine].filter(
      (control) => !!control,
    );
    this.crouch = -(this.rise?.min ?? 0);
    this.canPitch = !!this.pitch;
    this.canYaw = !!this.yaw;
    const skew =
      isFree && limbs.length === 2 && this.yaw ? angleAbout(UP, left, between(second.hip, first.hip)) : 0;
    this.skew = Math.abs(skew) < Math.PI / 3 ? skew : 0;
    const roots = limbs.flatMap(({ solver }) => [solver.parentNode, solver.footParent]);
    const needed = new Set(roots.flatMap((node) => rest.path(-1, node)));
    this.nodes = order.filter((node) => needed.has(node));
  }

  /** Radians, nose up. The hips tip back by half the arch, which keeps them level with the shoulders. */
  hipPitch({ pitch, arch }: BodyOffset): number {
    return this.pitch ? pitch + (this.spine.length > 0 ? arch / 2 : 0) : 0;
  }

  /** Poses the trunk and brings its world matrices up to date. */
  carry(pose: Pose, offset: BodyOffset): void {
    const { lever, spine } = this;
    resetControls(pose, this.controls);
    this.pitch?.move(pose, this.hipPitch(offset));
    this.yaw?.move(pose, offset.yaw);
    for (const control of spine) control.move(pose, offset.arch / spine.length);
    vec3.rotateY(swung, vec3.rotateX(swung, lever, ORIGIN, -offset.pitch), ORIGIN, offset.yaw);
    this.sway?.move(pose, offset.sway + lever[0] - swung[0]);
    this.rise?.move(pose, offset.rise + lever[1] - swung[1]);
    this.surge?.move(pose, lever[2] - swung[2]);
    pose.updateWorld(this.nodes);
  }
}

const swung = newVec3();
