// Decides whether the feet take steps, and when each is down.
import type { Character } from '../character/character.js';
import { LIMITS } from './codes.js';
import { findRests, findStances, isEven } from './contacts.js';
import { agreementOf, describeLoop, opennessOf, sharedPush, type FootLoop } from './foot-loop.js';
import { indicesOf, lowest, mean, percentile, type Run } from '../math/series.js';
import type { FootTrace } from './sole-follower.js';
import type { Traces } from './trace.js';

/** What the feet do, before any belt is put under them. */
export interface FootMotion {
  loops: FootLoop[];
  strides: number;
  openness: number;
  /** Whether they push low and return high, which is what drives a belt. */
  steps: boolean;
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

export function describeFootMotion(traces: Traces, legLength: number): FootMotion {
  const loops = traces.feet.map(describeLoop);
  const cycles = loops
    .filter((loop) => Math.max(loop.reach, loop.lift) > LEAST_REACH * legLength)
    .map((loop) => loop.cycles);
  // The lower of two middle counts: a foot may twitch twice in a stride, but cannot skip one.
  const strides = Math.max(1, percentile(cycles, 0.49));
  const apart = opennessOf(loops);
  const openness = apart >= CLEAR_OPENNESS ? apart : apart * agreementOf(loops);
  const standsSolidly = (foot: FootTrace): boolean =>
    findStances(foot, sharedPush(loops), traces, strides, legLength).some(
      (run) =>
        run.length * strides >= SOLID_DUTY * traces.samples &&
        isEven(indicesOf(run, traces.samples), foot, legLength),
    );
  const steps =
    mean(loops.map((loop) => loop.lift)) >= LIMITS.lift.creature * legLength &&
    mean(loops.map((loop) => loop.reach)) >= LEAST_REACH * legLength &&
    (openness >= LIMITS.openness.creature ||
      (openness >= FAINT_OPENNESS && traces.feet.every(standsSolidly)));
  return { loops, strides, openness, steps };
}

/** Per leg, the steps in which its foot is down. A foot that never nears the floor has none. */
export function findContacts(
  traces: Traces,
  { loops, strides, steps }: FootMotion,
  character: Character,
): Run[][] {
  const { ground, legLength } = character;
  const bottoms = traces.feet.map((foot) => lowest(foot.y));
  // A walk keyed wholly above the ground still has stances, and a speed to show.
  const floor = steps ? Math.max(ground, lowest(bottoms)) : ground;
  const shared = agreementOf(loops) > ONE_DIRECTION ? sharedPush(loops) : undefined;
  return traces.feet.map((foot, leg) => {
    if (bottoms[leg] > floor + LIMITS.float.creature * legLength) return [];
    return steps && loops[leg].reach >= (LEAST_REACH / 3) * legLength
      ? findStances(foot, shared ?? loops[leg].push, traces, strides, legLength)
      : findRests(foot, floor, traces, legLength);
  });
}
