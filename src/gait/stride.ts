import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { LegResult } from '../ik/leg-solver.js';
import { FootPlacer } from '../ik/place-foot.js';
import { carryOnBelt, velocityOverBelt } from '../math/belt.js';
import {
  compose,
  newTransform,
  pin,
  relativeTo,
  transformPoint,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { ease, fract, lerp, newQuat, newVec3, TAU, toRadians, type Vec3 } from '../math/core.js';
import { between, ORIGIN, UP } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import { beltTravel, footLift, heelRise, heelStrike, kick, toeCurl } from './foot-path.js';
import type { GaitPlan } from './gait-plan.js';
import { carryNode, channelsOf } from './controls.js';
import { heldSpan } from './leg-span.js';
import { bendToe, toeBendFor } from './foot-roll.js';
import { footRoll } from './normal-walk.js';
import { KEYS } from './rhythm.js';
import type { Spacing } from './spacing.js';
import { centringFor } from './stance.js';
import { STANDING, type BodyOffset } from './trunk.js';
import type { Swing } from './swing.js';
import type { Vault } from './vault.js';

/** Fractions of the toe roll: the toe-up of a walking biped's landing, and the further trail of a foot in swing. */
const HEEL_STRIKE = 0.55;
const TOE_CURL = { walking: 0.15, running: 1 };
/** Radians: however long the toe roll, a trailing foot goes no further than this. */
const MOST_TRAIL = 1.5;
/** Sideways sway as a fraction of the bob, and the arch of a galloping back as a fraction of the pitch. */
const SWAY = { walking: 0.9, running: 0.25 };
const ARCH = 2;
/** Radians that the hips swing with each step, and that a person's pelvis lists. */
const HIP_SWING = { biped: 0.09, quadruped: 0.06 };
const LIST = 0.075;
/** The phase after heel strike at which the pelvis is highest on that side. */
const LIST_PEAK = 0.15;
/** The fraction of a forefoot's travel that the shoulder blade makes for it. */
const SHOULDER_SLIDE = 0.25;
/** Of the stance: how far it is moved back, per radian of toe roll, since a raised heel lengthens the trailing leg. */
const SETBACK = 0.1;
/** The fraction of the swing in which a toe straightens. */
const TOE_RELEASE = 0.4;
/** Of its length: how far a leg with no knee may slide into the body unseen. */
const MOST_RETRACTION = 0.4;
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
  readonly bodyOffset: BodyOffset = { ...STANDING };
  /** Set where the legs decide the body's path. */
  vault?: Vault;
  /** Set for a person, by leg. */
  swings?: Swing[];
  /** Rig units, before fitting. */
  clearance: number;
  /** In rig units, where the body cannot move: how far above the ground the feet walk. */
  hover = 0;
  /** Strides by which every stance is moved back, where the legs decide that. */
  setback?: number;
  fit!: GaitFit;
  /** Seconds of travel at the planned speed and turn that one stride covers. */
  private period = 0;
  /** Per leg, how far its stance was moved towards the hip. */
  private readonly centrings: Vec3[];
  private readonly homes: Vec3[];
  private readonly placers: FootPlacer[];
  /** Per leg, in the last solve: radians that the toe is bent, and how the shoulder has slid. */
  private readonly toeBends: number[] = [];
  private readonly slides: RigidTransform[];
  /** The key for which the trunk is posed, and the node whose transform `parent` holds. */
  private trunkKey = -1;
  private parentNode = NaN;
  private readonly parent = newTransform();
  /** That, with the slide of the leg last solved. */
  private readonly mount = newTransform();

  constructor(
    readonly controlRig: ControlRig,
    readonly plan: GaitPlan,
    private readonly spacing: Spacing,
    private readonly frequency: number,
  ) {
    this.homes = plan.homes.map(() => newVec3());
    this.clearance = plan.clearance;
    this.slides = plan.homes.map(newTransform);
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

  /** Rig units, before fitting. */
  get length(): number {
    return this.plan.speed / this.frequency;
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
    const isLoose =
      controlRig.trunk.loose.includes(limb.leg.chain[0]) && limb.leg.chain[0] === limb.leg.bones[0];
    if (!isLoose && limb.solver.parentNode !== this.parentNode) {
      controlRig.rest.motionOf(controlRig.pose, (this.parentNode = limb.solver.parentNode), parent);
    }
    const progress = this.progress(leg, key);
    const wholeRoll = this.rollAt(leg, progress);
    const straightening = ease((progress - plan.duty) / (1 - plan.duty) / TOE_RELEASE);
    const bend = limb.toe ? toeBendFor(wholeRoll) * (1 - straightening) : 0;
    const roll = wholeRoll - bend;
    const rocker = limb.footprint.rockerAt(roll);
    const stepping = beltTravel(progress, plan.duty);
    const setback =
      this.setback ?? (plan.isCreature ? SETBACK * Math.max(0, plan.rolls[leg]) * plan.duty : 0);
    const travel = stepping + plan.kickAmount * this.fit.clearance * kick(progress, plan.duty);
    const seconds = (travel + setback) * this.period;
    const slide = limb.hasShoulderBlade && plan.isCreature ? SHOULDER_SLIDE * plan.advance : 0;
    vec3.scale(
      this.slides[leg].translation,
      controlRig.forward,
      -slide * stepping * this.period * plan.speed,
    );
    compose(this.mount, isLoose ? controlRig.trunk.motion : parent, this.slides[leg]);
    carryOnBelt(contact, plan, this.homes[leg], seconds);
    const yaw = toRadians(plan.turn) * seconds + plan.pelvisTurn;
    quat.setAxisAngle(heading, UP, yaw);
    quat.multiply(goal.rotation, heading, quat.setAxisAngle(goal.rotation, controlRig.left, roll));
    quat.multiply(goal.rotation, goal.rotation, limb.squaring);
    vec3.scaleAndAdd(contact, contact, vec3.transformQuat(offset, controlRig.forward, heading), rocker.lead);
    const swing = this.swings?.[leg];
    if (swing) vec3.scaleAndAdd(contact, contact, plan.direction, fit.stride * swing.ahead[key]);
    const plain = this.clearance * footLift(progress, plan.duty, swing ? 1 : plan.weight, plan.gait.flies);
    const lift = swing ? lerp(swing.lift[key], plain, plan.weight) : plain;
    contact[1] = controlRig.character.ground + this.hover + fit.clearance * lift;
    pin(goal, rocker.point, contact);
    this.toeBends[leg] = bend;
    const toe = bend > 0 ? bendToe(limb.toe!, bend) : undefined;
    // So far `goal` is the toe's. The foot is bent up from it.
    if (toe) compose(goal, goal, relativeTo(behindToe, toe, IDENTITY));
    // A key must not depend on those solved before it.
    vec3.zero(this.placers[leg].ankleOffset);
    this.placers[leg].place(this.mount, {
      goal,
      up: UP,
      height: contact[1],
      toe,
      span: heldSpan(plan, limb, progress),
    });
    const { result, length } = limb.solver;
    result.miss += Math.max(0, result.retraction - MOST_RETRACTION * length);
    return result;
  }

  /** Solves one leg, and gives the line from its ankle to its hip, as if `fit` had not lowered the body. */
  probe(fit: GaitFit, leg: number, key: number): Vec3 {
    const { solver } = this.controlRig.limbs[leg];
    const end = transformPoint(newVec3(), this.solve(fit, leg, key).shin, solver.effector);
    const toHip = between(end, transformPoint(offset, this.mount, solver.hip));
    toHip[1] += fit.lowering;
    return toHip;
  }

  /** What `write` changes. */
  get channels(): PoseChannel[] {
    return this.controlRig.limbs.flatMap(({ solver, leg, toe, hasShoulderBlade }) => [
      ...solver.channels,
      ...(toe ? [{ kind: 'rotation', target: toe.node } as const] : []),
      ...(hasShoulderBlade ? channelsOf(leg.bones[0]) : []),
    ]);
  }

  /** Writes every leg's last answer into the pose, whose channels must have been reset. */
  write(): void {
    const { limbs, rest, pose } = this.controlRig;
    limbs.forEach(({ solver, leg, toe, hasShoulderBlade }, index) => {
      solver.write(pose);
      if (toe) rest.rotate(pose, toe.node, bendToe(toe, this.toeBends[index]).rotation);
      if (hasShoulderBlade) carryNode(rest, pose, leg.bones[0], this.slides[index]);
    });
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
    const { limbs, trunk, upperBody } = controlRig;
    const { vault } = this;
    const { legStyle, isCreature, touchDowns } = this.plan;
    const effort = isCreature && legStyle !== 'stiff' ? fit.stride * swingScale * advance : 0;
    const bobbing = fit.bobScale * bob * (1 + sink * rhythm.load[key]);
    bodyOffset.rise = (vault ? vault.rise[key] : -bobbing) - fit.lowering;
    bodyOffset.sway =
      legStyle === 'stiff'
        ? 0
        : fit.bobScale * bob * SWAY[gait.flies ? 'running' : 'walking'] * rhythm.lean[key];
    bodyOffset.pitch =
      fit.bobScale * pitch * sink * rhythm.rock[key] +
      (vault?.pitch[key] ?? 0) +
      (upperBody.carriage?.pitch ?? 0);
    bodyOffset.roll =
      legStyle === 'person'
        ? LIST * Math.abs(effort) * Math.cos(TAU * (key / KEYS - touchDowns[0] - LIST_PEAK))
        : (vault?.roll[key] ?? 0);
    // A back humps further than it hollows.
    bodyOffset.arch = fit.bobScale * pitch * ARCH * rhythm.gather[key] * (0.7 + 0.3 * rhythm.gather[key]);
    bodyOffset.yaw = pelvisTurn - controlRig.trunk.skew;
    if (limbs.length === 2 && upperBody.canTwist)
      bodyOffset.yaw -= HIP_SWING.biped * effort * rhythm.stride[key];
    if (trunk.hasSpine && trunk.crouch === Infinity) {
      const swing = HIP_SWING.quadruped * effort * (gait.flies ? 0.4 : 1);
      bodyOffset.yaw -= swing * rhythm.stride[key];
      bodyOffset.bend = swing * (rhythm.stride[key] - rhythm.foreStride[key]);
    }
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
    if (this.plan.legStyle === 'person' && roll > 0) {
      const kept = lerp(
        1,
        this.controlRig.limbs[leg].swingRoll,
        ease((progress - duty) / (1 - duty) / TOE_RELEASE),
      );
      const fraction = footRoll(progress, duty);
      return roll * fraction * (fraction > 0 ? kept : 1);
    }
    const curl = Math.min(
      roll * TOE_CURL[gait.flies ? 'running' : 'walking'],
      Math.max(0, MOST_TRAIL - roll),
    );
    const strike = rolls.length === 2 && !gait.flies ? HEEL_STRIKE * heelStrike(progress, duty) : 0;
    return roll * (heelRise(progress, duty) - strike) + curl * toeCurl(progress, duty);
  }
}

const IDENTITY = newTransform();
const behindToe = newTransform();
const goal = newTransform();
const heading = newQuat();
const contact = newVec3();
const offset = newVec3();
