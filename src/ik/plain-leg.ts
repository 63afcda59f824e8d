import type { Vec3 } from '../rig/math.js';
import { EXACT, Gimbal } from './gimbal.js';
import type { HingeRoles } from './hinge-roles.js';
import type { LegResult } from './leg-solver.js';
import { between, cross, dot, rotation, vector, type Motion } from './motion.js';
import type { ScrewChain } from './screw-chain.js';
import { invert, multiply, normalize, rotate } from './turns.js';

/**
 * A short cut for the commonest leg: a hinge that swings its plane, a hip, a knee, and a gimbal or nothing for
 * an ankle. It gives the general solver's answer several times sooner, whenever no limit is met.
 */
export class PlainLeg {
  /** The leg's own axes: the normal of its plane, the axis of its swing, and their cross product. */
  private readonly axes: Vec3[];
  /** Along those axes: from the swing's pivot to the hip and to the tip, and the two bones. */
  private readonly toHip: Vec3;
  private readonly toTip: Vec3;
  private readonly upper: Vec3;
  private readonly lower: Vec3;
  private readonly kneeSense: number;
  /** 1 or -1: the way that the knee bends about the normal. */
  private readonly way: number;

  private constructor(
    private readonly chain: ScrewChain,
    private readonly ankle: Gimbal | undefined,
    private readonly tip: Vec3,
  ) {
    const [swing, hip, knee] = chain.screws;
    this.axes = [vector(hip.axis), vector(swing.axis), cross(hip.axis, swing.axis)];
    const own = (from: Vec3, to: Vec3): Vec3 =>
      vector(this.axes.map((axis) => dot(axis, between(from, to))) as Vec3);
    const [upper, lower] = [own(hip.pivot, knee.pivot), own(knee.pivot, tip)];
    [this.toHip, this.toTip, this.upper, this.lower] = [
      own(swing.pivot, hip.pivot),
      own(swing.pivot, tip),
      upper,
      lower,
    ];
    this.kneeSense = Math.sign(dot(hip.axis, knee.axis));
    const restBend = Math.atan2(cross(upper, lower)[0], upper[1] * lower[1] + upper[2] * lower[2]);
    this.way = Math.sign(restBend + (this.kneeSense * (knee.min + knee.max)) / 2);
  }

  /** Nothing, if the leg is of another kind. The knee's limits must already keep it to one side of straight. */
  static of(chain: ScrewChain, ankle: ScrewChain, roles: HingeRoles, tip: Vec3): PlainLeg | undefined {
    const [swing, hip] = chain.screws;
    const gimbal = Gimbal.of(ankle);
    const isPlain =
      chain.screws.length === 3 &&
      roles.steer === 0 &&
      !roles.hasSpare &&
      Math.abs(dot(swing.axis, hip.axis)) < EXACT;
    return isPlain && (gimbal || ankle.screws.length === 0)
      ? new PlainLeg(chain, gimbal, vector(tip))
      : undefined;
  }

  /** Sets every joint and the result's motions, or returns false. */
  solve(carrier: Motion, goal: Motion, { shin, foot }: LegResult): boolean {
    const { tip, ankle } = this;
    const { pivot } = this.chain.screws[0];
    rotate(goal.rotation, tip, reached);
    for (let axis = 0; axis < 3; axis++)
      target[axis] = (reached[axis] += goal.shift[axis]) - carrier.shift[axis];
    rotate(invert(carrier.rotation, turn), target, target);
    for (let axis = 0; axis < 3; axis++) target[axis] -= pivot[axis];
    if (!this.bend()) return false;
    multiply(carrier.rotation, turn, shin.rotation);
    if (ankle && !ankle.turn(multiply(invert(shin.rotation, turn), goal.rotation, turn))) return false;
    rotate(shin.rotation, tip, target);
    for (let axis = 0; axis < 3; axis++) shin.shift[axis] = reached[axis] - target[axis];
    const end = ankle ? goal : shin;
    for (let lane = 0; lane < 4; lane++) foot.rotation[lane] = end.rotation[lane];
    for (let axis = 0; axis < 3; axis++) foot.shift[axis] = end.shift[axis];
    return true;
  }

  /** Sets the three hinges for `target`, and leaves the shin's turn in `turn`. Turns in the plane are complex numbers. */
  private bend(): boolean {
    const { axes, toHip, toTip, upper, lower } = this;
    const { values, screws } = this.chain;
    for (let axis = 0; axis < 3; axis++) {
      local[axis] = target[0] * axes[axis][0] + target[1] * axes[axis][1] + target[2] * axes[axis][2];
    }
    const level = local[0] * local[0] + local[2] * local[2];
    const out = Math.sign(toTip[2]) * Math.sqrt(level - toTip[0] * toTip[0]);
    const swingCos = (local[0] * toTip[0] + local[2] * out) / level;
    const swingSin = (local[0] * out - local[2] * toTip[0]) / level;

    const goalY = local[1] - toHip[1];
    const goalZ = out - toHip[2];
    const span = goalY * goalY + goalZ * goalZ;
    const upperSquare = upper[1] * upper[1] + upper[2] * upper[2];
    const lowerSquare = lower[1] * lower[1] + lower[2] * lower[2];
    const product = upperSquare * lowerSquare;
    const bendCos = (span - upperSquare - lowerSquare) / 2;
    const bendSin = this.way * Math.sqrt(product - bendCos * bendCos);
    const restCos = upper[1] * lower[1] + upper[2] * lower[2];
    const restSin = upper[1] * lower[2] - upper[2] * lower[1];
    const kneeCos = (bendCos * restCos + bendSin * restSin) / product;
    const kneeSin = (bendSin * restCos - bendCos * restSin) / product;
    const foldedY = upper[1] + lower[1] * kneeCos - lower[2] * kneeSin;
    const foldedZ = upper[2] + lower[1] * kneeSin + lower[2] * kneeCos;
    const hipCos = (goalY * foldedY + goalZ * foldedZ) / span;
    const hipSin = (goalZ * foldedY - goalY * foldedZ) / span;

    values[0] = Math.atan2(swingSin, swingCos);
    values[1] = Math.atan2(hipSin, hipCos);
    values[2] = this.kneeSense * Math.atan2(kneeSin, kneeCos);
    // A target out of reach has made NaN by now, which fails here too.
    for (let index = 0; index < 3; index++) {
      if (!(values[index] >= screws[index].min && values[index] <= screws[index].max)) return false;
    }
    // (1 + cos, sin) points along the half angle, which is what a quaternion holds.
    const swingReal = 1 + swingCos;
    const pitchReal = 1 + hipCos * kneeCos - hipSin * kneeSin;
    const pitchSin = hipSin * kneeCos + hipCos * kneeSin;
    for (let axis = 0; axis < 3; axis++) {
      turn[axis] =
        swingReal * pitchSin * axes[0][axis] +
        swingSin * (pitchReal * axes[1][axis] - pitchSin * axes[2][axis]);
    }
    turn[3] = swingReal * pitchReal;
    const isClear = turn[3] > EXACT;
    normalize(turn);
    return isClear;
  }
}

const reached = vector();
const target = vector();
const local = vector();
const turn = rotation();
