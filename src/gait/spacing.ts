import { vec3 } from 'gl-matrix';
import { velocityOverBelt } from '../math/belt.js';
import { fract, newVec3, toRadians, type Vec3 } from '../math/core.js';
import { between, unit } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import { beltTravel } from './foot-path.js';
import { farthest } from '../ik/footprint.js';
import type { GaitPlan } from './gait-plan.js';

/** Fractions of the leg length: how far each foot may move out to make room for a side step, and the gap to keep. */
const MOST_WIDENING = 0.16;
const LEAST_GAP = 0.02;
/** Feet of one side that already touch at rest may still close in by this fraction of their distance. */
const LEAST_ROOM = 0.3;
/** Radians that the ground may turn under one planted foot before the leg looks wrung. */
const MOST_TWIST = 0.8;
const SAMPLES = 24;

/** Two legs that could run into each other. */
interface Approach {
  first: number;
  second: number;
  /** The unit direction from the second to the first. */
  axis: Vec3;
  /** How far they close in, per second that a stride lasts, and how far they may. */
  closing: number;
  room: number;
  /** How far each may be moved away from the other. */
  mostWidening: number;
}

/** Keeps feet from crossing: a pair stands wider for a side step, and beyond that the strides must be shorter. */
export class Spacing {
  readonly leastFrequency: number;
  private readonly approaches: Approach[] = [];

  constructor(controlRig: ControlRig, plan: GaitPlan) {
    const { limbs } = controlRig;
    limbs.forEach(({ leg }, first) => {
      for (let second = first + 1; second < Math.min(limbs.length, first + 4); second++) {
        const other = limbs[second].leg;
        const isPair = other.pair === leg.pair && other.side !== leg.side;
        // A running animal's hind feet do overtake its forefeet.
        const isNext = other.pair === leg.pair + 1 && other.side === leg.side && !plan.gait.flies;
        if (isPair || isNext) this.approaches.push(approachOf(controlRig, plan, first, second, isPair));
      }
    });
    this.leastFrequency = this.approaches.reduce(
      (least, { closing, room, mostWidening }) => Math.max(least, closing / (room + 2 * mostWidening)),
      (Math.abs(toRadians(plan.turn)) * plan.duty) / MOST_TWIST,
    );
  }

  /** Moves `homes` apart as far as a stride of `period` seconds needs. */
  widen(homes: Vec3[], period: number): void {
    for (const { first, second, axis, closing, room, mostWidening } of this.approaches) {
      const step = Math.min(mostWidening, Math.max(0, closing * period - room) / 2);
      vec3.scaleAndAdd(homes[first], homes[first], axis, step);
      vec3.scaleAndAdd(homes[second], homes[second], axis, -step);
    }
  }
}

function approachOf(
  controlRig: ControlRig,
  plan: GaitPlan,
  first: number,
  second: number,
  isPair: boolean,
): Approach {
  const { homes, touchDowns, duty, legLength } = plan;
  const distance = vec3.distance(homes[first], homes[second]);
  const axis = unit(between(homes[second], homes[first]));
  const isStiff = [first, second].some((leg) => controlRig.limbs[leg].solver.planeNormal);
  const [ahead, behind] = [first, second].map((leg) =>
    vec3.dot(velocityOverBelt(plan, homes[leg][0], homes[leg][2]), axis),
  );
  const travel = (leg: number, phase: number): number => beltTravel(fract(phase - touchDowns[leg]), duty);
  // A walking animal's hind foot lands where its forefoot has just left, so only planted feet must keep apart.
  const mayOverlap = !isPair && plan.isCreature && !controlRig.limbs[first].leg.isSprawled;
  const isDown = (leg: number, phase: number): boolean => fract(phase - touchDowns[leg]) <= duty;
  let closing = 0;
  // Legs that cannot step sideways cannot cross either.
  for (let sample = 0; sample < SAMPLES && !(isPair && isStiff); sample++) {
    if (mayOverlap && !(isDown(first, sample / SAMPLES) && isDown(second, sample / SAMPLES))) continue;
    closing = Math.max(
      closing,
      ahead * travel(first, sample / SAMPLES) - behind * travel(second, sample / SAMPLES),
    );
  }
  const overhang = (index: number, sense: number): number => {
    const { leg, footprint, squaring } = controlRig.limbs[index];
    const towards = vec3.scale(newVec3(), axis, sense);
    vec3.rotateY(towards, towards, [0, 0, 0], -plan.pelvisTurn - 2 * Math.asin(squaring[1]));
    return vec3.dot(between(leg.tread, farthest(footprint.points, towards)), towards);
  };
  const gap = distance - overhang(first, -1) - overhang(second, 1) - LEAST_GAP * legLength;
  const room = Math.max(gap, isPair ? 0 : LEAST_ROOM * distance, LEAST_GAP * legLength);
  return {
    first,
    second,
    axis,
    closing,
    room,
    mostWidening: isPair && !isStiff ? MOST_WIDENING * legLength : 0,
  };
}
