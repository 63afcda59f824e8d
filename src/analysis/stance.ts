// Decides whether the feet take steps, and when each is down.
import type { Leg } from '../anatomy/anatomy.js';
import { isBareSkeleton, type Character } from '../character/character.js';
import { LIMITS } from './codes.js';
import { findPushes, findRests, findStances, flatStepsOf, isEven, pushOf } from './contacts.js';
import { agreementOf, describeLoop, opennessOf, sharedPush, type FootLoop, type Level } from './foot-loop.js';
import { indicesOf, lowest, mean, percentile, sum, type Run } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';
import type { Traces } from './trace.js';

/** What the feet do, before any belt is put under them. */
export interface FootMotion {
  loops: FootLoop[];
  strides: number;
  openness: number;
  /** Whether they push low and return high, which is what drives a belt. */
  steps: boolean;
  /** Set when they only swing to and fro. Every loop's `push` is then the way that the walker is taken to go. */
  swings?: boolean;
}

/** Leg lengths: a foot that ranges less than this is marking time. */
const LEAST_REACH = 0.03;
/** Feet that push this much alike share one direction; otherwise the walker is turning, and each has its own. */
const ONE_DIRECTION = 0.8;
/** Feet that push every which way count as stepping only when each of them clearly does. */
const CLEAR_OPENNESS = 0.3;
/** A sprint's high kick makes its loop look closed. From this openness, a solid stance is proof enough. */
const FAINT_OPENNESS = 0.06;
/** Of a stride: the shortest stance that is such proof. */
const SOLID_DUTY = 0.12;
/** Leg lengths: how much higher, on average, a stiff leg must return than its partner pushes. */
const LEAST_CLEARANCE = 0.02;
/** Of the feet's motion: the most that they may all make together and still be taking turns. */
export const MOST_IN_UNISON = 0.65;

/**
 * `course` is the way that the walker is meant to go, which feet that only swing cannot show. `isTurning` is set
 * for a gait that is known to turn: its feet push different ways, and so may seem to only swing.
 */
export function describeFootMotion(
  traces: Traces,
  character: Character,
  course: Level,
  isTurning = false,
): FootMotion {
  const { legs, legLength } = character;
  const loops = traces.feet.map(describeLoop);
  const cycles = loops
    .filter((loop) => Math.max(loop.reach, loop.lift) > LEAST_REACH * legLength)
    .map((loop) => loop.cycles);
  // The lower of two middle counts: a foot may twitch twice in a stride, but cannot skip one.
  const strides = Math.max(1, percentile(cycles, 0.49));
  const apart = opennessOf(loops);
  const openness = apart >= CLEAR_OPENNESS ? apart : apart * agreementOf(loops);
  if (traces.isPlanted) {
    const push: Level = [traces.travel[0], traces.travel[2]];
    return { loops: loops.map((loop) => ({ ...loop, push })), strides, openness, steps: true };
  }
  const standsSolidly = (foot: FootTrace): boolean =>
    findStances(foot, sharedPush(loops), traces, strides, legLength).some(
      (run) =>
        run.length * strides >= SOLID_DUTY * traces.samples &&
        isEven(indicesOf(run, traces.samples), foot, legLength),
    );
  const isOpen =
    mean(loops, (loop) => loop.lift) >= LIMITS.lift.creature * legLength &&
    mean(loops, (loop) => loop.reach) >= LEAST_REACH * legLength &&
    (openness >= LIMITS.openness.creature ||
      (openness >= FAINT_OPENNESS && traces.feet.every(standsSolidly)));
  // Stiff legs that take turns at one height draw open loops only because the body bobs.
  const isStiff = legs.length > 0 && legs.every(isOnePiece) && unisonOf(traces, loops) < MOST_IN_UNISON;
  const steps = isOpen && !(isStiff && clearanceOf(traces) < LEAST_CLEARANCE * legLength);
  // However high its legs fly, a walker whose feet touch the ground only to run flat along it takes steps, and goes that way.
  const flat = loops.flatMap((loop, leg) => {
    const down = flatStepsOf(traces.feet[leg], strides, legLength);
    return down.length > 0 ? [{ ...loop, push: pushOf(traces.feet[leg], down) }] : [];
  });
  if (flat.length === legs.length && agreementOf(flat) > ONE_DIRECTION) {
    const [[x, z], [loopX, loopZ]] = [sharedPush(flat), sharedPush(loops)];
    if (!steps || x * loopX + z * loopZ < 0) return { loops: flat, strides, openness, steps: true };
  }
  // Under hips that do not bob, a guessed sole is lowest as it passes, and only its height over the other tells the way.
  const isBareBiped = legs.length === 2 && isBareSkeleton(character);
  if (steps && !isTurning && isBareBiped && agreementOf(loops) < ONE_DIRECTION) {
    const relative = loopsOverLowest(traces);
    if (agreementOf(relative) > ONE_DIRECTION)
      return {
        loops: loops.map((loop, leg) => ({ ...loop, push: relative[leg].push })),
        strides,
        openness,
        steps,
      };
  }
  if (steps || isTurning) return { loops, strides, openness, steps: true };
  const alongCourse = ({ axis, reach }: FootLoop): number =>
    reach * Math.abs(axis[0] * course[0] + axis[1] * course[1]);
  const swings = mean(loops, alongCourse) >= LEAST_REACH * legLength;
  return {
    loops: swings ? loops.map((loop) => ({ ...loop, push: course })) : loops,
    strides,
    openness,
    steps: false,
    swings,
  };
}

export function isOnePiece({ knee }: Leg): boolean {
  return !knee;
}

/** Rig units: how much higher, on average, the feet return than they push, each seen from the lowest foot. */
function clearanceOf(traces: Traces): number {
  const loops = loopsOverLowest(traces);
  return (2 * Math.hypot(...sharedPush(loops))) / mean(loops, (loop) => loop.pathLength);
}

function loopsOverLowest({ feet }: Traces): FootLoop[] {
  const floor = feet[0].y.map((_, sample) => lowest(feet, ({ y }) => y[sample]));
  return feet.map((foot) => describeLoop({ ...foot, y: foot.y.map((y, sample) => y - floor[sample]) }));
}

/** 1 when the feet all move as one, near 0 when some go forward as the others go back. */
export function unisonOf({ feet }: Traces, loops: FootLoop[]): number {
  const together = feet[0].stepX.map((_, step) =>
    Math.hypot(
      sum(feet, (foot) => foot.stepX[step]),
      sum(feet, (foot) => foot.stepZ[step]),
    ),
  );
  return sum(together) / sum(loops, (loop) => loop.pathLength);
}

/** Per leg, the steps in which its foot is down. A foot that never nears the floor has none. */
export function findContacts(
  traces: Traces,
  { loops, strides, steps, swings }: FootMotion,
  character: Character,
): Run[][] {
  const { ground, legLength } = character;
  const bottoms = traces.feet.map((foot) => lowest(foot.y));
  // A walk keyed wholly above the ground still has stances, and a speed to show.
  const floor = steps || swings ? Math.max(ground, lowest(bottoms)) : ground;
  const shared = agreementOf(loops) > ONE_DIRECTION ? sharedPush(loops) : undefined;
  return traces.feet.map((foot, leg) => {
    if (bottoms[leg] > floor + LIMITS.float.creature * legLength) return [];
    const { reach, push } = loops[leg];
    if (!(steps || swings) || reach < (LEAST_REACH / 3) * legLength)
      return findRests(foot, floor, traces, legLength);
    return swings
      ? findPushes(foot, push, traces, strides)
      : findStances(foot, shared ?? push, traces, strides, legLength);
  });
}
