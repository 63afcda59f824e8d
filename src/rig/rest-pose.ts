import { mat3, mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf, transformVector } from '../math/affine.js';
import { applyJoint } from './joint-transform.js';
import { clamp, newMat4, newQuat, newVec3, originOf, type Mat4, type Quat, type Vec3 } from '../math/core.js';
import { Pose, type Skeleton } from './pose.js';
import { jointsByNode, type RigNode } from './rig.js';
import { unit } from '../math/vector.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { productOf } from '../math/rotation.js';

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

export type LocalTransform = Pick<RigNode, 'translation' | 'rotation' | 'scale'>;

/** A skeleton at rest, with conversions between model space and the spaces of its nodes. It never changes. */
export class RestPose {
  /** Per node, from its space to model space. */
  readonly world: readonly Mat4[];
  /** Per node, in its parent's space, joints included. */
  readonly locals: readonly LocalTransform[];
  private readonly worldRotations: Quat[] = [];
  private readonly inverses: Mat4[];
  /** Per node: from model space to its parent's, and whether that is mirrored (-1) or not (1). */
  private readonly toParents: Mat4[];
  private readonly handedness: number[];
  private readonly nodeJoints: number[][];

  constructor(readonly skeleton: Skeleton) {
    const { nodes, order, joints } = skeleton;
    const pose = new Pose(skeleton);
    this.world = pose.world;
    this.locals = nodes.map((node, index) =>
      joints.length > 0 ? { ...node, ...pose.localTransform(index) } : node,
    );
    for (const node of order)
      this.worldRotations[node] = productOf(
        this.worldRotation(this.parent(node)),
        this.locals[node].rotation,
      );
    this.inverses = this.world.map(inverseOf);
    this.toParents = nodes.map(({ parent }) => this.inverses[parent] ?? newMat4());
    this.handedness = this.toParents.map((matrix) => Math.sign(mat4.determinant(matrix)));
    this.nodeJoints = jointsByNode(skeleton);
  }

  origin(node: number): Vec3 {
    return originOf(this.world[node]);
  }

  parent(node: number): number {
    return this.skeleton.nodes[node].parent;
  }

  /** Node -1 is the model itself. */
  worldRotation(node: number): Quat {
    return this.worldRotations[node] ?? newQuat();
  }

  /** A point of model space, in the space of a node. */
  pointIn(node: number, point: Vec3): Vec3 {
    return vec3.transformMat4(newVec3(), point, this.inverses[node]);
  }

  /** A vector of model space, in the space of a node. */
  vectorIn(node: number, vector: Vec3): Vec3 {
    return transformVector(newVec3(), this.inverses[node], vector);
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
  jointAxes(node: number): JointAxis[] {
    const { parent, rotation, translation, scale } = this.skeleton.nodes[node];
    const frame = mat4.fromRotationTranslationScale(newMat4(), rotation, translation, scale);
    if (parent >= 0) mat4.multiply(frame, this.world[parent], frame);
    return this.nodeJoints[node].flatMap((index) => {
      const joint = this.skeleton.joints[index];
      // A joint's own motion moves neither its axis nor, for a hinge, its pivot.
      applyJoint(frame, joint, joint.rest);
      const slides = joint.kind === 'translation';
      const travel = transformVector(newVec3(), frame, joint.axis);
      const axis = slides ? travel : vec3.scale(travel, unit(travel), Math.sign(mat4.determinant(frame)));
      const pivot = vec3.transformMat4(newVec3(), joint.pivot, frame);
      const rest = clamp(joint.rest, joint.min, joint.max);
      const jointAxis = {
        joint: index,
        slides,
        axis,
        pivot,
        rest,
        min: joint.min - rest,
        max: joint.max - rest,
      };
      return joint.max > joint.min ? [jointAxis] : [];
    });
  }

  /** How `node` has moved in `pose`, whose `world` must be up to date. -1 is the model itself. */
  motionOf(pose: Pose, node: number, out: RigidTransform): RigidTransform {
    if (node < 0) mat4.identity(moved);
    else mat4.multiply(moved, pose.world[node], this.inverses[node]);
    quat.normalize(out.rotation, quat.fromMat3(out.rotation, mat3.fromMat4(basis, moved)));
    mat4.getTranslation(out.translation, moved);
    return out;
  }

  /** Rotates `node` about its origin, from its local rotation `from`, by a rotation given in rest model space. */
  rotate(pose: Pose, node: number, rotation: Quat, from = this.skeleton.nodes[node].rotation): void {
    const axes = this.toParents[node];
    const x = axes[0] * rotation[0] + axes[4] * rotation[1] + axes[8] * rotation[2];
    const y = axes[1] * rotation[0] + axes[5] * rotation[1] + axes[9] * rotation[2];
    const z = axes[2] * rotation[0] + axes[6] * rotation[1] + axes[10] * rotation[2];
    const sineSquare = rotation[0] * rotation[0] + rotation[1] * rotation[1] + rotation[2] * rotation[2];
    // In a mirrored space the same rotation goes the other way round its axis.
    const scale = this.handedness[node] * Math.sqrt(sineSquare / (x * x + y * y + z * z || 1));
    quat.multiply(pose.rotations[node], quat.set(local, x * scale, y * scale, z * scale, rotation[3]), from);
  }

  /** Moves `node`, from its local translation `from`, by an offset given in rest model space. */
  translate(pose: Pose, node: number, offset: Vec3, from = this.skeleton.nodes[node].translation): void {
    vec3.add(pose.translations[node], from, transformVector(direction, this.toParents[node], offset));
  }
}

const moved = newMat4();
const basis = newMat4().slice(0, 9);
const direction = newVec3();
const local = newQuat();
