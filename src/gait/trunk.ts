import { quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { trunkOf } from '../character/trunk-nodes.js';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import { newTransform, pin } from '../math/rigid-transform.js';
import type { Pose } from '../rig/pose.js';
import type { RestPose } from '../rig/rest-pose.js';
import { angleAbout, between, cross, UP } from '../math/vector.js';
import { carryNode, channelsIn, channelsOf, findControl, resetChannels, type Control } from './controls.js';
import type { LegRig } from './limbs.js';

/** Radians. */
export interface Attitude {
  /** Nose up. */
  pitch: number;
  /** Anticlockwise seen from above. */
  yaw: number;
  /** Left side up. */
  roll: number;
}

/** The body's offset from rest, in rig units and radians. */
export interface TrunkOffset extends Attitude {
  rise: number;
  /** To the left. */
  sway: number;
  /** The back humped. */
  arch: number;
  /** The yaw of the shoulders, less that of the hips. */
  bend: number;
}

export const STANDING: Readonly<TrunkOffset> = {
  rise: 0,
  sway: 0,
  pitch: 0,
  yaw: 0,
  roll: 0,
  arch: 0,
  bend: 0,
};

/** The body and the spine between the hips: whatever moves the legs' roots. It does without what the rig lacks. */
export class Trunk {
  /** What `carry` writes, and what `carryLoose` adds to. */
  readonly channels: PoseChannel[];
  readonly looseChannels: PoseChannel[];
  /** The most the body can be lowered, in rig units. */
  readonly crouch: number;
  readonly canPitch: boolean;
  readonly canYaw: boolean;
  /** Whether the spine can curve sideways. */
  readonly canBend: boolean;
  /** Radians by which a biped's hips are turned from square in the rest pose. */
  readonly skew: number;
  /** The middle of the hips, which the body turns about. */
  readonly middle = newVec3();
  /** The parts of a free rig that are filed beside the body instead of under it, such as a head or a whole leg. */
  readonly loose: number[];
  /** After `carry`: how the body of a free rig has moved, and how each end of any body is turned. */
  readonly motion = newTransform();
  readonly hips: Attitude = { pitch: 0, yaw: 0, roll: 0 };
  readonly shoulders: Attitude = { pitch: 0, yaw: 0, roll: 0 };
  private readonly canArch: boolean;
  private readonly rest: RestPose;
  private readonly left: Vec3;
  /** The nodes whose world matrices the legs need, parents first, and those of them that carry a free body. */
  private readonly nodes: number[];
  private readonly carriers: number[];
  private readonly joints: Partial<Record<keyof TrunkOffset, Control>> = {};
  /** `share` is the part of the spine's curve that a node takes; it is negative behind the body's root. */
  private readonly spine: { share: number; arch?: Control; bend?: Control }[];

  constructor(
    character: Character,
    limbs: LegRig[],
    private readonly forward: Vec3,
  ) {
    const { rest, body } = character;
    const left = (this.left = cross(UP, forward));
    const isFree = rest.skeleton.joints.length === 0;
    this.rest = rest;
    for (const { solver } of limbs) vec3.scaleAndAdd(this.middle, this.middle, solver.hip, 1 / limbs.length);
    const roots = limbs.flatMap(({ solver }) => [solver.parentNode, solver.footParent]);
    const needed = new Set(roots.flatMap((node) => rest.path(-1, node)));
    this.nodes = rest.skeleton.order.filter((node) => needed.has(node));
    const tops = isFree ? trunkOf(character) : [];
    this.carriers = tops.filter((node) => needed.has(node));
    this.loose = tops.filter(
      (node) =>
        !needed.has(node) &&
        !limbs.some(({ leg, looseFeet }) => leg.ankle === node || looseFeet.includes(node)),
    );

    const holders = isFree ? [] : rest.path(-1, body).reverse();
    // Lowering the body would only push a rigid leg through the ground.
    if (limbs.every(({ solver }) => solver.canShorten)) {
      this.joints.rise = findControl(rest, holders, 'translation', UP);
      this.joints.pitch = findControl(rest, holders, 'rotation', vec3.negate(newVec3(), left));
    }
    if (limbs.every(({ solver }) => !solver.planeNormal)) {
      this.joints.sway = findControl(rest, holders, 'translation', left);
      this.joints.yaw = findControl(rest, holders, 'rotation', UP);
    }
    this.spine = (limbs.length === 4 ? spineOf(rest, limbs) : []).map(({ node, share }) => ({
      share,
      arch: findControl(rest, [node], 'rotation', left),
      bend: isFree ? findControl(rest, [node], 'rotation', UP) : undefined,
    }));
    this.canArch = this.spine.length > 0 && this.spine.every(({ arch }) => arch);
    this.canBend = this.canArch && isFree;
    this.channels = [
      ...this.carriers.flatMap(channelsOf),
      ...channelsIn([...Object.values(this.joints), ...this.spine.flatMap(({ arch, bend }) => [arch, bend])]),
    ];
    this.looseChannels = this.loose.flatMap(channelsOf);
    this.crouch = isFree ? Infinity : -(this.joints.rise?.min ?? 0);
    this.canPitch = isFree || !!this.joints.pitch;
    this.canYaw = isFree || !!this.joints.yaw;
    const [first, second] = limbs.map(({ solver }) => solver.hip);
    const skew = isFree && limbs.length === 2 && body >= 0 ? angleAbout(UP, left, between(second, first)) : 0;
    this.skew = Math.abs(skew) < Math.PI / 3 ? skew : 0;
  }

  /** Poses the trunk and brings its world matrices up to date. */
  carry(pose: Pose, offset: TrunkOffset): void {
    const { hips, shoulders, motion, joints } = this;
    const [arch, bend] = [this.canArch ? offset.arch : 0, this.canBend ? offset.bend : 0];
    // The hips tip back by half the arch, which keeps them level with the shoulders.
    hips.pitch = this.canPitch ? offset.pitch + arch / 2 : 0;
    hips.yaw = this.canYaw ? offset.yaw : 0;
    hips.roll = shoulders.roll = offset.roll;
    shoulders.pitch = hips.pitch - arch;
    shoulders.yaw = hips.yaw + bend;
    resetChannels(pose, this.channels);
    let { pitch, yaw } = hips;
    for (const node of this.spine) {
      const { share } = node;
      node.arch?.move(pose, share * arch);
      node.bend?.move(pose, share * bend);
      pitch += Math.min(share, 0) * arch;
      yaw -= Math.min(share, 0) * bend;
    }
    joints.pitch?.move(pose, pitch);
    joints.yaw?.move(pose, yaw);
    joints.sway?.move(pose, offset.sway);
    joints.rise?.move(pose, offset.rise);
    quat.setAxisAngle(motion.rotation, UP, yaw);
    quat.multiply(motion.rotation, motion.rotation, quat.setAxisAngle(turn, this.left, -pitch));
    quat.multiply(motion.rotation, motion.rotation, quat.setAxisAngle(turn, this.forward, offset.roll));
    vec3.scaleAndAdd(moved, this.middle, this.left, offset.sway);
    moved[1] += offset.rise;
    pin(motion, this.middle, moved);
    for (const node of this.carriers) carryNode(this.rest, pose, node, motion);
    pose.updateWorld(this.nodes);
  }

  /** Call it last, once the loose parts have been posed as if the body were at rest. */
  carryLoose(pose: Pose): void {
    for (const node of this.loose) carryNode(this.rest, pose, node, this.motion);
  }
}

/** The nodes that carry one pair of a quadruped's legs and not the other. */
function spineOf(rest: RestPose, limbs: LegRig[]): { node: number; share: number }[] {
  const paths = limbs.map(({ solver }) => rest.path(-1, solver.parentNode));
  const only = (pair: number): number[] =>
    paths[2 * pair].filter((node) => paths.every((path, leg) => path.includes(node) === (leg >> 1 === pair)));
  const [fore, hind] = [only(0), only(1)];
  return [...fore, ...hind].map((node, index, { length }) => ({
    node,
    share: (index < fore.length ? 1 : -1) / length,
  }));
}

const turn = newQuat();
const moved = newVec3();
