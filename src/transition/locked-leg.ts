// Corrects one leg of a blended pose by IK, so that its sole keeps its height and does not slip.
import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import { twistAbout } from '../ik/angles.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { inverseOf } from '../math/affine.js';
import { lerp, newMat4, newQuat, newVec3, toDegrees, type Quat, type Vec3 } from '../math/core.js';
import { newTransform, pin, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { inverseRotation, productOf } from '../math/rotation.js';
import { lowest } from '../math/series.js';
import { between, UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import type { RestPose } from '../rig/rest-pose.js';
import { isWithin } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import type { Blend } from '../scene/frame.js';
import { FootLock } from './foot-lock.js';

/** Leg lengths: the error at which solving stops, and how far above its lowest point a sole still touches. */
const TOLERANCE = 1e-4;
const TOUCH_DEPTH = 0.004;
const MOST_CORRECTIONS = 4;
/** Seconds by which the body goes down ahead of need, since its spring lags as much. */
const FORESIGHT = 0.12;
/** Leg lengths: a foot this high asks nothing of the body. */
const HIGH = 0.15;

/** Positions are in in-place space, and in rig units. */
export class LockedLeg {
  readonly lock = new FootLock();
  /** As it was last placed. */
  mark: Blend['feet'][number] = { point: newVec3(), yaw: 0, isDown: true };
  private readonly solver: LegSolver;
  /** The node that the solver's goal is for, and whether it hangs from the root instead of the shin. */
  private readonly foot: number;
  private readonly isFootDetached: boolean;
  /** The foot in the blended pose, the height of its sole there, and the height that the gait gives it. */
  private readonly blended = newTransform();
  private blendedHeight = 0;
  private gaitHeight = 0;
  /** As last drawn, and carried on by the belt since: the sole's vertices, and the rotation asked of the foot. */
  private planted: { sole: Vec3[]; rotation: Quat } | undefined;

  /** `pose` is the blended one. `nodes` are all of the leg's, parents first. */
  constructor(
    private readonly rest: RestPose,
    private readonly pose: Pose,
    readonly leg: Leg,
    private readonly nodes: readonly number[],
    private readonly legLength: number,
  ) {
    const { bones, ankleNodes, tread, poleVector, isAllFoot } = leg;
    this.solver = createLegSolver(rest, {
      chain: bones,
      ankle: ankleNodes,
      tread,
      poleVector,
      forcePole: false,
      isFloating: isAllFoot,
    });
    const shin = bones[bones.length - 1];
    this.foot = ankleNodes.at(rest.skeleton.joints.length > 0 ? -1 : 0) ?? shin;
    this.isFootDetached = !isWithin(rest.skeleton.nodes, this.foot, shin);
  }

  /** Leg lengths by which the foot last fell short. */
  get overreach(): number {
    return this.solver.result.overreach / this.legLength;
  }

  private get height(): number {
    return this.gaitHeight + this.lock.lift * this.legLength;
  }

  /** Moves the foot's place on the belt. */
  carry(belt: RigidTransform): void {
    if (!this.planted) return;
    for (const point of this.planted.sole) transformPoint(point, belt, point);
    this.planted.rotation = productOf(belt.rotation, this.planted.rotation);
  }

  /** Takes the foot from the blended pose. Its sole is to be at `height`, unless the pose is hardly a `mixture`. */
  read(height: number, mixture: number): void {
    this.rest.motionOf(this.pose, this.foot, this.blended);
    this.blendedHeight = bottomOf(this.soleIn(this.pose));
    if (this.isFootDetached) this.joinToShin(mixture);
    this.gaitHeight = lerp(this.blendedHeight, height, Math.min(1, 10 * mixture));
  }

  /** Leg lengths that the body should go down, so that the knee will not snap straight. `ground` is the belt's height. */
  dropNeeded(ground: number): number {
    const { lock, legLength, height } = this;
    const soon = vec3.scaleAndAdd(newVec3(), lock.offset, lock.velocity, FORESIGHT * lock.grip);
    const { wanted, easy } = this.reachFor(this.targetAt(soon, height - this.blendedHeight));
    const drop = -wanted[1] - Math.sqrt(Math.max(0, easy ** 2 - wanted[0] ** 2 - wanted[2] ** 2));
    return (Math.max(0, 1 - (height - ground) / (HIGH * legLength)) * drop) / legLength;
  }

  /** Poses the leg in `out`, a copy of the blended pose, and takes the gripped part of its slip out of the lock's offset. */
  place(out: Pose): void {
    const { solver, pose, planted, legLength } = this;
    const { offset, grip, nearness } = this.lock;
    const rotationOf = (): Quat =>
      productOf(quat.setAxisAngle(newQuat(), UP, offset[1]), this.blended.rotation);
    if (planted && solver.hasAnkle && !this.leg.isSprawled)
      offset[1] -= grip * twistAbout(UP, productOf(rotationOf(), inverseRotation(planted.rotation)));
    const goal = { rotation: rotationOf(), translation: newVec3() };
    const parent = this.rest.motionOf(pose, solver.parentNode, newTransform());

    // A foot in the air gives way before its leg is straight.
    let rise = this.height - this.blendedHeight;
    const { wanted, easy } = this.reachFor(this.targetAt(offset, rise));
    const relief = vec3.scale(wanted, wanted, (1 - nearness) * (easy / (vec3.length(wanted) || 1) - 1));
    const solve = (): Vec3[] => {
      const target = this.targetAt(offset, rise);
      solver.solve(parent, pin(goal, solver.effector, vec3.add(target, target, relief)), { start: pose });
      solver.write(out);
      return this.soleIn(out.updateWorld(this.nodes));
    };
    const slipOf = (sole: Vec3[]): Vec3 =>
      planted && grip > 0 ? slipBetween(planted.sole, sole, TOUCH_DEPTH * legLength) : newVec3();
    const excessOf = (sole: Vec3[]): number => bottomOf(sole) - this.height - relief[1];

    // IK places only the ankle, so it is moved until the sole is right, for as long as that helps.
    let sole = solve();
    const allowed = vec3.scale(newVec3(), slipOf(sole), 1 - grip);
    const errorOf = (tried: Vec3[]): Vec3 => {
      const [x, , z] = between(allowed, slipOf(tried));
      return [x, excessOf(tried), z];
    };
    const correct = ([x, y, z]: Vec3, fraction: number): void => {
      vec3.scaleAndAdd(offset, offset, [x, 0, z], -fraction / legLength);
      rise -= fraction * y;
      sole = solve();
    };
    for (let count = 0, error = errorOf(sole); count < MOST_CORRECTIONS; count++) {
      if (vec3.length(error) < TOLERANCE * legLength) break;
      correct(error, 1);
      const left = errorOf(sole);
      if (vec3.length(left) > 0.9 * vec3.length(error)) {
        // The first is kept in the offset, so that a leg that cannot follow still comes to step.
        if (count > 0) correct(error, -1);
        break;
      }
      error = left;
    }
    if (excessOf(sole) < -TOLERANCE * legLength) correct([0, excessOf(sole), 0], 1);
    this.planted = { sole, rotation: goal.rotation };
    const [x, , z] = this.pointOn(this.foot, this.leg.tread, out);
    this.mark = { point: [x, bottomOf(sole), z], yaw: toDegrees(offset[1]), isDown: this.lock.isDown };
  }

  /** Where the end effector should be, with a lock's `offset`. */
  private targetAt([x, , z]: Vec3, rise: number): Vec3 {
    const target = transformPoint(newVec3(), this.blended, this.solver.effector);
    return vec3.add(target, target, [x * this.legLength, rise, z * this.legLength]);
  }

  /** From the hip to `target`, and that span as it eases off towards the leg's full reach. */
  private reachFor(target: Vec3): { wanted: Vec3; easy: number } {
    const { solver } = this;
    const hip = this.pointOn(solver.parentNode, solver.hip);
    const wanted = between(hip, target);
    const span = vec3.distance(hip, this.pointOn(this.foot, solver.effector));
    const slack = Math.max(1e-9, solver.maxReach - span);
    const excess = vec3.length(wanted) - span;
    return { wanted, easy: span + Math.min(excess, slack * Math.tanh(excess / slack)) };
  }

  /** Where a point of the standing pose is now, if it moves with `node`. */
  private pointOn(node: number, point: Vec3, pose = this.pose): Vec3 {
    return transformPoint(newVec3(), this.rest.motionOf(pose, node, newTransform()), point);
  }

  private soleIn(pose: Pose): Vec3[] {
    const { sole } = this.leg;
    return placeVertices(sole, bindingMatrices(sole.bindings, pose));
  }

  /** In a blend, a foot that hangs from the root drifts from the end of its leg, and the solver would keep the gap. */
  private joinToShin(fraction: number): void {
    const { pose, foot } = this;
    const end = this.pointOn(this.leg.bones.at(-1)!, this.solver.effector);
    vec3.transformMat4(end, end, inverseOf(pose.world[this.rest.parent(foot)] ?? newMat4()));
    vec3.lerp(pose.translations[foot], pose.translations[foot], end, fraction);
    pose.updateWorld(this.nodes);
  }
}

function bottomOf(sole: readonly Vec3[]): number {
  return lowest(sole, (point) => point[1]);
}

/** How far the touching part of a sole has moved, on the level. */
function slipBetween(from: readonly Vec3[], to: readonly Vec3[], touchDepth: number): Vec3 {
  const heights = from.map((point, vertex) => (point[1] + to[vertex][1]) / 2);
  const ceiling = lowest(heights) + touchDepth;
  const slip = newVec3();
  let total = 0;
  heights.forEach((height, vertex) => {
    const weight = Math.max(0, ceiling - height) ** 2;
    slip[0] += weight * (to[vertex][0] - from[vertex][0]);
    slip[2] += weight * (to[vertex][2] - from[vertex][2]);
    total += weight;
  });
  return vec3.scale(slip, slip, 1 / total);
}
