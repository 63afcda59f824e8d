import { mat4, quat, vec3 } from 'gl-matrix';
import type { Clip, Playhead } from './clip.js';
import { readCurve } from './curve.js';
import { copyOf, lerp, newMat4, newQuat, originOf, type Mat4, type Quat, type Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { applyJoint } from './joint-transform.js';
import { jointsByNode, type Rig } from './rig.js';
import { readTrack } from './track.js';

export type Skeleton = Pick<Rig, 'nodes' | 'order' | 'joints'>;

/**
 * A reusable buffer that holds one pose of one rig. Write the local values (or call `reset` or
 * `sample`), call `updateWorld`, then read `world`. A new one holds the rest pose, world included.
 * `sample` and `updateWorld` allocate nothing.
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
      for (let axis = 0; axis < 3; axis++) {
        this.translations[index][axis] = translation[axis];
        this.scales[index][axis] = scale[axis];
      }
      for (let lane = 0; lane < 4; lane++) this.rotations[index][lane] = rotation[lane];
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
    playhead.time = phase * duration;
    playhead.period = duration;
    playhead.looping = looping;
    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      switch (track.kind) {
        case 'curve':
          this.jointValues[track.target] = readCurve(track.keys, playhead, scalar)[0];
          break;
        case 'joint':
          this.jointValues[track.target] = readTrack(track, playhead, scalar)[0];
          break;
        case 'translation':
          readTrack(track, playhead, this.translations[track.target]);
          break;
        case 'rotation':
          readTrack(track, playhead, this.rotations[track.target]);
          break;
        case 'scale':
          readTrack(track, playhead, this.scales[track.target]);
          break;
        case 'weights':
          readTrack(track, playhead, this.morphWeights[track.target]);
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

const playhead: Playhead = { time: 0.5, period: 0.5, looping: true };
const scalar = [0.5];
const local = newMat4();
