// Works out what each joint of a hinge leg does, from where it lies at rest.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { between, cross, unit } from '../math/vector.js';
import type { JointAxis } from '../rig/rest-pose.js';

/** Indices into the leg's joints, or -1. */
export interface HingeRoles {
  /** Hip, knee and any further hinges on parallel axes. */
  hinges: number[];
  /** A yaw or roll hinge above them that swings their plane. */
  steer: number;
  /** An upright hinge over the foot, which points the toes. */
  swivel: number;
  /** A slide that lengthens the leg. */
  lift: number;
  /** Whether nothing moves the end effector out of the plane of `hinges`. */
  isPlanar: boolean;
  /** Whether there are joints that the closed form does not use to the full. */
  hasSpare: boolean;
}

/** The cosine above which axes count as parallel, and above which the closed form is exact. */
const PARALLEL = 0.98;
const EXACTLY_PARALLEL = 1 - 1e-8;
/** As a fraction of the leg's span: a shorter lever or bone does no useful work. */
const USEFUL = 0.1;
/** A yaw hinge nearer than this to the line of the foot would have to spin to steer it. */
const STEERING_LEVER = 0.3;

export function assignRoles(joints: JointAxis[], effector: Vec3): HingeRoles {
  const indices = joints.map((_, index) => index);
  const turning = indices.filter((index) => !joints[index].slides);
  const leg = between(joints[turning[0] ?? 0]?.pivot ?? effector, effector);
  const span = vec3.length(leg);
  /** How the end effector moves with each joint, in spans per radian. */
  const effects = joints.map(({ slides, axis, pivot }) =>
    slides ? unit(axis) : vec3.scale(newVec3(), cross(axis, between(pivot, effector)), 1 / span),
  );
  const working = turning.filter((index) => vec3.length(effects[index]) > USEFUL);
  const hinges = working
    .map((first) => parallelRun(joints, working, first, span))
    .reduce((best, run) => (run.length >= best.length ? run : best), []);
  const normal = joints[hinges[0]]?.axis ?? leg;
  const leverage = (index: number): number => vec3.dot(effects[index], normal);
  const others = turning.filter((index) => !hinges.includes(index));
  const isUpright = (index: number): boolean => Math.abs(joints[index].axis[1]) > 0.7;
  const steer = others
    .filter((index) => index < hinges[0] && Math.abs(leverage(index)) > STEERING_LEVER)
    .reduce(
      (best, index) => (best < 0 || Math.abs(leverage(index)) > Math.abs(leverage(best)) ? index : best),
      -1,
    );
  const swivel =
    others.find(
      (index) =>
        index !== steer && isUpright(index) && (steer >= 0 || Math.abs(leverage(index)) <= STEERING_LEVER),
    ) ?? -1;
  const lift =
    indices.find((index) => joints[index].slides && Math.abs(vec3.dot(effects[index], leg)) > 0.4 * span) ??
    -1;
  const isExact =
    hinges.length === 2 &&
    Math.abs(vec3.dot(normal, joints[hinges[1]].axis)) > EXACTLY_PARALLEL &&
    indices.every(
      (index) => hinges.includes(index) || index === steer || (index === swivel && index < hinges[0]),
    );
  return {
    hinges,
    steer,
    swivel,
    lift,
    isPlanar:
      hinges.length > 0 && indices.every((index) => index === swivel || Math.abs(leverage(index)) < USEFUL),
    hasSpare: !isExact,
  };
}

/** `first` and the hinges below it that are parallel to it, each a useful bone's length from the last. */
function parallelRun(joints: JointAxis[], candidates: number[], first: number, span: number): number[] {
  const run = [first];
  for (const index of candidates) {
    const { axis, pivot } = joints[run[run.length - 1]];
    const bone = vec3.length(cross(axis, between(pivot, joints[index].pivot)));
    const isParallel = Math.abs(vec3.dot(axis, joints[index].axis)) > PARALLEL;
    if (index > first && isParallel && bone > USEFUL * span) run.push(index);
  }
  return run;
}
