// Poses a rig by motions in model space, whether its nodes move freely or only on joints.
import { quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { twistAbout } from '../ik/angles.js';
import { clamp, newQuat, newVec3, wrapRadians, type Quat, type Vec3 } from '../math/core.js';
import { newTransform, relativeTo, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { inverseRotation, productOf, relativeRotation } from '../math/rotation.js';
import { between } from '../math/vector.js';
import { Pose } from '../rig/pose.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Hinges are set one at a time, and this many rounds settle them even where they are not square. */
const ROUNDS = 3;

/** A motion takes a part from the standing pose to where it is now. Each method needs its parent's `world` up to date. */
export class Puppet {
  readonly pose: Pose;
  readonly isJointed: boolean;
  /** Per node. Those that game code drives are left to it. */
  private readonly axes: JointAxis[][];

  constructor(private readonly character: Character) {
    const { rig, rest } = character;
    this.pose = new Pose(rest.skeleton);
    this.isJointed = rig.joints.length > 0;
    this.axes = rig.nodes.map((_, node) =>
      this.isJointed ? rest.jointAxes(node).filter(({ joint }) => rig.joints[joint].drive === 'auto') : [],
    );
  }

  /** What `turn` or `shift` changes. */
  channelsOf(node: number, kind: 'rotation' | 'translation'): PoseChannel[] {
    if (!this.isJointed) return [{ kind, target: node }];
    const axes = this.axes[node].filter(({ slides }) => slides === (kind === 'translation'));
    return axes.map(({ joint }) => ({ kind: 'joint', target: joint }));
  }

  motionOf(node: number): RigidTransform {
    return this.character.rest.motionOf(this.pose, node, newTransform());
  }

  /** Gives a node this rotation, as nearly as its hinges allow. */
  turn(node: number, rotation: Quat): void {
    const { rest } = this.character;
    const wanted = relativeRotation(newQuat(), this.motionOf(rest.parent(node)).rotation, rotation);
    if (!this.isJointed) return rest.rotate(this.pose, node, wanted);
    const hinges = this.axes[node].filter(({ slides }) => !slides);
    const turns = hinges.map(newQuat);
    for (let round = 0; round < ROUNDS; round++) {
      hinges.forEach(({ joint, axis, rest: atRest, min, max }, index) => {
        const [outer, inner] = [turns.slice(0, index), turns.slice(index + 1)].map((others) =>
          inverseRotation(productOf(...others)),
        );
        const angle = clamp(wrapRadians(twistAbout(axis, productOf(outer, wanted, inner))), min, max);
        quat.setAxisAngle(turns[index], axis, angle);
        this.pose.jointValues[joint] = atRest + angle;
      });
    }
  }

  /** Moves a node by an offset, as far as its slides allow, and returns what they left of it. */
  shift(node: number, offset: Vec3): Vec3 {
    const { rest } = this.character;
    const { jointValues, translations } = this.pose;
    const { rotation } = this.motionOf(rest.parent(node));
    const left = vec3.transformQuat(newVec3(), offset, inverseRotation(rotation));
    if (!this.isJointed) {
      rest.translate(this.pose, node, left, translations[node]);
      return newVec3();
    }
    for (const { joint, axis, rest: atRest, min, max } of this.axes[node].filter(({ slides }) => slides)) {
      const was = jointValues[joint];
      jointValues[joint] = clamp(
        was + vec3.dot(left, axis) / vec3.dot(axis, axis),
        atRest + min,
        atRest + max,
      );
      vec3.scaleAndAdd(left, left, axis, was - jointValues[joint]);
    }
    return vec3.transformQuat(left, left, rotation);
  }

  /** Gives a free node this whole motion, whatever it hangs from. */
  place(node: number, motion: RigidTransform): void {
    const { rest } = this.character;
    const local = relativeTo(newTransform(), this.motionOf(rest.parent(node)), motion);
    const origin = rest.origin(node);
    rest.rotate(this.pose, node, local.rotation);
    rest.translate(this.pose, node, between(origin, transformPoint(newVec3(), local, origin)));
  }
}
