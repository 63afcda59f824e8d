import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { copyOf, newQuat, newVec3, type Vec3 } from '../math/core.js';
import { compose, newTransform, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { inverseRotation, relativeRotation } from '../math/rotation.js';
import { between, cross, UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import { angleForDot, angleToPole, twistAbout } from './angles.js';
import { maxStretchOf } from './bend.js';
import { HingeAnkle } from './hinge-ankle.js';
import { HingePlane } from './hinge-plane.js';
import { assignRoles, type HingeRoles } from './hinge-roles.js';
import { JointChain, poseJoints } from './joint-chain.js';
import {
  newLegResult,
  type IkOptions,
  type LegLayout,
  type LegResult,
  type LegSolver,
  type MissCause,
} from './leg-solver.js';
import type { JointAxis, RestPose } from '../rig/rest-pose.js';
import { correctionTo } from './start.js';

/** Joints this near the ankle, as a fraction of the leg's span, rotate the foot instead of placing it. */
const ANKLE_ZONE = 0.1;

/** The leg in a start pose, relative to the node that it hangs from. Joint values count from that pose. */
interface Start {
  chain: JointChain;
  ankle: HingeAnkle;
  plane?: HingePlane;
  hip: Vec3;
  effector: Vec3;
  shin: RigidTransform;
  foot: RigidTransform;
  reach: number;
  /** Which of the steering hinge's two solutions this pose is on. */
  steerBranch: number;
}

/**
 * A leg of limited hinges and slides. The usual chains are solved in closed form; where that leaves a miss
 * and there are joints to spare, damped least squares goes on from it, so no answer depends on an earlier one.
 */
export class HingeLegSolver implements LegSolver {
  readonly parentNode: number;
  readonly footParent = -1;
  readonly canShorten: boolean;
  readonly hasKnee: boolean;
  readonly hip: Vec3;
  readonly effector: Vec3;
  readonly length: number;
  readonly maxReach: number;
  readonly hasAnkle: boolean;
  readonly planeNormal?: Vec3;
  readonly channels: PoseChannel[];
  readonly result: LegResult;
  /** At rest: the joints that place the foot, and those that rotate it. */
  private readonly legJoints: JointAxis[];
  private readonly ankleJoints: JointAxis[];
  private readonly roles: HingeRoles;
  private readonly atRest: Start;
  /** Holds the last answer. */
  private start: Start;

  constructor(
    rest: RestPose,
    private readonly layout: LegLayout,
  ) {
    const [top] = layout.chain;
    const bottom = layout.chain[layout.chain.length - 1];
    const toFoot = rest.path(top, layout.ankle[layout.ankle.length - 1] ?? bottom);
    const joints = (toFoot[0] === top ? toFoot : rest.path(top, bottom)).flatMap((node) =>
      rest.jointAxes(node),
    );
    let split = joints.findIndex(
      ({ joint, slides }) => !slides && layout.ankle.includes(rest.skeleton.joints[joint].node),
    );
    const zone = ANKLE_ZONE * vec3.distance(rest.origin(top), layout.tread);
    const anklePivot = joints[split]?.pivot;
    while (
      split > 0 &&
      !joints[split - 1].slides &&
      vec3.distance(joints[split - 1].pivot, anklePivot) < zone
    )
      split--;
    this.hasAnkle = split >= 0;
    this.ankleJoints = this.hasAnkle ? joints.splice(split) : [];
    this.legJoints = joints;
    this.parentNode = rest.skeleton.nodes[top].parent;
    this.hip = joints.find(({ slides }) => !slides)?.pivot ?? rest.origin(top);
    this.effector = copyOf(this.ankleJoints[0]?.pivot ?? layout.tread);
    this.roles = assignRoles(joints, this.effector);
    this.start = this.atRest = this.startAt();
    const { hinges, lift, isPlanar } = this.roles;
    const { plane, ankle, reach } = this.atRest;
    this.canShorten = this.hasKnee = hinges.length > 1 || lift >= 0 || joints.length > 2;
    if (isPlanar) this.planeNormal = plane?.normal;
    this.length = Math.max(plane?.length ?? 0, vec3.distance(this.hip, this.effector));
    const slide = joints[lift];
    const extension = slide ? Math.max(-slide.min * slide.axis[1], -slide.max * slide.axis[1]) : 0;
    this.maxReach = Math.min(reach, maxStretchOf(layout) * this.length + extension);
    this.channels = [...joints, ...ankle.joints].map(({ joint }) => ({ kind: 'joint', target: joint }));
    this.result = newLegResult('reach', this.hasAnkle);
  }

  solve(parent: RigidTransform, goal: RigidTransform, options?: IkOptions): void {
    const start = (this.start = options ? this.startAt(options.start) : this.atRest);
    const { chain, ankle, plane, hip, effector, reach } = start;
    const { result, roles } = this;
    transformPoint(target, correctionTo(correction, parent, goal, start, options), effector);
    const span = vec3.distance(target, hip);
    vec3.lerp(reachable, hip, target, span > reach ? reach / span : 1);
    const swivel = roles.swivel < 0 ? undefined : chain.joints[roles.swivel].axis;
    this.solveJoints(swivel ? twistAbout(swivel, correction.rotation) : 0);
    if (swivel && ankle.joints.length === 2) {
      // Levelling a foot with two hinges yaws it a little, which only the hip can take back.
      quat.multiply(rotation, chain.end.rotation, ankle.end.rotation);
      quat.multiply(rotation, correction.rotation, quat.conjugate(rotation, rotation));
      this.solveJoints(chain.values[roles.swivel] + twistAbout(swivel, rotation));
    } else if (swivel && plane && options?.pole) {
      const yaw = chain.values[roles.swivel];
      const knee = vec3.transformQuat(
        newVec3(),
        plane.kneeDirection,
        quat.setAxisAngle(rotation, swivel, yaw),
      );
      const pole = vec3.transformQuat(newVec3(), options.pole, inverseRotation(parent.rotation));
      this.solveJoints(yaw + (options.weight ?? 1) * angleToPole(swivel, knee, pole));
    }

    result.miss = vec3.length(vec3.subtract(point, target, transformPoint(point, chain.end, effector)));
    if (roles.isPlanar) result.sideways = Math.abs(vec3.dot(point, normal));
    result.overreach = Math.min(result.miss, (plane?.overreach ?? 0) + Math.max(0, span - reach));
    result.ankleShortfall = ankle.shortfall;
    result.cause = this.causeOfMiss();
    compose(result.shin, parent, chain.end);
    if (this.hasAnkle) compose(result.foot, result.shin, ankle.end);
    if (!options) return;
    compose(result.shin, result.shin, start.shin);
    if (this.hasAnkle) compose(result.foot, result.foot, start.foot);
  }

  write(pose: Pose): void {
    this.start.chain.write(pose);
    this.start.ankle.write(pose);
  }

  /** Reads the leg from a pose, or from the rest pose. */
  private startAt(pose?: Pose): Start {
    const { roles, layout } = this;
    const { joints, end: shin } = poseJoints(this.legJoints, pose, newTransform());
    const { joints: ankleJoints, end: foot } = poseJoints(this.ankleJoints, pose, shin);
    const chain = new JointChain(joints);
    const ankle = new HingeAnkle(
      this.ankleJoints,
      ankleJoints,
      vec3.transformQuat(newVec3(), UP, foot.rotation),
    );
    const hip = joints.find(({ slides }) => !slides)?.pivot ?? this.hip;
    const effector = transformPoint(newVec3(), shin, this.effector);
    const plane =
      roles.hinges.length > 0
        ? new HingePlane(chain, roles, effector, layout, pose && this.atRest.plane)
        : undefined;
    const reach = Math.max(layout.reach ?? Infinity, pose ? vec3.distance(hip, effector) : 0);
    const steer = joints[roles.steer];
    const leverage =
      steer && plane ? vec3.dot(cross(steer.axis, between(steer.pivot, effector)), plane.normal) : 0;
    return { chain, ankle, plane, hip, effector, shin, foot, reach, steerBranch: leverage > 0 ? -1 : 1 };
  }

  /** Puts the end effector on `reachable` and rotates the foot, with the swivel hinge, if there is one, at `yaw`. */
  private solveJoints(yaw: number): void {
    const { roles } = this;
    const { chain, ankle, plane, effector } = this.start;
    chain.reset();
    if (roles.swivel >= 0) chain.set(roles.swivel, yaw);
    if (plane) this.solveClosedForm(plane);
    if (plane && roles.isPlanar) this.projectOntoPlane(plane);
    if (roles.hasSpare) chain.approach(effector, reachable, this.length, roles.swivel);
    else chain.update();
    ankle.solve(relativeRotation(rotation, chain.end.rotation, correction.rotation));
    ankle.update();
  }

  /** Undoes the joints above the hip one by one, which leaves a target in the plane of the leg. */
  private solveClosedForm(plane: HingePlane): void {
    const { roles } = this;
    if (roles.lift >= 0) plane.solveLift(reachable);
    vec3.copy(point, reachable);
    for (let index = 0; index < roles.hinges[0]; index++) {
      if (index === roles.steer) this.steer(plane);
      const joint = this.start.chain.transforms[index];
      vec3.subtract(point, point, joint.translation);
      vec3.transformQuat(point, point, quat.conjugate(rotation, joint.rotation));
    }
    plane.solve(point);
  }

  /** Swings the plane of the leg, by hip yaw or roll, until it holds `point`. */
  private steer(plane: HingePlane): void {
    const { roles } = this;
    const { chain, effector, steerBranch } = this.start;
    const { axis, pivot } = chain.joints[roles.steer];
    vec3.copy(normal, plane.normal);
    vec3.copy(inPlane, effector);
    for (let index = roles.hinges[0] - 1; index > roles.steer; index--) {
      const step = chain.transforms[index];
      transformPoint(inPlane, step, inPlane);
      vec3.transformQuat(normal, normal, step.rotation);
    }
    const offset = vec3.dot(normal, vec3.subtract(inPlane, inPlane, pivot));
    chain.set(
      roles.steer,
      angleForDot(axis, normal, vec3.subtract(inPlane, point, pivot), offset, steerBranch),
    );
  }

  /** Moves `reachable` into the only plane that the leg has, and leaves that plane's normal in `normal`. */
  private projectOntoPlane(plane: HingePlane): void {
    const end = this.start.chain.update();
    vec3.transformQuat(normal, plane.normal, end.rotation);
    vec3.subtract(point, transformPoint(point, end, this.start.effector), reachable);
    vec3.scaleAndAdd(reachable, reachable, normal, vec3.dot(point, normal));
  }

  private causeOfMiss(): MissCause {
    if (this.result.sideways > Math.SQRT1_2 * this.result.miss) return 'no-sideways-joint';
    if (this.roles.hinges.length < 2) return 'no-knee';
    return this.result.overreach > this.result.miss / 2 ? 'reach' : 'joint-limit';
  }
}

const correction = newTransform();
const target = newVec3();
/** The target, brought within the leg's reach and its plane. */
const reachable = newVec3();
const point = newVec3();
const normal = newVec3();
const inPlane = newVec3();
const rotation = newQuat();
