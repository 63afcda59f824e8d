import { mat3, mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf } from '../math/affine.js';
import { applyJoint } from '../rig/joint-transform.js';
import { clamp, newMat4, newQuat, newVec3, originOf, type Mat4, type Quat, type Vec3 } from '../math/core.js';
import { Pose, type Skeleton } from '../rig/pose.js';
import { jointsByNode } from '../rig/rig.js';
import { unit } from '../math/vector.js';
import type { RigidTransform } from '../math/rigid-transform.js';

/** A joint as it lies in model space at rest. Its values count from its rest value. */
export interface JointAxis {
  /** An index into `Rig.joints`. */
  joint: number;
  slides: boolean;
  /** Model-space travel per unit of value for a slide; a unit vector for a hinge. */
  axis: Vec3;
  pivot: Vec3;
  rest: number;
  min: number;
  max: number;
}

/** The rest pose, and the translation between `Motion`s and a `Pose`'s local values. */
export class RestPose {
  private readonly world: Mat4[];
  private readonly inverses: Mat4[];
  /** Per node: from model space to its parent's, whether that is mirrored (-1) or not (1), and its own rotation. */
  private readonly toParents: Mat4[];
  private readonly handedness: number[];
  private readonly rotations: Quat[];
  private readonly nodeJoints: number[][];

  constructor(readonly skeleton: Skeleton) {
    ({ world: this.world, rotations: this.rotations } = new Pose(skeleton));
    this.inverses = this.world.map(inverseOf);
    this.toParents = skeleton.nodes.map(({ parent }) => this.inverses[parent] ?? newMat4());
    this.handedness = this.toParents.map((matrix) => Math.sign(mat4.determinant(matrix)));
    this.nodeJoints = jointsByNode(skeleton);
  }

  origin(node: number): Vec3 {
    return originOf(this.world[node]);
  }

  /** The nodes from `top` down to `bottom`, both included; from the root if `top` is not above it. */
  path(top: number, bottom: number): number[] {
    const nodes: number[] = [];
    for (let node = bottom; node >= 0; node = node === top ? -1 : this.skeleton.nodes[node].parent) {
      nodes.push(node);
    }
    return nodes.reverse();
  }

  /** The node's joints that can move, outermost first. */
  screws(node: number): JointAxis[] {
    const { parent, rotation: turn, translation, scale } = this.skeleton.nodes[node];
    const frame = mat4.fromRotationTranslationScale(newMat4(), turn, translation, scale);
    if (parent >= 0) mat4.multiply(frame, this.world[parent], frame);
    return this.nodeJoints[node].flatMap((index) => {
      const joint = this.skeleton.joints[index];
      // A joint's own motion moves neither its axis nor, for a hinge, its pivot.
      applyJoint(frame, joint, joint.rest);
      const slides = joint.kind === 'translation';
      const travel = transformDirection(frame, joint.axis, newVec3());
      const axis = slides ? travel : vec3.scale(travel, unit(travel), Math.sign(mat4.determinant(frame)));
      const pivot = vec3.transformMat4(newVec3(), joint.pivot, frame);
      const rest = clamp(joint.rest, joint.min, joint.max);
      const screw = { joint: index, slides, axis, pivot, rest, min: joint.min - rest, max: joint.max - rest };
      return joint.max > joint.min ? [screw] : [];
    });
  }

  /** How `node` has moved in `pose`, whose `world` must be up to date. -1 is the model itself. */
  motionOf(pose: Pose, node: number, out: RigidTransform): RigidTransform {
    if (node < 0) mat4.identity(moved);
    else mat4.multiply(moved, pose.world[node], this.inverses[node]);
    // `mat4.getRotation` would allocate.
    quat.normalize(out.rotation, quat.fromMat3(out.rotation, mat3.fromMat4(basis, moved)));
    mat4.getTranslation(out.translation, moved);
    return out;
  }

  /** Turns `node` about its origin, from its local rotation `from`, by a turn given in rest model space. */
  turn(pose: Pose, node: number, turn: Quat, from?: Quat): void {
    this.localTurn(node, turn, pose.rotations[node], from);
  }

  /** The local rotation that `turn` would write. */
  localTurn(node: number, turn: Quat, out: Quat, from = this.rotations[node]): Quat {
    const axes = this.toParents[node];
    const x = axes[0] * turn[0] + axes[4] * turn[1] + axes[8] * turn[2];
    const y = axes[1] * turn[0] + axes[5] * turn[1] + axes[9] * turn[2];
    const z = axes[2] * turn[0] + axes[6] * turn[1] + axes[10] * turn[2];
    const sineSquare = turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2];
    // In a mirrored space the same turn goes the other way round its axis.
    const scale = this.handedness[node] * Math.sqrt(sineSquare / (x * x + y * y + z * z || 1));
    local[3] = turn[3];
    local[2] = z * scale;
    local[1] = y * scale;
    local[0] = x * scale;
    return quat.multiply(out, local, from);
  }

  /** Moves `node`, from its local translation `from`, by an offset given in rest model space. */
  shift(pose: Pose, node: number, offset: Vec3, from = this.skeleton.nodes[node].translation): void {
    vec3.add(pose.translations[node], from, transformDirection(this.toParents[node], offset, direction));
  }
}

function transformDirection(matrix: Mat4, from: Vec3, out: Vec3): Vec3 {
  vec3.transformMat4(out, from, matrix);
  return vec3.subtract(out, out, mat4.getTranslation(origin, matrix));
}

const moved = newMat4();
const basis = newMat4().slice(0, 9);
const direction = newVec3();
const origin = newVec3();
const local = newQuat();
