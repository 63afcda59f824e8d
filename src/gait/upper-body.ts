import type { Anatomy } from '../anatomy/anatomy.js';
import type { RestPose } from '../ik/rest-pose.js';
import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { cross, UP } from '../math/vector.js';
import { Arm } from './arm.js';
import { findControl, resetControls, type Control } from './controls.js';
import { UpperBodyChains } from './physique.js';
import { KEYS } from '../clip/recorder.js';
import type { Stride } from './stride.js';

/** Radians that the shoulders swing against the hips. */
export const SHOULDER_SWING = 0.08;
/** Radians: a creature's lean into its stride, and a tail's sway in all. */
const LEAN = { walking: 0.04, running: 0.2 };
const TAIL_SWAY = 0.3;
/** Radians that a tail is carried up, in all. */
const TAIL_LIFT = { walking: 0.06, running: 0.3 };
/** Radians that a walking animal's neck nods for a bob of one leg length. */
const NOD = 1.5;
/** The share of the body's pitch that the neck takes back. */
const STEADYING = 0.6;
/** The share of a cycle by which the tip of a tail trails its root. */
const TAIL_LAG = 0.3;

/** Torso, head, arms and tail: whatever moves for the look of it and carries no leg. */
export class UpperBody {
  readonly controls: Control[];
  /** Whether the torso can keep its aim while the pelvis turns. */
  readonly canTwist: boolean;
  readonly arms: Arm[] = [];
  readonly twist?: Control;
  private readonly lean?: Control;
  private readonly headTurn?: Control;
  private readonly nod?: Control;
  readonly tail: { sway?: Control; lift?: Control }[];

  constructor(rig: Rig, rest: RestPose, anatomy: Anatomy, forward: Vec3) {
    const physique = new UpperBodyChains(rig, rest, anatomy, forward);
    const left = cross(UP, forward);
    const isBiped = anatomy.legs.length <= 2;
    const spine = physique.spine(isBiped ? UP : forward);
    let neck = spine;
    if (isBiped) {
      const [leftArm, rightArm] = [physique.arm(1), physique.arm(-1)];
      // Arms come in pairs; a lone branch is more likely a cannon or a plume.
      if (leftArm && rightArm) {
        this.arms = [
          new Arm(rest, physique, anatomy, leftArm, forward, 1),
          new Arm(rest, physique, anatomy, rightArm, forward, -1),
        ];
      }
      const back = spine.filter((node) => !leftArm || isWithin(rig.nodes, leftArm.nodes[0], node));
      neck = spine.slice(back.length);
      this.twist = findControl(rest, back, 'rotation', UP);
      this.lean = findControl(rest, back, 'rotation', left);
      this.headTurn = findControl(rest, neck, 'rotation', UP);
    }
    this.nod = findControl(rest, neck, 'rotation', left);
    const tail = physique.spine(cross(UP, left)).filter((node) => !spine.includes(node));
    // On a biped, what hangs behind the torso is a cape or a pack.
    const isTail = tail.length > 0 && !spine.includes(rig.nodes[tail[0]].parent);
    this.tail = (isTail ? tail : []).map((node) => ({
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

  /** Call it once the trunk is posed for `key`. */
  animate(pose: Pose, { plan, carriage, figure, fit }: Stride, key: number): void {
    const { rhythm, gait, vigour, advance, isCreature } = plan;
    const pace = gait.flies ? 'running' : 'walking';
    const stride = vigour * advance * rhythm.stride[key];
    const shoulders = SHOULDER_SWING * stride * (isCreature ? 1 : 0.4);
    const lean = this.lean && isCreature ? LEAN[pace] * vigour * advance : 0;
    const nods = figure.limbs.length > 2 && !gait.flies;
    const dip = nods ? (fit.liveliness * plan.bob * rhythm.rock[key]) / plan.legLength : 0;
    // The shoulders tip by the other half of the arch.
    const shoulderPitch = figure.trunk.hipPitch({ ...carriage, arch: -carriage.arch });
    resetControls(pose, this.controls);
    this.lean?.move(pose, lean);
    this.twist?.move(pose, shoulders - (figure.trunk.canYaw ? carriage.yaw : 0));
    if (this.twist) this.headTurn?.move(pose, -shoulders);
    this.nod?.move(pose, STEADYING * (shoulderPitch - lean) + NOD * dip);
    for (const arm of this.arms) arm.animate(pose, stride, gait.flies);
    // A tail keeps its own line while the hips rock under it.
    this.tail[0]?.lift?.move(pose, figure.trunk.hipPitch(carriage));
    this.tail.forEach(({ sway, lift }, index, { length }) => {
      const late = (key + KEYS - Math.round((TAIL_LAG * KEYS * (index + 1)) / length)) % KEYS;
      sway?.move(pose, (TAIL_SWAY / length) * vigour * rhythm.stride[late]);
      // It rises and never drops, since many tails already lie on the ground.
      lift?.move(pose, (TAIL_LIFT[pace] / length) * vigour * (1.5 + rhythm.load[late]));
    });
  }
}
