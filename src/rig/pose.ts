import { mat4, quat, vec3 } from 'gl-matrix';
import type { Clip } from './clip.js';
import { sampleCurve } from './curve.js';
import { clamp, lerp, newMat4, type Mat4, type Quat, type Vec3 } from './math.js';
import { jointsByNode, type Joint, type Rig } from './rig.js';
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
    this.translations = nodes.map((node) => [...node.translation]);
    this.rotations = nodes.map((node) => [...node.rotation]);
    this.scales = nodes.map((node) => [...node.scale]);
    this.morphWeights = nodes.map((node) => [...(node.morphWeights ?? [])]);
    this.jointValues = Float64Array.from(joints, (joint) => joint.rest);
    this.world = nodes.map(newMat4);
    this.nodeJoints = jointsByNode(skeleton);
    this.updateWorld();
  }

  reset(): this {
    const { nodes, joints } = this.skeleton;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      vec3.copy(this.translations[index], node.translation);
      quat.copy(this.rotations[index], node.rotation);
      vec3.copy(this.scales[index], node.scale);
      const weights = this.morphWeights[index];
      for (let morph = 0; morph < weights.length; morph++) weights[morph] = node.morphWeights?.[morph] ?? 0;
    }
    for (let index = 0; index < joints.length; index++) this.jointValues[index] = joints[index].rest;
    return this;
  }

  /** Takes the clip's local values at `phase`, and rest values for whatever it leaves alone. */
  sample(clip: Clip, phase: number): this {
    this.reset();
    const time = phase * clip.duration;
    for (const track of clip.tracks) {
      switch (track.kind) {
        case 'curve':
          this.jointValues[track.target] = sampleCurve(track.keys, time, clip.duration, clip.looping);
          break;
        case 'joint':
          sampleTrack(track, time, scalar);
          this.jointValues[track.target] = scalar[0];
          break;
        case 'translation':
          sampleTrack(track, time, this.translations[track.target]);
          break;
        case 'rotation':
          sampleTrack(track, time, this.rotations[track.target]);
          break;
        case 'scale':
          sampleTrack(track, time, this.scales[track.target]);
          break;
        case 'weights':
          sampleTrack(track, time, this.morphWeights[track.target]);
          break;
      }
    }
    return this;
  }

  /** Moves the local values `share` of the way to those of `other`, a pose of the same rig. */
  blendTowards(other: Pose, share: number): this {
    for (const node of this.skeleton.order) {
      vec3.lerp(this.translations[node], this.translations[node], other.translations[node], share);
      quat.slerp(this.rotations[node], this.rotations[node], other.rotations[node], share);
      vec3.lerp(this.scales[node], this.scales[node], other.scales[node], share);
      const weights = this.morphWeights[node];
      for (let morph = 0; morph < weights.length; morph++) {
        weights[morph] = lerp(weights[morph], other.morphWeights[node][morph], share);
      }
    }
    for (let joint = 0; joint < this.jointValues.length; joint++) {
      this.jointValues[joint] = lerp(this.jointValues[joint], other.jointValues[joint], share);
    }
    return this;
  }

  /** The node's transform in its parent's space, joints included. */
  localMatrix(node: number, out: Mat4): Mat4 {
    mat4.fromRotationTranslationScale(out, this.rotations[node], this.translations[node], this.scales[node]);
    for (const joint of this.nodeJoints[node]) {
      appendJoint(out, this.skeleton.joints[joint], this.jointValues[joint]);
    }
    return out;
  }

  /** Rebuilds `world` for `nodes`, which must list parents first. */
  updateWorld(nodes: readonly number[] = this.skeleton.order): this {
    for (const node of nodes) {
      const parent = this.skeleton.nodes[node].parent;
      if (parent < 0) this.localMatrix(node, this.world[node]);
      else mat4.multiply(this.world[node], this.world[parent], this.localMatrix(node, local));
    }
    return this;
  }
}

const scalar = [0.5];
const local = newMat4();
const shift: Vec3 = [0.5, 0, 0];

/** Multiplies `matrix` on the right by the joint's mount and by its motion at `value`, clamped. */
export function appendJoint(matrix: Mat4, joint: Joint, value: number): void {
  const limited = clamp(value, joint.min, joint.max);
  if (joint.mount) mat4.multiply(matrix, matrix, joint.mount);
  if (joint.kind === 'translation') {
    mat4.translate(matrix, matrix, vec3.scale(shift, joint.axis, limited));
    return;
  }
  mat4.translate(matrix, matrix, joint.pivot);
  mat4.rotate(matrix, matrix, limited, joint.axis);
  mat4.translate(matrix, matrix, vec3.negate(shift, joint.pivot));
}
