// One two-bone leg, built for each solver that bench/ik.ts compares.
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { BoneIKController } from '@babylonjs/core/Bones/boneIKController.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { mat4, quat, vec3 } from 'gl-matrix';
import { createLegSolver } from '../src/ik/create-solver.js';
import { transformPoint, newTransform, type RigidTransform } from '../src/math/rigid-transform.js';
import { RestPose } from '../src/ik/rest-pose.js';
import { lerp, newQuat, newVec3, toRadians, type Mat4, type Vec3 } from '../src/math/core.js';
import { Pose } from '../src/rig/pose.js';
import type { Joint, RigNode } from '../src/rig/rig.js';

export interface Contender {
  /** Turns the two bones so that the tip is on the point of the world at `at`, and stores their local rotations. */
  solve(targets: Float64Array, at: number): void;
  /** Brings every bone's matrix in the model's space up to date. */
  updateMatrices(): void;
  /** In the world, from the local rotations alone and with none of the solver's code. */
  findTip(): Vec3;
}

const [THIGH, SHIN] = [0.48, 0.52];
export const LEG_LENGTH = THIGH + SHIN;
const HIP = newVec3(0.2, 0.9, 0);
/** Radians about x. Each bone runs along its own y, as Babylon requires: down and forward, then down and back. */
const [HIP_AT_REST, KNEE_AT_REST] = [Math.PI - 0.5, 1];

/** Where each leg's walker stands; and frame by frame, x, y and z of a point in each leg's reach. */
export function randomTrial(
  legs: number,
  frames: number,
): { placements: RigidTransform[]; targets: Float64Array } {
  let seed = 1;
  const within = (low: number, high: number): number =>
    lerp(low, high, (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff);
  const placements = Array.from({ length: legs }, () => {
    const placement = newTransform();
    quat.fromEuler(placement.rotation, within(-10, 10), within(-180, 180), within(-10, 10));
    vec3.set(placement.translation, within(-2, 2), 0, within(-2, 2));
    return placement;
  });
  const targets = Array.from({ length: legs * frames }, (_, index) => {
    const target = newVec3(0, -within(0.5, 0.98) * LEG_LENGTH, 0);
    vec3.rotateX(target, target, [0, 0, 0], toRadians(within(-40, 40)));
    vec3.rotateZ(target, target, [0, 0, 0], toRadians(within(-20, 20)));
    return transformPoint(target, placements[index % legs], vec3.add(target, target, HIP));
  });
  return { placements, targets: Float64Array.from(targets.flat()) };
}

function tipUnder({ rotation, translation: shift }: RigidTransform, locals: ArrayLike<number>[]): Vec3 {
  const tip = newVec3(0, SHIN, 0);
  for (const local of locals.toReversed()) vec3.transformMat4(tip, tip, Array.from(local));
  return vec3.add(tip, vec3.transformQuat(tip, tip, rotation), shift);
}

/** Body, thigh and shin. Babylon walks the whole skeleton at each solve, so the smallest one suits it best. */
const NODES = [
  { name: 'body', translation: newVec3(), pitch: 0 },
  { name: 'thigh', translation: HIP, pitch: HIP_AT_REST },
  { name: 'shin', translation: newVec3(0, THIGH, 0), pitch: KNEE_AT_REST },
].map(({ name, translation, pitch }, index): RigNode => {
  const rotation = newQuat();
  quat.rotateX(rotation, rotation, pitch);
  return { name, parent: index - 1, translation, rotation, scale: newVec3(1, 1, 1) };
});

class OurLeg implements Contender {
  private readonly pose: Pose;
  private readonly solver: ReturnType<typeof createLegSolver>;
  private readonly goal = newTransform();
  private readonly turnedTip = newVec3();

  constructor(
    private readonly placement: RigidTransform,
    joints: Joint[],
  ) {
    const skeleton = { nodes: NODES, order: [0, 1, 2], joints };
    this.pose = new Pose(skeleton);
    const tread = tipUnder(newTransform(), this.locals());
    const layout = { chain: [1, 2], ankle: [], tread, knee: newVec3(0, 0, 1), insists: false };
    this.solver = createLegSolver(new RestPose(skeleton), layout);
    // A goal is how the foot moves from rest. Turned as the body is, it points the knee ahead, as Babylon's pole does.
    quat.copy(this.goal.rotation, placement.rotation);
    transformPoint(this.turnedTip, this.goal, this.solver.tip);
  }

  solve(targets: Float64Array, at: number): void {
    const { solver, goal, turnedTip } = this;
    goal.translation[0] = targets[at] - turnedTip[0];
    goal.translation[1] = targets[at + 1] - turnedTip[1];
    goal.translation[2] = targets[at + 2] - turnedTip[2];
    solver.solve(this.placement, goal);
    solver.write(this.pose);
  }

  updateMatrices(): void {
    this.pose.updateWorld();
  }

  findTip(): Vec3 {
    return tipUnder(this.placement, this.locals());
  }

  private locals(): Mat4[] {
    const { rotations, translations, jointValues, skeleton } = this.pose;
    const locals = NODES.map((_, node) =>
      mat4.fromRotationTranslation([], rotations[node], translations[node]),
    );
    skeleton.joints.forEach(({ node, axis }, joint) =>
      mat4.rotate(locals[node], locals[node], jointValues[joint], axis),
    );
    return locals as Mat4[];
  }
}

export function freeLeg(placement: RigidTransform): Contender {
  return new OurLeg(placement, []);
}

/** Hip roll, hip pitch and knee, each with limits. */
export function hingeLeg(placement: RigidTransform): Contender {
  const hinge = (name: string, node: number, axis: Vec3): Joint => {
    return { name, node, kind: 'rotation', axis, pivot: newVec3(), min: -2, max: 2, rest: 0, drive: 'auto' };
  };
  const ahead = vec3.rotateX(newVec3(), [0, 0, 1], [0, 0, 0], -HIP_AT_REST);
  return new OurLeg(placement, [
    hinge('roll', 1, ahead),
    hinge('pitch', 1, newVec3(1, 0, 0)),
    hinge('knee', 2, newVec3(1, 0, 0)),
  ]);
}

const scene = new Scene(new NullEngine());

class BabylonLeg implements Contender {
  private readonly skeleton = new Skeleton('leg', 'leg', scene);
  private readonly controller: BoneIKController;

  constructor(private readonly placement: RigidTransform) {
    const { skeleton } = this;
    const mesh = new TransformNode('walker', scene);
    mesh.position = Vector3.FromArray(placement.translation);
    mesh.rotationQuaternion = Quaternion.FromArray(placement.rotation);
    mesh.computeWorldMatrix(true);
    const [, thigh, shin] = NODES.map(({ name, parent, rotation, translation }) => {
      const local = Matrix.FromArray(mat4.fromRotationTranslation([], rotation, translation));
      return new Bone(name, skeleton, skeleton.bones[parent], local);
    });
    [thigh.length, shin.length] = [THIGH, SHIN];
    // Plain points for the target and the pole spare it the reading of meshes.
    this.controller = new BoneIKController(mesh, shin);
    this.controller.poleTargetPosition.fromArray(
      transformPoint(newVec3(), placement, newVec3(HIP[0], HIP[1], 5)),
    );
  }

  solve(targets: Float64Array, at: number): void {
    this.controller.targetPosition.fromArray(targets, at);
    this.controller.update();
  }

  updateMatrices(): void {
    this.skeleton.computeAbsoluteMatrices();
  }

  findTip(): Vec3 {
    return tipUnder(
      this.placement,
      this.skeleton.bones.map((bone) => bone.getLocalMatrix().m),
    );
  }
}

export function babylonLeg(placement: RigidTransform): Contender {
  return new BabylonLeg(placement);
}
