// Works out how far and how fast a walker steps, by trying its legs.
import { quat, vec3 } from 'gl-matrix';
import type { ControlRig } from '../gait/control-rig.js';
import { planGait } from '../gait/plan.js';
import { centringFor } from '../gait/stance.js';
import type { Gait } from '../gait/table.js';
import { newTransform, pin } from '../math/rigid-transform.js';
import { clamp, newVec3, type Vec3 } from '../math/core.js';

/** The fraction of a cycle that a foot is down. It leaves two groups time to hand over with both on the ground. */
export const DUTY = 0.62;
/** Fractions of a leg's length along its bones: the usual half-stance, and the least and most there can be. */
const HALF_STANCE = { upright: 0.3, sprawled: 0.2, least: 0.1, most: 0.5 };
/** The usual step leaves this fraction of the reach to spare, for slopes, turns and late steps. */
const SPARE = 0.3;
/** In leg lengths: the deepest that a walker crouches for the sake of its stride. */
const DEEPEST_CROUCH = 0.14;
/** Cycles a second. A sprawled walker takes long steps at no more than this; a long body ripples faster. */
const SPRAWLED_CADENCE = { short: 1, long: 1.6 };
/** The c of the cadence law on four legs. Steps are shorter than in a cycle, to leave room for the terrain. */
const QUADRUPED_CADENCE = 1.5;
/** Upright legs step sideways by no more than this fraction of the gap between them, so that they never cross. */
const SIDESTEP = 0.28;
const TRIALS = 16;

/** How far and how fast a walker steps when left to itself. Lengths are rig units. */
export interface StepDefaults {
  usualSpeed: number;
  /** How far a foot usually lands ahead of where it stands at rest, and leaves behind it. */
  halfStance: number;
  /** The most that the legs allow that to be, going ahead and going sideways. */
  reachAhead: number;
  reachAside: number;
  clearance: number;
  /** How far the hips are carried below their height at rest. */
  crouch: number;
  /** Per leg: the middle of its sole in a square stance, in model space. */
  homes: Vec3[];
}

export function stepDefaultsOf(controlRig: ControlRig, gait: Gait, isLong: boolean): StepDefaults {
  const { limbs, stances, character, forward, left } = controlRig;
  const cadence = limbs.length === 4 ? QUADRUPED_CADENCE : gait.cadence;
  const plan = planGait(controlRig, { ...gait, cadence }, { gait: gait.name, profile: 'creature' });
  const length = limbs.reduce((least, { solver }) => Math.min(least, solver.length), Infinity);
  const isSprawled = limbs.every(({ leg }) => leg.isSprawled);
  const planned = (DUTY * plan.speed) / plan.frequency / 2;
  const wanted = isSprawled ? HALF_STANCE.sprawled * length : Math.min(planned, HALF_STANCE.upright * length);
  const homes = stances.map((stance) => {
    const home = vec3.add(
      newVec3(),
      stance.home,
      centringFor(stance, (2 * wanted) / (isSprawled ? 1 - SPARE : 1)),
    );
    home[1] = character.ground;
    return home;
  });
  const deepest = limbs.every(({ solver }) => solver.canShorten) ? DEEPEST_CROUCH * character.legLength : 0;
  const reachOf = (direction: Vec3, crouch: number): number => {
    let reach = HALF_STANCE.most * length;
    while (reach > HALF_STANCE.least * length && !canStand(controlRig, homes, direction, reach, crouch)) {
      reach -= (HALF_STANCE.most * length) / TRIALS;
    }
    return reach;
  };
  const reachAhead = reachOf(forward, deepest);
  const halfStance = Math.min(wanted, (1 - SPARE) * reachAhead);
  let crouch = 0;
  while (crouch < deepest && !canStand(controlRig, homes, forward, halfStance, crouch))
    crouch += deepest / TRIALS;
  // Only an upright body sinks for a long step.
  const maxSink = isSprawled ? crouch : deepest;
  const track = Math.abs(vec3.dot(homes[0], left) - vec3.dot(homes[1] ?? homes[0], left));
  const sidestep = isSprawled ? Infinity : Math.max(SIDESTEP * track, HALF_STANCE.least * length);
  const frequency = isSprawled
    ? Math.min(plan.frequency * (isLong ? 1.2 : 1), SPRAWLED_CADENCE[isLong ? 'long' : 'short'])
    : plan.frequency * clamp(Math.sqrt(planned / halfStance), 1, 1.5);
  return {
    usualSpeed: (frequency * 2 * halfStance) / DUTY,
    halfStance,
    reachAhead: Math.max(halfStance, (1 - 0.8 * SPARE) * reachOf(forward, maxSink)),
    reachAside: Math.min(sidestep, (1 - SPARE) * reachOf(left, maxSink)),
    clearance: Math.max(plan.clearance, isSprawled ? 0.14 * length : 0),
    crouch,
    homes,
  };
}

/** Whether every foot can be put `reach` from its home both ways along `direction`. */
function canStand(
  { limbs }: ControlRig,
  homes: Vec3[],
  direction: Vec3,
  reach: number,
  crouch: number,
): boolean {
  const [parent, goal] = [newTransform(), newTransform()];
  parent.translation[1] = -crouch;
  return limbs.every(({ solver, leg, squaring }, index) =>
    [reach, -reach].every((offset) => {
      quat.copy(goal.rotation, squaring);
      pin(goal, leg.tread, vec3.scaleAndAdd(newVec3(), homes[index], direction, offset));
      solver.solve(parent, goal);
      const { miss, sideways } = solver.result;
      // A rigid leg misses every point but one, and is judged by how far it rises on its arc.
      return miss - sideways < (solver.canShorten ? 0.003 : 0.06) * solver.length;
    }),
  );
}
