import { quat, vec3 } from 'gl-matrix';
import type { LegResult } from '../ik/leg-solver.js';
import { FootPlacer } from '../ik/place-foot.js';
import { carryOnBelt, velocityOverBelt } from '../math/belt.js';
import { newTransform, pin } from '../math/rigid-transform.js';
import { fract, newQuat, newVec3, toRadians, type Vec3 } from '../math/core.js';
import { ORIGIN, UP } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import { beltTravel, footLift, heelRise, heelStrike, kick, toeCurl } from './foot-path.js';
import type { GaitPlan } from './gait-plan.js';
import { KEYS } from './rhythm.js';
import type { Spacing } from './spacing.js';
import { centringFor } from './stance.js';
import type { BodyOffset } from './trunk.js';

/** Fractions of the toe roll: the toe-up of a walking biped's landing, and the further trail of a foot in swing. */
const HEEL_STRIKE = 0.55;
const TOE_CURL = { walking: 0.15, running: 1 };
/** Radians: however long the toe roll, a trailing foot goes no further than this. */
const MOST_TRAIL = 1.5;
/** Sideways sway as a fraction of the bob, and the arch of a galloping back as a fraction of the pitch. */
const SWAY = { walking: 0.9, running: 0.25 };
const ARCH = 2;
/** Radians that a biped's hips swing with each step. */
const HIP_SWING = 0.09;
const PRECISION = { tolerance: 2e-4, maxSolves: 11 };

/** What fitting may change. Fractions run from 0 to 1. */
export interface GaitFit {
  /** Rig units. */
  lowering: number;
  /** The fraction of the stride that is kept. */
  stride: number;
  /** The fraction of bob and pitch that is kept. */
  bobScale: number;
  /** The fraction of the clearance that is kept. */
  clearance: number;
}

/** Poses the trunk and any one leg at any key of a fitted stride. */
export class Stride {
  readonly bodyOffset: BodyOffset = { rise: 0, sway: 0, pitch: 0, yaw: 0, arch: 0 };
  fit!: GaitFit;
  /** Seconds of travel at the planned speed and turn that one stride covers. */
  private period = 0;
  /** Per leg, how far its stance was moved towards the hip. */
  readonly centrings: Vec3[];
  private readonly homes: Vec3[];
  private readonly placers: FootPlacer[];
  /** The key for which the trunk is posed, and the node whose transform `parent` holds. */
  private trunkKey = -1;
  private parentNode = NaN;
  private readonly parent = newTransform();

  constructor(
    readonly controlRig: ControlRig,
    readonly plan: GaitPlan,
    private readonly spacing: Spacing,
    private readonly frequency: number,
  ) {
    this.homes = plan.homes.map(() => newVec3());
    this.placers = controlRig.limbs.map(({ solver, footprint, leg }) => {
      const rollDirection = solver.hasAnkle || leg.isSprawled ? undefined : controlRig.forward;
      return new FootPlacer(solver, footprint, { precision: PRECISION, anchor: leg.tread, rollDirection });
    });
    this.centrings = controlRig.stances.map((stance, leg) => {
      const [x, , z] = plan.homes[leg];
      const travel = vec3.length(velocityOverBelt(plan, x, z)) / frequency;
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
    const { controlRig, plan, parent } = this;
    const limb = controlRig.limbs[leg];
    if (key !== this.trunkKey) this.poseTrunk(key);
    if (limb.solver.parentNode !== this.parentNode) {
      controlRig.rest.motionOf(controlRig.pose, (this.parentNode = limb.solver.parentNode), parent);
    }
    const progress = this.progress(leg, key);
    const roll = this.rollAt(leg, progress);
    const rocker = limb.footprint.rockerAt(roll);
    const travel =
      beltTravel(progress, plan.duty) + plan.kickAmount * this.fit.clearance * kick(progress, plan.duty);
    const seconds = travel * this.period;
    carryOnBelt(contact, plan, this.homes[leg], seconds);
    const yaw = toRadians(plan.turn) * seconds + plan.pelvisTurn;
    quat.setAxisAngle(heading, UP, yaw);
    quat.multiply(goal.rotation, heading, quat.setAxisAngle(goal.rotation, controlRig.left, roll));
    quat.multiply(goal.rotation, goal.rotation, limb.squaring);
    vec3.scaleAndAdd(contact, contact, vec3.transformQuat(offset, controlRig.forward, heading), rocker.lead);
    contact[1] =
      controlRig.character.ground +
      plan.clearance * this.fit.clearance * footLift(progress, plan.duty, plan.weight);
    pin(goal, rocker.point, contact);
    // A key must not depend on those solved before it.
    vec3.zero(this.placers[leg].ankleOffset);
    this.placers[leg].place(parent, { goal, up: UP, height: contact[1] });
    return limb.solver.result;
  }

  private adopt(fit: GaitFit): void {
    const period = fit.stride / this.frequency;
    this.fit = fit;
    this.trunkKey = -1;
    if (period === this.period) return;
    this.period = period;
    this.homes.forEach((home, leg) => vec3.add(home, this.plan.homes[leg], this.centrings[leg]));
    this.spacing.widen(this.homes, period);
  }

  private poseTrunk(key: number): void {
    const { bodyOffset, controlRig, fit } = this;
    const { gait, rhythm, bob, pitch, swingScale, advance, pelvisTurn } = this.plan;
    // A runner sinks on the legs that bear it; a walker vaults over them.
    const sink = gait.flies ? 1 : -1;
    const swings = controlRig.limbs.length === 2 && controlRig.upperBody.canTwist && this.plan.isCreature;
    bodyOffset.rise = -fit.lowering - fit.bobScale * bob * (1 + sink * rhythm.load[key]);
    bodyOffset.sway = fit.bobScale * bob * SWAY[gait.flies ? 'running' : 'walking'] * rhythm.lean[key];
    bodyOffset.pitch = fit.bobScale * pitch * sink * rhythm.rock[key];
    // A back humps further than it hollows.
    bodyOffset.arch = fit.bobScale * pitch * ARCH * rhythm.gather[key] * (0.7 + 0.3 * rhythm.gather[key]);
    bodyOffset.yaw = pelvisTurn - controlRig.trunk.skew;
    if (swings) bodyOffset.yaw -= fit.stride * HIP_SWING * swingScale * advance * rhythm.stride[key];
    controlRig.trunk.carry(controlRig.pose, bodyOffset);
    this.trunkKey = key;
    this.parentNode = NaN;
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
}

const goal = newTransform();
const heading = newQuat();
const contact = newVec3();
const offset = newVec3();
