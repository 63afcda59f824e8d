import { quat, vec3 } from 'gl-matrix';
import type { LegResult } from '../ik/leg-solver.js';
import { transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { clamp, fract, newQuat, newVec3, toRadians, type Vec3 } from '../math/core.js';
import { ORIGIN, UP } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import { beltTravel, footLift, heelRise, heelStrike, kick, toeCurl } from './foot-path.js';
import type { Footprint } from './footprint.js';
import type { LegRig } from './limbs.js';
import type { GaitPlan } from './gait-plan.js';
import { velocityAt } from './plan.js';
import { KEYS } from './rhythm.js';
import type { Spacing } from './spacing.js';
import { centringFor } from './stance.js';
import type { BodyOffset } from './trunk.js';

/** Shares of the toe roll: the toe-up of a walking biped's landing, and the further trail of a foot in swing. */
const HEEL_STRIKE = 0.55;
const TOE_CURL = { walking: 0.15, running: 1 };
/** Radians: however long the toe roll, a trailing foot goes no further than this. */
const MOST_TRAIL = 1.5;
/** Sideways sway as a share of the bob, and the arch of a galloping back as a share of the pitch. */
const SWAY = { walking: 0.9, running: 0.25 };
const ARCH = 2;
/** Radians that a biped's hips swing with each step. */
const HIP_SWING = 0.09;
/** A foot that cannot be turned as wanted is put down again until it is this near, in leg lengths. */
const SETTLED = 2e-4;
const MOST_SETTLINGS = 10;

/** What fitting may change. Shares run from 0 to 1. */
export interface GaitFit {
  /** Rig units. */
  lowering: number;
  /** The share of the stride that is kept. */
  stride: number;
  /** The share of bob and pitch that is kept. */
  liveliness: number;
  /** The share of the clearance that is kept. */
  clearance: number;
}

/** Poses the trunk and any one leg at any key of a fitted stride. */
export class Stride {
  readonly carriage: BodyOffset = { rise: 0, sway: 0, pitch: 0, yaw: 0, arch: 0 };
  fit!: GaitFit;
  /** Seconds of travel at the planned speed and turn that one stride covers. */
  private period = 0;
  /** Per leg, how far its stance was moved towards the hip. */
  readonly centrings: Vec3[];
  private readonly homes: Vec3[];
  private carriedKey = -1;
  /** The node whose motion `carrier` holds. */
  private carrierNode = NaN;
  private readonly carrier = newTransform();

  constructor(
    readonly figure: ControlRig,
    readonly plan: GaitPlan,
    private readonly spacing: Spacing,
    private readonly frequency: number,
  ) {
    this.homes = plan.homes.map(() => newVec3());
    this.centrings = figure.stances.map((stance, leg) => {
      const travel = vec3.length(velocityAt(plan, figure.centre, plan.homes[leg])) / frequency;
      const centring = centringFor(stance, travel * plan.duty);
      return vec3.rotateY(centring, centring, ORIGIN, plan.pelvisTurn);
    });
  }

  progress(leg: number, key: number): number {
    return fract(key / KEYS - this.plan.touchDowns[leg] + 1e-12);
  }

  /** Solves one leg, posing the trunk first if need be. The solver holds the answer. */
  solve(fit: GaitFit, leg: number, key: number): LegResult {
    if (fit !== this.fit) this.adopt(fit);
    const { figure, plan, carrier } = this;
    const limb = figure.limbs[leg];
    if (key !== this.carriedKey) this.carry(key);
    if (limb.solver.carrier !== this.carrierNode) {
      figure.rest.motionOf(figure.pose, (this.carrierNode = limb.solver.carrier), carrier);
    }
    const progress = this.progress(leg, key);
    const roll = this.rollAt(leg, progress);
    const rocker = limb.footprint.rockerAt(roll);
    const travel =
      beltTravel(progress, plan.duty) + plan.kickAmount * this.fit.clearance * kick(progress, plan.duty);
    const yaw = this.followBelt(this.homes[leg], travel * this.period) + plan.pelvisTurn;
    quat.setAxisAngle(turn, UP, yaw);
    quat.multiply(goal.rotation, turn, quat.setAxisAngle(goal.rotation, figure.left, roll));
    quat.multiply(goal.rotation, goal.rotation, limb.squaring);
    vec3.scaleAndAdd(contact, contact, vec3.transformQuat(offset, figure.forward, turn), rocker.lead);
    contact[1] =
      figure.character.ground +
      plan.clearance * this.fit.clearance * footLift(progress, plan.duty, plan.weight);
    pin(goal, rocker.point, contact);
    this.settle(limb);
    return limb.solver.result;
  }

  private adopt(fit: GaitFit): void {
    const period = fit.stride / this.frequency;
    this.fit = fit;
    this.carriedKey = -1;
    if (period === this.period) return;
    this.period = period;
    this.homes.forEach((home, leg) => vec3.add(home, this.plan.homes[leg], this.centrings[leg]));
    this.spacing.widen(this.homes, period);
  }

  private carry(key: number): void {
    const { carriage, figure, fit } = this;
    const { gait, rhythm, bob, pitch, swingScale, advance, pelvisTurn } = this.plan;
    // A runner sinks on the legs that bear it; a walker vaults over them.
    const sink = gait.flies ? 1 : -1;
    const swings = figure.limbs.length === 2 && figure.upperBody.canTwist && this.plan.isCreature;
    carriage.rise = -fit.lowering - fit.liveliness * bob * (1 + sink * rhythm.load[key]);
    carriage.sway = fit.liveliness * bob * SWAY[gait.flies ? 'running' : 'walking'] * rhythm.lean[key];
    carriage.pitch = fit.liveliness * pitch * sink * rhythm.rock[key];
    // A back humps further than it hollows.
    carriage.arch = fit.liveliness * pitch * ARCH * rhythm.gather[key] * (0.7 + 0.3 * rhythm.gather[key]);
    carriage.yaw = pelvisTurn - figure.trunk.skew;
    if (swings) carriage.yaw -= fit.stride * HIP_SWING * swingScale * advance * rhythm.stride[key];
    figure.trunk.carry(figure.pose, carriage);
    this.carriedKey = key;
    this.carrierNode = NaN;
  }

  /** Radians, toes down. */
  private rollAt(leg: number, progress: number): number {
    const { rolls, duty, gait, isCreature } = this.plan;
    const roll = rolls[leg];
    if (roll === 0) return 0;
    if (!isCreature) return roll * heelRise(progress, duty);
    const curl = Math.min(
      roll * TOE_CURL[gait.flies ? 'running' : 'walking'],
      Math.max(0, MOST_TRAIL - roll),
    );
    const strike = rolls.length === 2 && !gait.flies ? HEEL_STRIKE * heelStrike(progress, duty) : 0;
    return roll * (heelRise(progress, duty) - strike) + curl * toeCurl(progress, duty);
  }

  /** Leaves in `contact` where the ground takes `home` in `seconds`, and returns the radians it turns. */
  private followBelt(home: Vec3, seconds: number): number {
    const { plan, figure } = this;
    const angle = toRadians(plan.turn) * seconds;
    if (angle === 0) {
      vec3.scaleAndAdd(contact, home, plan.direction, -plan.speed * seconds);
      return 0;
    }
    // The chord of the arc that the walker's centre follows.
    const chord = (plan.speed * seconds * Math.sin(angle / 2)) / (angle / 2);
    vec3.rotateY(contact, home, figure.centre, angle);
    vec3.scaleAndAdd(contact, contact, vec3.rotateY(offset, plan.direction, ORIGIN, angle / 2), -chord);
    return angle;
  }

  /** Solves for `goal`. If the foot ends up otherwise, aims again so that its middle and its height hold. */
  private settle({ solver, footprint, leg, sprawled }: LegRig): void {
    const { foot, shin } = solver.result;
    const height = contact[1];
    solver.solve(this.carrier, goal);
    const isTurned = Math.abs(quat.dot(foot.rotation, goal.rotation)) > 1 - 1e-9;
    const isPlaced =
      vec3.distance(foot.translation, goal.translation) < solver.result.miss + SETTLED * solver.length;
    if (isTurned && isPlaced && !footprint.isSoft) return;
    transformPoint(contact, goal, leg.tread);
    for (let count = 0, gain = 1, last = Infinity; count < MOST_SETTLINGS; count++) {
      vec3.subtract(offset, contact, transformPoint(offset, foot, leg.tread));
      if (!solver.hasAnkle && !sprawled) this.rollOver(footprint, leg.tread, foot);
      offset[1] = height - footprint.lowest(solver.result);
      vec3.add(aim, transformPoint(aim, shin, solver.tip), offset);
      const error = vec3.distance(aim, transformPoint(offset, goal, solver.tip));
      if (error < SETTLED * solver.length) return;
      // A wide foot on a short leg tips so much with each correction that full ones overshoot.
      if (error > 0.7 * last) gain *= 0.6;
      last = error;
      pin(goal, solver.tip, vec3.lerp(aim, offset, aim, gain));
      solver.solve(this.carrier, goal);
    }
  }

  /** A foot with no ankle tips with its leg. Adds to `offset` what keeps the edge that it tips on from slipping. */
  private rollOver(footprint: Footprint, tread: Vec3, foot: RigidTransform): void {
    const { forward } = this.figure;
    const roll = Math.asin(clamp(-vec3.transformQuat(aim, forward, foot.rotation)[1], -1, 1));
    const { point, lead } = footprint.rockerAt(roll);
    const reach = vec3.transformQuat(aim, vec3.subtract(aim, point, tread), foot.rotation);
    vec3.transformQuat(ahead, forward, goal.rotation);
    vec3.scaleAndAdd(offset, offset, ahead, lead - vec3.dot(reach, ahead));
  }
}

const goal = newTransform();
const turn = newQuat();
const contact = newVec3();
const offset = newVec3();
const aim = newVec3();
const ahead = newVec3();
