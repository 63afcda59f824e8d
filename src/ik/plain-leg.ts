import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { between, cross } from '../math/vector.js';
import { Gimbal } from './gimbal.js';
import type { HingeRoles } from './hinge-roles.js';
import { ENDS_SIZE, findTarget, placeShin } from './leg-ends.js';
import type { LegResult, ShortCut } from './leg-solver.js';
import { copyTransform, type RigidTransform } from '../math/rigid-transform.js';
import type { JointAxis } from '../rig/rest-pose.js';
import { layout } from './row.js';
import { EXACT, HINGES_SIZE, ThreeHinges } from './three-hinges.js';
import { relativeRotation } from '../math/rotation.js';

const LEG = layout(
  {
    /** Its pivot is that of the swing. */
    ends: ENDS_SIZE,
    /** The leg's own axes: the normal of its plane, the axis of its swing, and their cross product. */
    axes: 9,
    /** From the pivot to the tip: the distance along the normal, and the sign of that along the third axis. */
    aside: 1,
    outward: 1,
    /** Along the last two axes: from the pivot to the hip, and the two bones. */
    toHip: 2,
    upper: 2,
    lower: 2,
    /** Of the squares of the bones' lengths. */
    sum: 1,
    product: 1,
    /** The bones' dot and cross products at rest, over `product`. */
    restBend: 2,
    /** 1 or -1: the sense of the knee's axis, and the way that it bends, about the normal. */
    kneeSense: 1,
    way: 1,
  },
  HINGES_SIZE,
);

/**
 * A short cut for the commonest leg: a hinge that swings its plane, a hip, a knee, and a gimbal or nothing for
 * an ankle. It gives the general solver's answer several times sooner, whenever no limit is met.
 */
export class PlainLeg extends ThreeHinges implements ShortCut {
  private constructor(
    screws: JointAxis[],
    readonly ankle: Gimbal | undefined,
    tip: Vec3,
  ) {
    super(screws, LEG.size);
    const [swing, hip, knee] = screws;
    const axes = [hip.axis, swing.axis, cross(hip.axis, swing.axis)];
    const own = (from: Vec3, to: Vec3): number[] => axes.map((axis) => vec3.dot(axis, between(from, to)));
    const [aside, , out] = own(swing.pivot, tip);
    const [, upperY, upperZ] = own(hip.pivot, knee.pivot);
    const [, lowerY, lowerZ] = own(knee.pivot, tip);
    const [upperSquare, lowerSquare] = [upperY ** 2 + upperZ ** 2, lowerY ** 2 + lowerZ ** 2];
    const product = upperSquare * lowerSquare;
    const restCos = upperY * lowerY + upperZ * lowerZ;
    const restSin = upperY * lowerZ - upperZ * lowerY;
    const kneeSense = Math.sign(vec3.dot(hip.axis, knee.axis));
    this.fill(LEG, {
      ends: [...tip, ...swing.pivot],
      axes: axes.flat(),
      aside,
      outward: Math.sign(out),
      toHip: own(swing.pivot, hip.pivot).slice(1),
      upper: [upperY, upperZ],
      lower: [lowerY, lowerZ],
      sum: upperSquare + lowerSquare,
      product,
      restBend: [restCos / product, restSin / product],
      kneeSense,
      way: Math.sign(Math.atan2(restSin, restCos) + (kneeSense * (knee.min + knee.max)) / 2),
    });
  }

  /** Nothing, if the leg is of another kind. The knee's limits must already keep it to one side of straight. */
  static of(screws: JointAxis[], ankle: JointAxis[], roles: HingeRoles, tip: Vec3): PlainLeg | undefined {
    const [swing, hip] = screws;
    const gimbal = Gimbal.of(ankle);
    const isPlain =
      screws.length === 3 &&
      roles.steer === 0 &&
      !roles.hasSpare &&
      Math.abs(vec3.dot(swing.axis, hip.axis)) < EXACT;
    return isPlain && (gimbal || ankle.length === 0) ? new PlainLeg(screws, gimbal, tip) : undefined;
  }

  reach(carrier: RigidTransform, goal: RigidTransform): boolean {
    const { ankle } = this;
    findTarget(this.numbers, this.at + LEG.ends, carrier, goal, target);
    if (!this.bend()) return false;
    if (!ankle) return true;
    quat.multiply(footTurn, carrier.rotation, quat.normalize(turn, turn));
    return ankle.turn(relativeRotation(footTurn, footTurn, goal.rotation));
  }

  /** As `reach`, and also sets the result's motions. */
  solve(carrier: RigidTransform, goal: RigidTransform, { shin, foot }: LegResult): boolean {
    if (!this.reach(carrier, goal)) return false;
    placeShin(this.numbers, this.at + LEG.ends, carrier, turn, shin);
    if (this.ankle) copyTransform(foot, goal);
    return true;
  }

  override write(pose: Pose): void {
    super.write(pose);
    this.ankle?.write(pose);
  }

  /**
   * Sets the three hinges for `target`, and leaves the shin's turn, at any length, in `turn`. Turns in a plane are
   * complex numbers here: the swing's of length `level`, the hip's of length `span` and the knee's of length 1.
   */
  private bend(): boolean {
    const { numbers, at } = this;
    const axes = at + LEG.axes;
    const x = target[0] * numbers[axes] + target[1] * numbers[axes + 1] + target[2] * numbers[axes + 2];
    const y = target[0] * numbers[axes + 3] + target[1] * numbers[axes + 4] + target[2] * numbers[axes + 5];
    const z = target[0] * numbers[axes + 6] + target[1] * numbers[axes + 7] + target[2] * numbers[axes + 8];
    const aside = numbers[at + LEG.aside];
    const level = x * x + z * z;
    const out = numbers[at + LEG.outward] * Math.sqrt(level - aside * aside);
    const swingCos = x * aside + z * out;
    const swingSin = x * out - z * aside;

    const goalY = y - numbers[at + LEG.toHip];
    const goalZ = out - numbers[at + LEG.toHip + 1];
    const span = goalY * goalY + goalZ * goalZ;
    const bendCos = (span - numbers[at + LEG.sum]) / 2;
    const bendSin = numbers[at + LEG.way] * Math.sqrt(numbers[at + LEG.product] - bendCos * bendCos);
    const restCos = numbers[at + LEG.restBend];
    const restSin = numbers[at + LEG.restBend + 1];
    const kneeCos = bendCos * restCos + bendSin * restSin;
    const kneeSin = bendSin * restCos - bendCos * restSin;
    const lowerY = numbers[at + LEG.lower];
    const lowerZ = numbers[at + LEG.lower + 1];
    const foldedY = numbers[at + LEG.upper] + lowerY * kneeCos - lowerZ * kneeSin;
    const foldedZ = numbers[at + LEG.upper + 1] + lowerY * kneeSin + lowerZ * kneeCos;
    const hipCos = goalY * foldedY + goalZ * foldedZ;
    const hipSin = goalZ * foldedY - goalY * foldedZ;

    sines[2] = numbers[at + LEG.kneeSense] * kneeSin;
    sines[1] = hipSin;
    sines[0] = swingSin;
    cosines[2] = kneeCos;
    cosines[1] = hipCos;
    cosines[0] = swingCos;
    // A target out of reach has made NaN by now, which fails here too.
    if (!this.accept(sines, cosines)) return false;
    // (length + cos, sin) points along the half angle, which is what a quaternion holds.
    const swingReal = level + swingCos;
    const pitchReal = span + hipCos * kneeCos - hipSin * kneeSin;
    const pitchSin = hipSin * kneeCos + hipCos * kneeSin;
    const first = swingReal * pitchSin;
    const second = swingSin * pitchReal;
    const third = -swingSin * pitchSin;
    turn[3] = swingReal * pitchReal;
    turn[2] = first * numbers[axes + 2] + second * numbers[axes + 5] + third * numbers[axes + 8];
    turn[1] = first * numbers[axes + 1] + second * numbers[axes + 4] + third * numbers[axes + 7];
    turn[0] = first * numbers[axes] + second * numbers[axes + 3] + third * numbers[axes + 6];
    return swingReal * pitchReal > EXACT * level * span;
  }
}

const target = newVec3();
const sines = newVec3();
const cosines = newVec3();
const turn = newQuat();
const footTurn = newQuat();
