import type { Anatomy } from '../anatomy/anatomy.js';
import { LIMITS } from './codes.js';
import { findRests, findStances } from './contacts.js';
import { agreementOf, describeLoop, opennessOf, sharedPush, type FootLoop } from './foot-loop.js';
import { lowest, mean, percentile, type Run } from './series.js';
import type { Traces } from './trace.js';

/** What the feet do, before any belt is put under them. */
export interface Footwork {
  loops: FootLoop[];
  strides: number;
  openness: number;
  /** Whether they push low and return high, which is what drives a belt. */
  steps: boolean;
}

/** Leg lengths: a foot that ranges less than this is marking time. */
export const LEAST_REACH = 0.03;
/** Feet that push this much alike share one direction; otherwise the walker is turning, and each has its own. */
const ONE_DIRECTION = 0.8;

export function describeFootwork({ feet }: Traces, legLength: number): Footwork {
  const loops = feet.map(describeLoop);
  const moving = loops.filter((loop) => Math.max(loop.reach, loop.lift) > LEAST_REACH * legLength);
  const openness = opennessOf(loops);
  const steps =
    openness >= LIMITS.openness.creature &&
    mean(loops.map((loop) => loop.lift)) >= LIMITS.lift.creature * legLength &&
    mean(loops.map((loop) => loop.reach)) >= LEAST_REACH * legLength;
  const cycles = moving.map((loop) => loop.cycles);
  // The lower of two middle counts: a foot may twitch twice in a stride, but cannot skip one.
  return { loops, strides: Math.max(1, percentile(cycles, 0.49)), openness, steps };
}

/** Per leg, the steps in which its foot is down. A foot that never nears the floor has none. */
export function findContacts(traces: Traces, { loops, strides, steps }: Footwork, anatomy: Anatomy): Run[][] {
  const { ground, legLength } = anatomy;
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
