// Tells locomotion from idles, attacks and the like.
import { mat4, quat } from 'gl-matrix';
import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { clamp, directionOf, headingOf, newQuat, toRadians } from '../math/core.js';
import { movedNodesOf } from '../clip/keys.js';
import { memoizeBoth } from '../rig/memo.js';
import { fitBelt } from './belt.js';
import { readName, saysBackward } from './clip-name.js';
import { LIMITS } from './codes.js';
import { movesLegs } from './still-legs.js';
import { agreementOf, sharedPush, type FootLoop, type Level } from './foot-loop.js';
import { findCycle } from './cycle.js';
import { highest, lowest, mean, percentile, spread, sum } from '../math/series.js';
import { describeFootMotion, findContacts, MOST_IN_UNISON, unisonOf, type FootMotion } from './stance.js';
import type { FootTrace } from './sole-follower.js';
import { traceFeet, type Traces } from './trace.js';

/** A coarse estimate of a locomotion clip's heading and speed. */
export interface LocomotionEstimate {
  /** Degrees clockwise from forward; undefined when the feet do not show one. */
  heading?: number;
  /** Rig units per second that the feet cover. */
  footSpeed: number;
  strides: number;
  /** False for a timeline on which the walker also stands, or changes its gait. */
  isSteady: boolean;
  /** Whether it has several strides, and stops part of the way through one. */
  isCutShort: boolean;
  /** Whether its root motion follows a curve. */
  turns: boolean;
}

/** Per second of clip, within bounds: a dozen or more to any stride. */
const SAMPLE_RATE = 30;
const FEWEST_SAMPLES = 48;
const MOST_SAMPLES = 30_000;

/** Leg lengths: the least range of a step, and of a hop or swing, which have less else to show for themselves. */
const STEP_REACH = 0.08;
const SWING_REACH = 0.25;
/** Leg lengths: feet that never come lower are swimming or flying. */
const HIGHEST_FLOOR = 0.3;
/** Of the longest foot's range: the least of the others', in a gait and in a bare swing of the legs. */
const STEP_BALANCE = 0.5;
const SWING_BALANCE = 0.8;
/** Of a foot's range: a death or a dodge ends a whole range from its start, an unclosed loop about 0.1. */
const WIDEST_GAP = 0.35;
/** Of its range: when every foot ends this far from its start, the clip stops in mid-stride. */
const CUT_SHORT = 0.25;
/** Of the time: on a treadmill a foot hardly stops, where in an attack it mostly stands. */
const LONGEST_PAUSE = 0.36;
/** In a steady walk, the feet move at least this fraction as fast in the slowest step as in the fastest. */
const LEAST_PACE = 0.5;
/** Seconds. Travel that starts and stops can make a whole take look like one stride. */
const LONGEST_STEP = 1.5;
/** Pushes that agree this well drive a straight belt. */
const AGREED = 0.9;
/** A body that turns further from its first pose is spinning, rolling or falling. */
const WIDEST_TUMBLE = toRadians(75);

/** Whether a clip is a way of getting about, good or bad. Motion decides, and names break ties. */
export function isLocomotion(character: Character, clip: Clip): boolean {
  return estimateLocomotion(character, clip) !== undefined;
}

/** Undefined for a clip that is not locomotion. */
export const estimateLocomotion = memoizeBoth(estimate);

function estimate(character: Character, whole: Clip): LocomotionEstimate | undefined {
  if (whole.isRecording || whole.isPartial || character.legs.length === 0 || !(whole.duration > 0))
    return undefined;
  const { clip } = findCycle(character, whole);
  const samples = clamp(Math.round(SAMPLE_RATE * clip.duration), FEWEST_SAMPLES, MOST_SAMPLES);
  const traces = traceFeet(character, clip, samples);
  const footMotion = describeFootMotion(traces, character, courseOf(character, clip));
  if (!getsAbout(character, clip, traces, footMotion)) return undefined;
  const { loops, steps, strides } = footMotion;
  const [x, z] = sharedPush(loops);
  return {
    heading: steps ? headingOf(AXIS_VECTORS[character.forward], [x, 0, z]) : undefined,
    footSpeed: mean(loops, (loop) => loop.pathLength) / clip.duration,
    strides,
    isSteady: isSteady(traces, Math.max(2 * strides, Math.floor(clip.duration / LONGEST_STEP))),
    isCutShort: strides > 1 && lowest(gapsOf(traces, loops)) > CUT_SHORT,
    turns: traces.travelTurn !== 0,
  };
}

function isSteady({ feet, samples }: Traces, steps: number): boolean {
  // Against one another, since under root motion even standing feet move in in-place space.
  const paces = feet[0].stepX.map((_, step) => {
    const [x, z] = [mean(feet, (foot) => foot.stepX[step]), mean(feet, (foot) => foot.stepZ[step])];
    return sum(feet, ({ stepX, y, stepZ }) =>
      Math.hypot(stepX[step] - x, y[step + 1] - y[step], stepZ[step] - z),
    );
  });
  const width = samples / steps;
  const means = Array.from({ length: steps }, (_, step) =>
    mean(paces.subarray(step * width, (step + 1) * width)),
  );
  return lowest(means) > LEAST_PACE * highest(means);
}

/** Whether a clip's name says that it is the legs' own walk or run. */
export function claimsToWalk({ rig, legs, foreign }: Character, clip: Clip): boolean {
  if (legs.length === 0 || !(clip.duration > 0) || clip.isRecording || clip.isPartial) return false;
  if (!readName(clip.name).needsLegs) return false;
  // It may be the walk of another character in the file.
  return ![...movedNodesOf(rig, clip)].some((node) => foreign.has(node));
}

/** The way that a clip is meant to go: as declared, in degrees, or else as its name says. */
export function courseOf({ rig, forward }: Character, clip: Clip, heading?: number): Level {
  const [x, , z] = directionOf(
    AXIS_VECTORS[forward],
    heading ?? (saysBackward(clip.name, rig.clips) ? 180 : 0),
  );
  return [x, z];
}

/** Whether the body rocks far enough to make the feet take turns. */
function waddles(traces: Traces, loops: FootLoop[], legLength: number): boolean {
  return (
    unisonOf(traces, loops) < MOST_IN_UNISON && mean(loops, ({ reach }) => reach) > SWING_REACH * legLength
  );
}

function getsAbout(character: Character, clip: Clip, traces: Traces, footMotion: FootMotion): boolean {
  const { loops, steps } = footMotion;
  const { legLength } = character;
  const { travels, ...name } = readName(clip.name);
  // A take is named for all that it holds, as in `walk_to_run`, or for something else that it holds.
  const isWalkInTake = clip.isCapture && (travels || (traces.isPlanted && footMotion.strides > 1));
  const [acts, neverWalks] = [name.acts, name.neverWalks].map((says) => says && !isWalkInTake);
  // However badly it does so, a clip that says it walks is judged as a walk.
  const stirs = loops.some((loop) => Math.max(loop.reach, loop.lift) > LIMITS.lift.creature * legLength);
  if ((travels && !acts) || clip.isPicked)
    return stirs && (movesLegs(character, clip) || waddles(traces, loops, legLength));
  if (neverWalks) return false;

  const reaches = loops.map((loop) => loop.reach / legLength);
  const reach = percentile(reaches, 0.25);
  const balance = reach / highest(reaches);
  if (reach < STEP_REACH || balance < STEP_BALANCE) return false;
  if (
    !isCyclic(character, traces, footMotion, acts) ||
    (!(clip.isCapture && traces.travelTurn) && tumbles(character, traces))
  )
    return false;
  if (travels) return true;

  const isNamed = character.rig.clips.some(({ name }) => readName(name).travels);
  // Beside a named walk, a clip that its author set to play once is an action.
  if (isNamed && !clip.looping) return false;
  const takesTurns = unisonOf(traces, loops) < MOST_IN_UNISON;
  const drivesBelt = steps && agreementOf(loops) > AGREED;
  if (drivesBelt && takesTurns) return true;
  if (acts) return false;
  // Where no name says which clip walks, feet that take turns will do.
  if (takesTurns && (steps || footMotion.swings) && !isNamed) return true;
  if (drivesBelt) return reach > SWING_REACH;
  if (steps) return isTurning(character, clip, traces, footMotion);
  const [aheadX, , aheadZ] = AXIS_VECTORS[character.forward];
  const swingsAhead = loops.every(({ axis }) => Math.abs(axis[0] * aheadX + axis[1] * aheadZ) > AGREED);
  return takesTurns && swingsAhead && reach > SWING_REACH && balance > SWING_BALANCE;
}

/** Whether the feet go round and round near the ground, all as often, and end where they began. */
function isCyclic(
  { ground, legLength }: Character,
  traces: Traces,
  { loops, strides }: FootMotion,
  isAction: boolean,
): boolean {
  const { feet } = traces;
  const cycles = loops.map((loop) => loop.cycles).filter((count) => count > 0);
  return (
    lowest(feet, (foot) => lowest(foot.y)) < ground + HIGHEST_FLOOR * legLength &&
    // A long take of several strides may stop anywhere.
    ((strides > 1 && !isAction) || mean(gapsOf(traces, loops)) < WIDEST_GAP) &&
    spread(cycles) <= Math.round(strides / 3) &&
    mean(feet.map((foot, leg) => pauseOf(foot, loops[leg]))) < LONGEST_PAUSE
  );
}

/** How far each foot ends from its start, as a fraction of its range. */
function gapsOf({ feet, samples }: Traces, loops: FootLoop[]): number[] {
  return feet.map(
    ({ x, y, z }, leg) =>
      Math.hypot(x[samples] - x[0], y[samples] - y[0], z[samples] - z[0]) / (loops[leg].reach || 1),
  );
}

/** The fraction of the time that a foot moves at under a quarter of its mean pace. */
function pauseOf({ stepX, stepZ }: FootTrace, { pathLength }: FootLoop): number {
  const slow = pathLength / stepX.length / 4;
  return mean(stepX.map((x, step) => (Math.hypot(x, stepZ[step]) < slow ? 1 : 0)));
}

function tumbles({ rig, legs }: Character, { poseFeet }: Traces): boolean {
  const pelvis = rig.nodes[legs[0].chain[0]].parent;
  if (pelvis < 0) return false;
  const rotations = [0, 1, 2, 3, 4, 5, 6].map((seventh) => {
    const rotation = mat4.getRotation(newQuat(), poseFeet(seventh / 7).world[pelvis]);
    return quat.normalize(rotation, rotation);
  });
  return rotations.some(
    (rotation) => Math.abs(quat.dot(rotation, rotations[0])) < Math.cos(WIDEST_TUMBLE / 2),
  );
}

function isTurning(character: Character, clip: Clip, traces: Traces, footMotion: FootMotion): boolean {
  const contacts = findContacts(traces, footMotion, character);
  return !!fitBelt(traces, contacts, centreOf(character), clip.duration)?.turn;
}
