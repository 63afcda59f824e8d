// How far a person's ankle is from the hip through a stride, and how high that puts the hip.
import { vec3 } from 'gl-matrix';
import { ease, lerp, type Vec3 } from '../math/core.js';
import type { GaitPlan } from './gait-plan.js';
import type { LegRig } from './limbs.js';
import { kneeAngle } from './normal-walk.js';

/** Radians: a person's knee at its straightest, and at ease. */
const LOCKED_KNEE = 0.11;
const EASY_KNEE = 0.15;
/** Of a stride. With no heel to lift, the knee gives way this much later. */
const LATE_KNEE = 0.06;
/** In leg lengths: the clearance at which a held knee bends fully. */
const FULL_STEP = 0.03;

/**
 * The span at which a person's leg with no ankle is held. Its sole tilts with the shin, so bending the knee a little
 * makes it longer, and a knee that was solved for would jump between two answers.
 */
export function heldSpan(plan: GaitPlan, limb: LegRig, progress: number): number | undefined {
  if (!limb.isPersons || limb.solver.hasAnkle) return undefined;
  const { duty, effort, clearance, legLength } = plan;
  const stepping = Math.min(1, clearance / (FULL_STEP * legLength));
  const amount = lerp(
    effort,
    stepping,
    ease((progress - duty / 2) / (duty / 2)) * ease((1 - progress) / LATE_KNEE),
  );
  return spanAt(limb, lerp(EASY_KNEE, kneeAngle(progress, Math.min(duty + LATE_KNEE, 0.97)), amount));
}

/** The span that a person's leg would like while it is planted. */
export function plantedSpan(plan: GaitPlan, limb: LegRig, progress: number): number {
  const bend = Math.max(EASY_KNEE, kneeAngle(Math.min(progress, plan.duty), plan.duty));
  return heldSpan(plan, limb, progress) ?? spanAt(limb, lerp(EASY_KNEE, bend, plan.effort));
}

export function longestSpan(plan: GaitPlan, limb: LegRig, progress: number): number {
  return heldSpan(plan, limb, progress) ?? spanAt(limb, LOCKED_KNEE);
}

/** From hip to ankle, with the knee bent by `bend` radians. */
function spanAt({ leg, solver }: LegRig, bend: number): number {
  const upper = vec3.length(leg.knee![0].span);
  const lower = solver.length - upper;
  return Math.min(
    solver.maxReach,
    Math.sqrt(upper * upper + lower * lower + 2 * upper * lower * Math.cos(bend)),
  );
}

/** How much higher the hip must be for the leg to span `span`, given the line from ankle to hip. */
export function riseFor([x, y, z]: Vec3, span: number): number {
  return Math.sqrt(Math.max(span * span - x * x - z * z, (span * span) / 4)) - y;
}
