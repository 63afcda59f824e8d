import type { Character } from '../character/character.js';
import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { cross, UP } from '../math/vector.js';
import { Arm } from './arm.js';
import { findControl, resetControls, type Control } from './controls.js';
import { KEYS } from './rhythm.js';
import type { GaitPlan } from './gait-plan.js';
import type { BodyOffset, Trunk } from './trunk.js';

/** Radians that the shoulders swing against the hips. */
export const SHOULDER_SWING = 0.08;
/** Radians: a creature's lean into its stride, and a tail's sway in all. */
const LEAN = { walking: 0.04, running: 0.2 };
const TAIL_SWAY = 0.3;
/** Radians that a tail is carried up, in all. */
const TAIL_LIFT = { walking: 0.06, running: 0.3 };
/** Radians that a walking animal's neck nods for a bob of one leg length. */
const NOD = 1.5;
/** The fraction of the body's pitch that the neck takes back. */
const STEADYING = 0.6;
/** The fraction of a cycle by which the tip of a tail trails its root. */
const TAIL_LAG = 0.3;

/** Torso, head, arms and tail: whatever moves for the look of it and carries no leg. */
export class UpperBody {
  readonly controls: Control[];
  /** Whether the torso can keep its aim while the pelvis turns. */
  readonly canTwist: boolean;
  readonly arms: Arm[];
  readonly twist?: Control;
  private readonly lean?: Control;
  private readonly headTurn?: Control;
  private readonly nod?: Control;
  readonly tail: { sway?: Control; lift?: Control }[];

  constructor({ rest, legs, upperBody }: Character, forward: Vec3) {
    const { back, neck, tail, arms } = upperBody;
    const left = cross(UP, forward);
    this.arms = arms.map((arm) => new Arm(rest, arm, forward));
    this.twist = findControl(rest, back, 'rotation', UP);
    this.lean = findControl(rest, back, 'rotation', left);
    this.headTurn = findControl(rest, legs.length <= 2 ? neck : [], 'rotation', UP);
    this.nod = findControl(rest, neck, 'rotation', left);
    this.tail = tail.map((node) => ({
      sway: findControl(rest, [node], 'rotation', UP),
      lift: findControl(rest, [node], 'rotation', left),
    }));
    this.canTwist = !!this.twist;
    this.controls = [
      ...[this.twist, this.lean, this.headTurn, this.nod],
      ...this.arms.flatMap((arm) => arm.controls),
      ...this.tail.flatMap(({ sway, lift }) => [sway, lift]),
    ].filter((control) => !!control);
  }

  /** Call it once the trunk is posed at `offset` for `key`. `bobScale` is the fraction of the bob that fitting kept. */
  animate(pose: Pose, trunk: Trunk, plan: GaitPlan, offset: BodyOffset, bobScale: number, key: number): void {
    const { rhythm, gait, swingScale, advance, isCreature } = plan;
    const pace = gait.flies ? 'running' : 'walking';
    const stride = swingScale * advance * rhythm.stride[key];
    const shoulders = SHOULDER_SWING * stride * (isCreature ? 1 : 0.4);
    const lean = this.lean && isCreature ? LEAN[pace] * swingScale * advance : 0;
    const nods = plan.homes.length > 2 && !gait.flies;
    const dip = nods ? (bobScale * plan.bob * rhythm.rock[key]) / plan.legLength : 0;
    // The shoulders tip by the other half of the arch.
    const shoulderPitch = trunk.hipPitch({ ...offset, arch: -offset.arch });
    resetControls(pose, this.controls);
    this.lean?.move(pose, lean);
    this.twist?.move(pose, shoulders - (trunk.canYaw ? offset.yaw : 0));
    if (this.twist) this.headTurn?.move(pose, -shoulders);
    this.nod?.move(pose, STEADYING * (shoulderPitch - lean) + NOD * dip);
    for (const arm of this.arms) arm.animate(pose, stride, gait.flies);
    // A tail keeps its own line while the hips rock under it.
    this.tail[0]?.lift?.move(pose, trunk.hipPitch(offset));
    this.tail.forEach(({ sway, lift }, index, { length }) => {
      const late = (key + KEYS - Math.round((TAIL_LAG * KEYS * (index + 1)) / length)) % KEYS;
      sway?.move(pose, (TAIL_SWAY / length) * swingScale * rhythm.stride[late]);
      // It rises and never drops, since many tails already lie on the ground.
      lift?.move(pose, (TAIL_LIFT[pace] / length) * swingScale * (1.5 + rhythm.load[late]));
    });
  }
}
