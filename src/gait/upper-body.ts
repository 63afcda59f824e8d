import type { Character } from '../character/character.js';
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { cross, UP } from '../math/vector.js';
import { Arm } from './arm.js';
import { applyStyle, type Carriage } from './carriage.js';
import { channelsIn, findControl, type Control } from './controls.js';
import { KEYS } from './rhythm.js';
import type { GaitPlan } from './gait-plan.js';
import type { Attitude, Trunk } from './trunk.js';

/** Radians that the shoulders swing against the hips. */
export const SHOULDER_SWING = 0.08;
/** Radians: a creature's lean into its stride, and a tail's sway in all. */
const LEAN = { walking: 0.04, running: 0.2 };
const TAIL_SWAY = 0.3;
/** Radians that a tail is carried up, in all. */
const TAIL_LIFT = { walking: 0.06, running: 0.3 };
/** Radians that a walking animal's neck nods for a bob of one leg length. */
const NOD = 3;
/** The fraction of the shoulders' pitch that an animal's neck takes back. */
const STEADYING = 0.6;
/** The fraction of a cycle by which the tip of a tail trails its root. */
const TAIL_LAG = 0.3;

/** Ways to turn one node: nose down, anticlockwise, and left side up. */
type Gimbal = Partial<Record<keyof Attitude, Control>>;

/** Torso, head, arms and tail: whatever moves for the look of it and carries no leg. */
export class UpperBody {
  readonly channels: PoseChannel[];
  /** Whether the torso can keep its aim while the pelvis turns. */
  readonly canTwist: boolean;
  readonly arms: Arm[];
  readonly twist?: Control;
  readonly tail: { sway?: Control; lift?: Control }[];
  private readonly back: Gimbal;
  private readonly neck: Gimbal;
  private readonly tailRoot: Gimbal;
  /** Which parts the base clip moves. */
  private readonly styled: Record<'neck' | 'tail', boolean>;

  constructor(
    character: Character,
    forward: Vec3,
    readonly carriage?: Carriage,
  ) {
    const { rest, rig } = character;
    const { back, neck, tail, arms } = character.upperBody;
    const left = cross(UP, forward);
    const gimbalOf = (nodes: number[]): Gimbal => ({
      pitch: findControl(rest, nodes, 'rotation', left),
      yaw: findControl(rest, nodes, 'rotation', UP),
      roll: rig.joints.length === 0 ? findControl(rest, nodes, 'rotation', forward) : undefined,
    });
    const moved = carriage?.style.channels ?? [];
    const isMoved = (top?: number): boolean =>
      top !== undefined &&
      moved.some(({ kind, target }) =>
        isWithin(rig.nodes, kind === 'joint' ? rig.joints[target].node : target, top),
      );
    // What the author's own walk holds still, such as a folded wing, does not swing in a run.
    const swung = arms.filter(({ shoulder }) => !carriage?.base.stride || isMoved(shoulder));
    this.arms = swung.map((arm) => new Arm(character, arm, forward, !!carriage));
    [this.back, this.neck, this.tailRoot] = [back, neck, tail.slice(0, 1)].map(gimbalOf);
    this.twist = this.back.yaw;
    this.canTwist = !!this.twist;
    this.tail = tail.map((node) => gimbalOf([node])).map(({ yaw, pitch }) => ({ sway: yaw, lift: pitch }));
    this.styled = { neck: isMoved(neck[0]), tail: isMoved(tail[0]) };
    this.channels = [
      ...moved.map(({ kind, target }) => ({ kind, target })),
      ...channelsIn([
        ...[this.back, this.neck, ...this.tail].flatMap((controls) => Object.values(controls)),
        ...this.arms.flatMap((arm) => arm.controls),
      ]),
    ];
  }

  /** Call it on reset channels, once the trunk is posed for `key`. `bobScale` is the fraction of the bob that fitting kept. */
  animate(pose: Pose, { hips, shoulders }: Trunk, plan: GaitPlan, bobScale: number, key: number): void {
    const { back, neck, carriage } = this;
    const { rhythm, gait, swingScale, advance, isCreature, followsBase } = plan;
    const pace = gait.flies ? 'running' : 'walking';
    const isBiped = plan.homes.length <= 2;
    if (carriage && followsBase) {
      // Backing, each arm still swings against its own leg.
      const midStance = plan.touchDowns[0] + plan.duty / 2 + (advance < 0 ? 0.5 : 0);
      applyStyle(
        pose,
        carriage,
        (key + 2 * KEYS - Math.round(midStance * KEYS)) % KEYS,
        swingScale * Math.abs(advance),
      );
    } else {
      const stride = swingScale * advance * rhythm.stride[key];
      const swing = SHOULDER_SWING * stride * (isCreature ? 1 : 0.4);
      const leans = back.pitch && isCreature && (!carriage || (gait.flies && !carriage.base.stride?.isRun));
      const lean = leans ? LEAN[pace] * swingScale * advance : 0;
      back.pitch?.move(pose, lean);
      back.yaw?.move(pose, swing);
      if (back.yaw) neck.yaw?.move(pose, -swing);
      neck.pitch?.move(pose, -STEADYING * lean);
      for (const arm of this.arms) arm.animate(pose, stride, gait.flies);
    }
    if (!isBiped && !gait.flies && !(followsBase && this.styled.neck))
      neck.pitch?.move(pose, (NOD * bobScale * plan.bob * rhythm.rock[key]) / plan.legLength);
    if (!(followsBase && this.styled.tail)) this.swayTail(pose, plan, key);

    // On stiff legs the whole body rocks. Otherwise the chest, head and tail keep their own line.
    const roll = plan.legStyle === 'stiff' ? 0 : 1;
    if (back.pitch ?? back.yaw) steady(pose, back, shoulders, 1, roll);
    else steady(pose, neck, shoulders, isBiped ? 1 : STEADYING, roll);
    steady(pose, this.tailRoot, { ...hips, yaw: hips.yaw - plan.pelvisTurn }, 1, roll);
  }

  private swayTail(pose: Pose, { rhythm, gait, swingScale }: GaitPlan, key: number): void {
    const lifting = TAIL_LIFT[gait.flies ? 'running' : 'walking'];
    this.tail.forEach(({ sway, lift }, index, { length }) => {
      const late = (key + KEYS - Math.round((TAIL_LAG * KEYS * (index + 1)) / length)) % KEYS;
      sway?.move(pose, (TAIL_SWAY / length) * swingScale * rhythm.stride[late]);
      // It rises and never drops, since many tails already lie on the ground.
      lift?.move(pose, (lifting / length) * swingScale * (1.5 + rhythm.load[late]));
    });
  }
}

/** Undoes the yaw of what a node hangs from, and these fractions of its pitch and roll. */
function steady(
  pose: Pose,
  gimbal: Gimbal,
  { yaw, pitch, roll }: Attitude,
  ofPitch: number,
  ofRoll: number,
): void {
  gimbal.yaw?.move(pose, -yaw);
  gimbal.pitch?.move(pose, ofPitch * pitch);
  gimbal.roll?.move(pose, -ofRoll * roll);
}
