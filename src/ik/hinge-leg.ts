import { quat, vec3 } from 'gl-matrix';
import { copyOf, newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { MAX_STRETCH } from './bend.js';
import { HingeAnkle } from './hinge-ankle.js';
import { HingePlane } from './hinge-plane.js';
import { assignRoles, type HingeRoles } from './hinge-roles.js';
import {
  newLegResult,
  type Channel,
  type LegLayout,
  type LegResult,
  type LegSolver,
  type MissCause,
  type ShortCut,
} from './leg-solver.js';
import { Angle } from './angle.js';
import {
  compose,
  transformPoint,
  newTransform,
  relativeTo,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { PlainLeg } from './plain-leg.js';
import type { RestPose } from '../rig/rest-pose.js';
import { JointChain } from './joint-chain.js';

/** Joints this near the ankle, as a share of the leg's span, turn the foot instead of placing it. */
const ANKLE_ZONE = 0.1;

/**
 * A leg of limited hinges and slides. The usual chains are solved in closed form; where that leaves a miss
 * and there are joints to spare, damped least squares goes on from it, so no answer depends on an earlier one.
 */
export class HingeLegSolver implements LegSolver {
  readonly carrier: number;
  readonly footHolder = -1;
  readonly canShorten: boolean;
  readonly hasKnee: boolean;
  readonly hip: Vec3;
  readonly tip: Vec3;
  readonly length: number;
  readonly longest: number;
  readonly hasAnkle: boolean;
  readonly planeNormal?: Vec3;
  readonly channels: Channel[];
  readonly result: LegResult;
  readonly shortCut?: ShortCut;
  private readonly chain: JointChain;
  private readonly ankle: HingeAnkle;
  private readonly roles: HingeRoles;
  private readonly plane?: HingePlane;
  private readonly reach: number;
  private readonly plain?: PlainLeg;
  /** Whether `plain` holds the last answer. */
  private wasPlain = false;

  constructor(rest: RestPose, layout: LegLayout) {
    const [top] = layout.chain;
    const bottom = layout.chain[layout.chain.length - 1];
    const toFoot = rest.path(top, layout.ankle[layout.ankle.length - 1] ?? bottom);
    const screws = (toFoot[0] === top ? toFoot : rest.path(top, bottom)).flatMap((node) =>
      rest.jointAxes(node),
    );
    const isOnFoot = screws.map(({ joint }) => layout.ankle.includes(rest.skeleton.joints[joint].node));
    let split = screws.findIndex((screw, index) => isOnFoot[index] && !screw.slides);
    const zone = ANKLE_ZONE * vec3.distance(rest.origin(top), layout.tread);
    const anklePivot = screws[split]?.pivot;
    while (
      split > 0 &&
      !screws[split - 1].slides &&
      vec3.distance(screws[split - 1].pivot, anklePivot) < zone
    )
      split--;
    this.hasAnkle = split >= 0;
    this.chain = new JointChain(this.hasAnkle ? screws.slice(0, split) : screws);
    this.ankle = new HingeAnkle(this.hasAnkle ? screws.slice(split) : []);
    this.carrier = rest.skeleton.nodes[top].parent;
    this.tip = copyOf(screws[split]?.pivot ?? layout.tread);
    this.roles = assignRoles(this.chain.screws, this.tip);
    const { hinges, lift, isPlanar } = this.roles;
    if (hinges.length > 0) this.plane = new HingePlane(this.chain, hinges, lift, this.tip, layout);
    this.canShorten = this.hasKnee = hinges.length > 1 || lift >= 0 || this.chain.screws.length > 2;
    if (isPlanar) this.planeNormal = this.plane?.normal;
    this.hip = this.chain.screws.find((screw) => !screw.slides)?.pivot ?? rest.origin(top);
    this.length = Math.max(this.plane?.length ?? 0, vec3.distance(this.hip, this.tip));
    this.reach = layout.reach ?? Infinity;
    const slide = this.chain.screws[lift];
    const extension = slide ? Math.max(-slide.min * slide.axis[1], -slide.max * slide.axis[1]) : 0;
    this.longest = Math.min(this.reach, MAX_STRETCH * this.length + extension);
    this.channels = [...this.chain.screws, ...this.ankle.screws].map(({ joint }) => ({
      kind: 'joint',
      target: joint,
    }));
    this.result = newLegResult('reach', this.hasAnkle);
    if (layout.reach === undefined)
      this.plain = PlainLeg.of(this.chain.screws, this.ankle.screws, this.roles, this.tip);
    if (this.plain?.ankle) this.shortCut = this.plain;
  }

  solve(carrier: RigidTransform, goal: RigidTransform): void {
    const { result } = this;
    this.wasPlain = this.plain?.solve(carrier, goal, result) ?? false;
    if (this.wasPlain) result.miss = result.overreach = result.ankleShortfall = 0;
    else this.solveWithinLimits(carrier, goal);
  }

  private solveWithinLimits(carrier: RigidTransform, goal: RigidTransform): void {
    const { chain, result, tip, planeNormal } = this;
    relativeTo(local, carrier, goal);
    transformPoint(target, local, tip);
    vec3.subtract(point, target, this.hip);
    const span = Math.sqrt(point[0] ** 2 + point[1] ** 2 + point[2] ** 2);
    const share = span > this.reach ? this.reach / span : 1;
    for (let axis = 0; axis < 3; axis++) allowed[axis] = this.hip[axis] + point[axis] * share;
    const swivel = this.roles.swivel < 0 ? undefined : chain.screws[this.roles.swivel];
    if (swivel) yaw.twist(local.rotation, swivel.axis);
    this.setJoints();
    if (swivel && this.ankle.screws.length === 2) {
      // Levelling a foot with two hinges turns it a little, which only the hip can take back.
      quat.multiply(wanted, chain.end.rotation, this.ankle.end.rotation);
      quat.multiply(wanted, local.rotation, quat.conjugate(wanted, wanted));
      yaw.twist(wanted, swivel.axis).radians += chain.values[this.roles.swivel];
      this.setJoints();
    }

    vec3.subtract(point, target, transformPoint(point, chain.end, tip));
    result.miss = Math.sqrt(point[0] ** 2 + point[1] ** 2 + point[2] ** 2);
    if (planeNormal) result.sideways = Math.abs(vec3.dot(point, normal));
    result.overreach = Math.min(
      result.miss,
      (this.plane ? this.plane.overreach : 0) + Math.max(0, span - this.reach),
    );
    result.cause = this.causeOfMiss();
    compose(result.foot, compose(result.shin, carrier, chain.end), this.ankle.end);
  }

  write(pose: Pose): void {
    if (this.wasPlain) return this.plain?.write(pose);
    this.chain.write(pose);
    this.ankle.write(pose);
  }

  /** Puts the tip on `allowed` and turns the foot, with the hip's yaw hinge, if it has one to spare, at `yaw`. */
  private setJoints(): void {
    const { chain, roles, ankle } = this;
    chain.values.fill(0);
    if (roles.swivel >= 0) {
      chain.values[roles.swivel] = yaw.radians;
      chain.limit(roles.swivel);
    }
    if (this.plane) this.solveClosedForm(this.plane);
    if (this.planeNormal) this.dropSideways(this.planeNormal);
    if (roles.hasSpare) chain.approach(this.tip, allowed, this.length, roles.swivel);
    else chain.place();
    quat.multiply(wanted, quat.conjugate(wanted, chain.end.rotation), local.rotation);
    ankle.turn(wanted);
    this.result.ankleShortfall = ankle.shortfall;
    ankle.place();
  }

  /** Undoes the joints above the hip one by one, which leaves a target in the plane of the leg. */
  private solveClosedForm(plane: HingePlane): void {
    const { chain, roles } = this;
    if (roles.lift >= 0) plane.setLift(allowed);
    vec3.copy(point, allowed);
    for (let index = 0; index < roles.hinges[0]; index++) {
      if (index === roles.steer) this.steer(plane);
      transformPoint(point, chain.motionOf(index, -1), point);
    }
    plane.solve(point);
  }

  /** Swings the plane of the leg, by hip yaw or roll, until it holds `point`. */
  private steer(plane: HingePlane): void {
    const { chain, roles } = this;
    const { axis, pivot } = chain.screws[roles.steer];
    vec3.copy(normal, plane.normal);
    vec3.copy(inPlane, this.tip);
    for (let index = roles.hinges[0] - 1; index > roles.steer; index--) {
      const step = chain.motionOf(index, 1);
      transformPoint(inPlane, step, inPlane);
      vec3.transformQuat(normal, normal, step.rotation);
    }
    vec3.subtract(inPlane, inPlane, pivot);
    swing.meet(axis, normal, vec3.subtract(lever, point, pivot), normal, inPlane, roles.steerBranch);
    chain.values[roles.steer] = swing.radians;
    chain.limit(roles.steer);
  }

  /** Moves `allowed` into the only plane that the leg has, and leaves that plane's normal in `normal`. */
  private dropSideways(planeNormal: Vec3): void {
    const end = this.chain.place();
    vec3.transformQuat(normal, planeNormal, end.rotation);
    vec3.subtract(point, transformPoint(point, end, this.tip), allowed);
    vec3.scaleAndAdd(allowed, allowed, normal, vec3.dot(point, normal));
  }

  private causeOfMiss(): MissCause {
    if (this.result.sideways > Math.SQRT1_2 * this.result.miss) return 'no-sideways-joint';
    if (this.roles.hinges.length < 2) return 'no-knee';
    return this.result.overreach > this.result.miss / 2 ? 'reach' : 'joint-limit';
  }
}

const local = newTransform();
const yaw = new Angle();
const swing = new Angle();
const lever = newVec3();
const target = newVec3();
const allowed = newVec3();
const point = newVec3();
const normal = newVec3();
const inPlane = newVec3();
const wanted = newQuat();
