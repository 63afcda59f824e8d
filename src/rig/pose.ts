import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf, transformVector } from '../math/affine.js';
import type { Clip } from './clip.js';
import { sampleCurve } from './curve.js';
import {
  copyOf,
  lerp,
  newMat4,
  newQuat,
  newVec3,
  originOf,
  type Mat4,
  type Quat,
  type Vec3,
} from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { applyJoint } from './joint-transform.js';
import { jointsByNode, type Rig } from './rig.js';
import { sampleTrack } from './track.js';

export type Skeleton = Pick<Rig, 'nodes' | 'order' | 'joints'>;

/**
 * A reusable buffer that holds one pose of one rig. Write the local values (or call `reset` or
 * `sample`), call `updateWorld`, then read `world`. A new one holds the rest pose, world included.
 */
export class Pose {
  /** Per node, in its parent's space. */
  readonly translations: Vec3[];
  readonly rotations: Quat[];
  readonly scales: Vec3[];
  readonly morphWeights: number[][];
  /** Per joint, as asked for: limits apply only when matrices are built, so a clamped key can be seen. */
  readonly jointValues: Float64Array;
  /** Per node, from its space to model space. */
  readonly world: Mat4[];
  private readonly nodeJoints: number[][];

  constructor(readonly skeleton: Skeleton) {
    const { nodes, joints } = skeleton;
    this.translations = nodes.map((node) => copyOf(node.translation));
    this.rotations = nodes.map((node) => quat.set(newQuat(), ...node.rotation));
    this.scales = nodes.map((node) => copyOf(node.scale));
    this.morphWeights = nodes.map((node) => [...(node.morphWeights ?? [])]);
    this.jointValues = Float64Array.from(joints, (joint) => joint.rest);
    this.world = nodes.map(newMat4);
    this.nodeJoints = jointsByNode(skeleton);
    this.updateWorld();
  }

  reset(): this {
    const { nodes, joints } = this.skeleton;
    for (let index = 0; index < nodes.length; index++) {
      const { translation, rotation, scale, morphWeights } = nodes[index];
      vec3.copy(this.translations[index], translation);
      quat.copy(this.rotations[index], rotation);
      vec3.copy(this.scales[index], scale);
      const weights = this.morphWeights[index];
      for (let morph = 0; morph < weights.length; morph++) weights[morph] = morphWeights?.[morph] ?? 0;
    }
    for (let index = 0; index < joints.length; index++) this.jointValues[index] = joints[index].rest;
    return this;
  }

  /** Takes the clip's local values at `phase`, and rest values for whatever it leaves alone. */
  sample(clip: Clip, phase: number): this {
    return this.reset().apply(clip, phase);
  }

  /** As `sample`, but what the clip leaves alone stays as it is. Further phases of one clip need no more. */
  apply({ tracks, duration, looping }: Clip, phase: number): this {
    const time = phase * duration;
    for (const track of tracks) {
      const { kind, target } = track;
      if (kind === 'curve') this.jointValues[target] = sampleCurve(track.keys, time, duration, looping);
      else if (kind === 'joint') this.jointValues[target] = sampleTrack(track, time, [])[0];
      else if (kind === 'rotation') sampleTrack(track, time, this.rotations[target]);
      else if (kind === 'translation') sampleTrack(track, time, this.translations[target]);
      else sampleTrack(track, time, kind === 'scale' ? this.scales[target] : this.morphWeights[target]);
    }
    return this;
  }

  /** Moves the local values a fraction `t` of the way to those of `other`, a pose of the same rig. */
  blendTowards(other: Pose, t: number): this {
    for (const node of this.skeleton.order) {
      vec3.lerp(this.translations[node], this.translations[node], other.translations[node], t);
      quat.slerp(this.rotations[node], this.rotations[node], other.rotations[node], t);
      vec3.lerp(this.scales[node], this.scales[node], other.scales[node], t);
      const weights = this.morphWeights[node];
      for (let morph = 0; morph < weights.length; morph++) {
        weights[morph] = lerp(weights[morph], other.morphWeights[node][morph], t);
      }
    }
    for (let joint = 0; joint < this.jointValues.length; joint++) {
      this.jointValues[joint] = lerp(this.jointValues[joint], other.jointValues[joint], t);
    }
    return this;
  }

  /** The node's transform in its parent's space, joints included. */
  localMatrix(out: Mat4, node: number): Mat4 {
    mat4.fromRotationTranslationScale(out, this.rotations[node], this.translations[node], this.scales[node]);
    for (const joint of this.nodeJoints[node])
      applyJoint(out, this.skeleton.joints[joint], this.jointValues[joint]);
    return out;
  }

  /** The same as a rotation and a translation. The node must not be scaled. */
  localTransform(node: number): RigidTransform {
    const matrix = this.localMatrix(newMat4(), node);
    const rotation = mat4.getRotation(newQuat(), matrix);
    return { translation: originOf(matrix), rotation: quat.normalize(rotation, rotation) };
  }

  /** Moves a node by an offset in model space. It reads its parent's `world`, and leaves its own stale. */
  shift(node: number, offset: Vec3): this {
    const toParent = inverseOf(this.world[this.skeleton.nodes[node].parent] ?? newMat4());
    vec3.add(this.translations[node], this.translations[node], transformVector(newVec3(), toParent, offset));
    return this;
  }

  /** Rebuilds `world` for `nodes`, which must list parents first. */
  updateWorld(nodes: readonly number[] = this.skeleton.order): this {
    const { world } = this;
    for (const node of nodes) {
      const { parent } = this.skeleton.nodes[node];
      if (parent < 0) this.localMatrix(world[node], node);
      else mat4.multiply(world[node], world[parent], this.localMatrix(local, node));
    }
    return this;
  }
}

const local = newMat4();
