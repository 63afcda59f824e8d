import type { Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { Gimbal } from './gimbal.js';
import type { HingeRoles } from './hinge-roles.js';
import type { LegResult, ShortCut } from './leg-solver.js';
import { between, cross, dot, rotation, vector, type Motion } from './motion.js';
import type { Screw } from './rest-pose.js';
import { layout, loadVector } from './row.js';
import { EXACT, HINGES, project, ThreeHinges } from './three-hinges.js';
import { invert, multiply, normalize, rotate } from './turns.js';

const LEG = layout(
  {
    /** In model space at rest: the tip, and the pivot of the swing. */
    tip: 3,
    pivot: 3,
    /** The leg's own axes: the normal of its plane, the axis of its swing, and their cross product. */
    axes: 9,
    /** Along those axes: from the pivot to the hip and to the tip, and the two bones. */
    toHip: 3,
    toTip: 3,
    upper: 3,
    lower: 3,
    /** 1 or -1: the sense of the knee's axis, and the way that it bends, about the normal. */
    kneeSense: 1,
    way: 1,
  },
  HINGES.size,
);

/**
 * A short cut for the commonest leg: a hinge that swings its plane, a hip, a knee, and a gimbal or nothing for
 * an ankle. It gives the general solver's answer several times sooner, whenever no limit is met.
 */
export class PlainLeg extends ThreeHinges implements ShortCut {
  private constructor(
    screws: Screw[],
    readonly ankle: Gimbal | undefined,
    tip: Vec3,
  ) {
    super(screws, LEG.size);
    const [swing, hip, knee] = screws;
    const axes = [hip.axis, swing.axis, cross(hip.axis, swing.axis)];
    const own = (from: Vec3, to: Vec3): Vec3 =>
      vector(axes.map((axis) => dot(axis, between(from, to))) as Vec3);
    const [upper, lower] = [own(hip.pivot, knee.pivot), own(knee.pivot, tip)];
    const kneeSense = Math.sign(dot(hip.axis, knee.axis));
    const restBend = Math.atan2(cross(upper, lower)[0], upper[1] * lower[1] + upper[2] * lower[2]);
    const { numbers, at } = this;
    numbers.set(tip, at + LEG.tip);
    numbers.set(swing.pivot, at + LEG.pivot);
    numbers.set(axes.flat(), at + LEG.axes);
    numbers.set(own(swing.pivot, hip.pivot), at + LEG.toHip);
    numbers.set(own(swing.pivot, tip), at + LEG.toTip);
    numbers.set(upper, at + LEG.upper);
    numbers.set(lower, at + LEG.lower);
    numbers[at + LEG.kneeSense] = kneeSense;
    numbers[at + LEG.way] = Math.sign(restBend + (kneeSense * (knee.min + knee.max)) / 2);
  }

  /** Nothing, if the leg is of another kind. The knee's limits must already keep it to one side of straight. */
  static of(screws: Screw[], ankle: Screw[], roles: HingeRoles, tip: Vec3): PlainLeg | undefined {
    const [swing, hip] = screws;
    const gimbal = Gimbal.of(ankle);
    const isPlain =
      screws.length === 3 &&
      roles.steer === 0 &&
      !roles.hasSpare &&
      Math.abs(dot(swing.axis, hip.axis)) < EXACT;
    return isPlain && (gimbal || ankle.length === 0) ? new PlainLeg(screws, gimbal, tip) : undefined;
  }

  reach(carrier: Motion, goal: Motion): boolean {
    const { numbers, at, ankle } = this;
    rotate(goal.rotation, loadVector(numbers, at + LEG.tip, tip), reached);
    for (let axis = 0; axis < 3; axis++)
      target[axis] = (reached[axis] += goal.shift[axis]) - carrier.shift[axis];
    rotate(invert(carrier.rotation, turn), target, target);
    for (let axis = 0; axis < 3; axis++) target[axis] -= numbers[at + LEG.pivot + axis];
    if (!this.bend()) return false;
    multiply(carrier.rotation, turn, shinTurn);
    return !ankle || ankle.turn(multiply(invert(shinTurn, turn), goal.rotation, turn));
  }

  /** As `reach`, and also sets the result's motions. */
  solve(carrier: Motion, goal: Motion, { shin, foot }: LegResult): boolean {
    if (!this.reach(carrier, goal)) return false;
    rotate(shinTurn, tip, target);
    for (let lane = 0; lane < 4; lane++) shin.rotation[lane] = shinTurn[lane];
    for (let axis = 0; axis < 3; axis++) shin.shift[axis] = reached[axis] - target[axis];
    const end = this.ankle ? goal : shin;
    for (let lane = 0; lane < 4; lane++) foot.rotation[lane] = end.rotation[lane];
    for (let axis = 0; axis < 3; axis++) foot.shift[axis] = end.shift[axis];
    return true;
  }

  override write(pose: Pose): void {
    super.write(pose);
    this.ankle?.write(pose);
  }

  /** Sets the three hinges for `target`, and leaves the shin's turn in `turn`. Turns in the plane are complex numbers. */
  private bend(): boolean {
    const { numbers, at } = this;
    const axes = at + LEG.axes;
    project(numbers, axes, target, local);
    const aside = numbers[at + LEG.toTip];
    const level = local[0] * local[0] + local[2] * local[2];
    const out = Math.sign(numbers[at + LEG.toTip + 2]) * Math.sqrt(level - aside * aside);
    const swingCos = (local[0] * aside + local[2] * out) / level;
    const swingSin = (local[0] * out - local[2] * aside) / level;

    const goalY = local[1] - numbers[at + LEG.toHip + 1];
    const goalZ = out - numbers[at + LEG.toHip + 2];
    const upperY = numbers[at + LEG.upper + 1];
    const upperZ = numbers[at + LEG.upper + 2];
    const lowerY = numbers[at + LEG.lower + 1];
    const lowerZ = numbers[at + LEG.lower + 2];
    const span = goalY * goalY + goalZ * goalZ;
    const upperSquare = upperY * upperY + upperZ * upperZ;
    const lowerSquare = lowerY * lowerY + lowerZ * lowerZ;
    const product = upperSquare * lowerSquare;
    const bendCos = (span - upperSquare - lowerSquare) / 2;
    const bendSin = numbers[at + LEG.way] * Math.sqrt(product - bendCos * bendCos);
    const restCos = upperY * lowerY + upperZ * lowerZ;
    const restSin = upperY * lowerZ - upperZ * lowerY;
    const kneeCos = (bendCos * restCos + bendSin * restSin) / product;
    const kneeSin = (bendSin * restCos - bendCos * restSin) / product;
    const foldedY = upperY + lowerY * kneeCos - lowerZ * kneeSin;
    const foldedZ = upperZ + lowerY * kneeSin + lowerZ * kneeCos;
    const hipCos = (goalY * foldedY + goalZ * foldedZ) / span;
    const hipSin = (goalZ * foldedY - goalY * foldedZ) / span;

    angles[0] = Math.atan2(swingSin, swingCos);
    angles[1] = Math.atan2(hipSin, hipCos);
    angles[2] = numbers[at + LEG.kneeSense] * Math.atan2(kneeSin, kneeCos);
    // A target out of reach has made NaN by now, which fails here too.
    if (!this.accept(angles)) return false;
    // (1 + cos, sin) points along the half angle, which is what a quaternion holds.
    const swingReal = 1 + swingCos;
    const pitchReal = 1 + hipCos * kneeCos - hipSin * kneeSin;
    const pitchSin = hipSin * kneeCos + hipCos * kneeSin;
    for (let axis = 0; axis < 3; axis++) {
      turn[axis] =
        swingReal * pitchSin * numbers[axes + axis] +
        swingSin * (pitchReal * numbers[axes + 3 + axis] - pitchSin * numbers[axes + 6 + axis]);
    }
    turn[3] = swingReal * pitchReal;
    const isClear = turn[3] > EXACT;
    normalize(turn);
    return isClear;
  }
}

const tip = vector();
const reached = vector();
const target = vector();
const local = vector();
const angles = vector();
const turn = rotation();
const shinTurn = rotation();
