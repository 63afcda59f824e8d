import { quat, vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { FootPlacer } from '../ik/place-foot.js';
import { carryOnBelt } from '../math/belt.js';
import { ease, fract, lerp, newQuat, newVec3, toRadians } from '../math/core.js';
import { compose, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import { carryNode, channelsOf } from './controls.js';
import {
  beltTravel,
  footLift,
  heavyLift,
  heelRise,
  heelStrike,
  kick,
  lowLift,
  toeCurl,
} from './foot-path.js';
import { bendToe, toeBendFor } from './foot-roll.js';
import type { GaitPlan } from './gait-plan.js';
import { MOST_RETRACTION } from './heights.js';
import { heldSpan } from './leg-span.js';
import type { LegRig } from './limbs.js';
import { footRoll } from './normal-walk.js';
import { KEYS } from './rhythm.js';
import type { GaitFit, StrideShape } from './stride-shape.js';

/** Fractions of the toe roll: the toe-up of a walking biped's landing, and the further trail of a foot in swing. */
const HEEL_STRIKE = 0.35;
const TOE_CURL = { walking: 0.15, running: 1 };
/** Radians: however great or exaggerated the toe roll, a trailing foot goes no further than this. */
const MOST_TRAIL = 1.5;
/** The fraction of a forefoot's travel that the shoulder blade makes for it. */
const SHOULDER_SLIDE = 0.25;
/** Of the stance: how far it is moved back, per radian of toe roll, since a raised heel lengthens the trailing leg. */
const SETBACK = 0.14;
/** The fraction of the swing in which a toe straightens. */
const TOE_RELEASE = 0.4;
const PRECISION = { tolerance: 2e-4, maxSolves: 11 };

/** The fraction of the planned toe roll that is used. A raised heel folds the leg as a lifted foot does, and gives way with it. */
export function rollKept(plan: GaitPlan, shape: StrideShape, fit: GaitFit): number {
  return shape.rollScale * (plan.isRollGiven || plan.legStyle === 'person' ? 1 : fit.clearance);
}

/** Takes one foot along its path. */
export class SteppingLeg {
  /** Where the foot stands in mid-stance. */
  readonly home = newVec3();
  /** After `solve`: the transform of what the leg hangs from, with the shoulder's slide. */
  readonly mount = newTransform();
  /** What `write` changes. */
  readonly channels: PoseChannel[];
  private readonly limb: LegRig;
  private readonly placer: FootPlacer;
  private readonly slide = newTransform();
  private toeBend = 0;

  constructor(
    private readonly controlRig: ControlRig,
    private readonly plan: GaitPlan,
    private readonly shape: StrideShape,
    private readonly index: number,
  ) {
    const { solver, footprint, leg, toe, hasShoulderBlade, looseFeet } = (this.limb =
      controlRig.limbs[index]);
    const rollDirection = solver.hasAnkle || leg.isSprawled ? undefined : controlRig.forward;
    this.placer = new FootPlacer(solver, footprint, {
      precision: PRECISION,
      anchor: leg.tread,
      rollDirection,
    });
    this.channels = [
      ...solver.channels,
      ...[...looseFeet, ...(hasShoulderBlade ? [leg.bones[0]] : [])].flatMap(channelsOf),
      ...(toe ? [{ kind: 'rotation', target: toe.node } as const] : []),
    ];
  }

  progress(key: number): number {
    return fract(key / KEYS - this.plan.touchDowns[this.index] + 1e-12);
  }

  /** `period` is the seconds of travel that a stride covers. The solver holds the answer. */
  solve(parent: RigidTransform, fit: GaitFit, period: number, key: number): void {
    const { controlRig, plan, shape, limb } = this;
    const { duty, isCreature } = plan;
    const progress = this.progress(key);
    const stepping = beltTravel(progress, duty);
    const slide = limb.hasShoulderBlade && isCreature ? SHOULDER_SLIDE * plan.advance : 0;
    vec3.scale(this.slide.translation, controlRig.forward, -slide * stepping * period * plan.speed);
    compose(this.mount, parent, this.slide);

    const release = ease((progress - duty) / (1 - duty) / TOE_RELEASE);
    const wholeRoll = this.rollAt(progress, release, fit);
    // A foot that lands toes first, as in backing, lands with them straight.
    this.toeBend = limb.toe && progress > duty / 2 ? toeBendFor(wholeRoll) * (1 - release) : 0;
    const roll = wholeRoll - this.toeBend;
    const rocker = limb.footprint.rockerAt(roll);
    const setback = shape.setback ?? (isCreature ? SETBACK * Math.max(0, plan.rolls[this.index]) * duty : 0);
    const seconds = (stepping + setback + plan.kickAmount * fit.clearance * kick(progress, duty)) * period;
    carryOnBelt(contact, plan, this.home, seconds);
    quat.setAxisAngle(heading, UP, toRadians(plan.turn) * seconds + plan.pelvisTurn);
    quat.multiply(goal.rotation, heading, quat.setAxisAngle(goal.rotation, controlRig.left, roll));
    quat.multiply(goal.rotation, goal.rotation, limb.squaring);
    vec3.scaleAndAdd(contact, contact, vec3.transformQuat(ahead, controlRig.forward, heading), rocker.lead);

    const swing = shape.swings?.[this.index];
    if (swing) vec3.scaleAndAdd(contact, contact, plan.direction, fit.stride * swing.ahead[key]);
    const own =
      swing?.lift[key] ??
      shape.clearance *
        (plan.legStyle === 'stiff'
          ? lowLift(progress, duty)
          : footLift(progress, duty, isCreature && plan.gait.flies));
    const lift = lerp(own, shape.clearance * heavyLift(progress, duty), plan.weight);
    const height = (contact[1] = controlRig.character.ground + plan.hover + fit.clearance * lift);
    pin(goal, rocker.point, contact);
    // So far `goal` is the toe's. The foot is bent up from it.
    if (limb.toe) compose(goal, goal, bendToe(limb.toe, -this.toeBend));
    const toe = limb.toe && this.toeBend > 0 ? bendToe(limb.toe, this.toeBend) : undefined;
    // A key must not depend on those solved before it.
    vec3.zero(this.placer.ankleOffset);
    this.placer.place(this.mount, { goal, up: UP, height, toe, span: heldSpan(plan, limb, progress) });
    const { result, length } = limb.solver;
    result.miss += Math.max(0, result.retraction - MOST_RETRACTION * length);
  }

  /** Writes the last answer into the pose, whose channels must have been reset. */
  write(): void {
    const { rest, pose } = this.controlRig;
    const { solver, leg, toe, hasShoulderBlade, looseFeet } = this.limb;
    solver.write(pose);
    for (const node of looseFeet) carryNode(rest, pose, node, solver.result.foot);
    if (toe) rest.rotate(pose, toe.node, bendToe(toe, this.toeBend).rotation);
    if (hasShoulderBlade) carryNode(rest, pose, leg.bones[0], this.slide);
  }

  /** Radians, toes down. `release` goes from 0 to 1 early in the swing. */
  private rollAt(progress: number, release: number, fit: GaitFit): number {
    const { rolls, duty, gait, isCreature, legStyle } = this.plan;
    const roll = Math.min(MOST_TRAIL, rolls[this.index] * rollKept(this.plan, this.shape, fit));
    if (roll === 0) return 0;
    if (!isCreature) return roll * heelRise(progress, duty);
    if (legStyle === 'person' && roll > 0) {
      const fraction = footRoll(progress, duty);
      return (
        fraction * lerp(roll, Math.min(roll, toRadians(this.limb.swingRoll)), fraction > 0 ? release : 0)
      );
    }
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
const ahead = newVec3();
