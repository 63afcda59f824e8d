import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { directionOf, headingOf, lerp, newVec3, type Vec3 } from '../math/core.js';
import { beltAgainst, carryOnBelt, type BeltMotion } from '../math/belt.js';
import { fitBelt, type BeltFit } from './belt.js';
import { LIMITS } from './codes.js';
import { CONTACT_BAND, prolong } from './contacts.js';
import type { Level } from './foot-loop.js';
import { midStanceOf, nameGait, pushPhaseOf } from './gait-name.js';
import { findCycle } from './cycle.js';
import { withPadding, type PhaseRange } from './padding.js';
import { courseOf, estimateLocomotion } from './locomotion.js';
import { centreOfMass } from '../character/mass.js';
import { measureLeg, type SlideReference } from './measure-leg.js';
import type { Belt, DeclaredMotion, Measurement } from './measurement.js';
import { outlineAtMidStance } from './outline.js';
import { depthLimitOf, markFaults } from './plant.js';
import { createPoser } from '../clip/resample.js';
import { highest, mean } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';
import { describeFootMotion, findContacts, type FootMotion } from './stance.js';
import { traceFeet, type Traces } from './trace.js';

/** Places a touch-down within 0.004 of a stride. */
const SAMPLES_PER_STRIDE = 240;
/** A centipede is measured at half that rate, which keeps a dragged slider smooth. So is a long take. */
const MANY_LEGS = 12;
const MANY_STRIDES = 8;
/** This bounds the memory for any clip. It is enough for a take of 1,000 strides. */
const MOST_SAMPLES = 120_000;
/** The centre of mass moves smoothly, so it is placed at every tenth sample and interpolated. */
const MASS_INTERVAL = 10;
/** Leg lengths: a shorter stride is stepping on the spot, and too small to be the unit of anything. */
const SHORTEST_STRIDE = 0.05;
/** Seconds: a clip that is shorter is sampled finely enough to count its strides, whatever their number. */
const LONGEST_STRIDE = 8;
/** Speeds that differ by less than this fraction are the same speed. */
const SAME_SPEED = 0.02;

type Pace = Pick<Measurement, 'speed' | 'speedRange' | 'heading' | 'stride'>;

/** Measures any clip of any rig. `profile` only decides where `states` mark sliding and sinking. */
export function measureClip(
  character: Character,
  clip: Clip,
  declared: DeclaredMotion = {},
  profile: Profile = character.rig.conventions.profile,
): Measurement {
  const isGait = isGenerated(declared) && character.legs.length > 0 && clip.duration > 0;
  const estimate = isGait && clip.duration < LONGEST_STRIDE ? undefined : estimateLocomotion(character, clip);
  const cycle = findCycle(character, clip);
  const strides = estimate?.strides ?? (isGait ? 1 : 0);
  const measurement = measureCycle(character, cycle.clip, strides, declared, profile);
  if (cycle.clip.duration === clip.duration) return measurement;
  const phases = cycle.range.map((time) => time / clip.duration) as PhaseRange;
  return withPadding(measurement, phases, declared.speed !== undefined);
}

/** Only a generator declares everything, and what it makes is a gait whatever it looks like. */
function isGenerated({ speed, heading, turn }: DeclaredMotion): boolean {
  return [speed, heading, turn].every((value) => value !== undefined);
}

/** `expected` is the strides that a coarse look has counted, and 0 for a clip that is not locomotion. */
function measureCycle(
  character: Character,
  clip: Clip,
  expected: number,
  declared: DeclaredMotion,
  profile: Profile,
): Measurement {
  const { legs, legLength } = character;
  const { duration } = clip;
  const locomotion = expected > 0;
  const course = courseOf(character, clip, declared.heading);
  const follow = (strides: number): [Traces, FootMotion] => {
    const traced = traceFeet(character, clip, samplesFor(character, clip, strides));
    return [
      traced,
      describeFootMotion(traced, character, course, isGenerated(declared) && declared.turn !== 0),
    ];
  };
  let [traces, footMotion] = follow(Math.max(1, expected));
  if (!locomotion) footMotion = { ...footMotion, steps: false, swings: false, strides: 1 };
  else if (footMotion.strides > expected) [traces, footMotion] = follow(footMotion.strides);
  const { samples, rootMotion, travel, travelTurn } = traces;
  const { strides, steps, loops, openness, swings = false } = footMotion;
  const contacts = findContacts(traces, footMotion, character);

  const centre = centreOf(character);
  const shortestStride = SHORTEST_STRIDE * legLength;
  const marksTime =
    locomotion &&
    !swings &&
    ((declared.speed ?? Infinity) * duration) / strides < shortestStride &&
    mean(loops.map((loop) => loop.lift)) >= LIMITS.lift[profile] * legLength;
  // Swinging feet cannot show a turn.
  const knownTurn = declared.turn ?? (travelTurn !== 0 || swings ? travelTurn / duration : undefined);
  const along = swings ? loops[0].push : undefined;
  const fit =
    steps || swings || marksTime ? fitBelt(traces, contacts, centre, duration, knownTurn, along) : undefined;
  const pace = findPace(traces, fit, character, duration, strides);
  const belt: Belt = {
    speed: declared.speed ?? pace.speed ?? 0,
    heading: declared.heading ?? pace.heading ?? 0,
    turn: knownTurn ?? fit?.turn ?? 0,
    centre,
  };

  const referenceFor = (under: Belt): SlideReference => {
    const slideUnit =
      under.speed > 0 && pace.stride && pace.stride >= shortestStride ? pace.stride : legLength;
    return {
      belt: { ...under, direction: directionOf(AXIS_VECTORS[character.forward], under.heading) },
      secondsPerStep: duration / samples,
      slideUnit: fit ? slideUnit : null,
      slideLimit: (swings ? LIMITS.skid : LIMITS.slide)[profile] * slideUnit,
      skidLimit: LIMITS.skid[profile] * slideUnit,
    };
  };
  const reference = referenceFor(belt);
  const footSpeed = fit ? Math.hypot(...fit.velocity) : null;
  const slideAt = (speed: number): number => {
    const best = referenceFor({ ...belt, speed, heading: pace.heading ?? 0 });
    return highest(
      traces.feet.map((foot, leg) => measureLeg(foot, contacts[leg], contacts[leg], best).slide ?? 0),
    );
  };
  const beltStep =
    steps && fit?.turn === 0 ? (fit.velocity.map((part) => (part * duration) / samples) as Level) : undefined;
  const root = beltAgainst(traces, centre);
  const measurement: Measurement = {
    samples,
    locomotion,
    hasStance: !!fit && !swings,
    swings,
    openness,
    rootMotion,
    travel,
    travelTurn,
    ...pace,
    footSpeed,
    slideAtFootSpeed:
      footSpeed !== null && Math.abs(belt.speed - footSpeed) > SAME_SPEED * footSpeed
        ? slideAt(footSpeed)
        : null,
    strides,
    gait: null,
    belt,
    legs: legs.map((leg, index) => {
      const [foot, loop, runs] = [traces.feet[index], loops[index], contacts[index]];
      const prolonged = runs.map((run) =>
        beltStep ? prolong(run, foot, beltStep, loop.lift, legLength) : run,
      );
      return {
        ...measureLeg(foot, prolonged, runs, reference),
        lift: loop.lift,
        depthLimit: depthLimitOf(leg, character, profile),
        midStance: steps || swings ? pushPhaseOf(foot, loop, strides) : midStanceOf(runs, samples, strides),
        outline: outlineAtMidStance(leg, foot, runs, traces, root, CONTACT_BAND * legLength),
      };
    }),
    massCentre: traceMass(character, clip, samples, root),
  };
  if (locomotion) markFaults(character, measurement, profile);
  return { ...measurement, gait: fit ? nameGait(character, measurement, clip) : null };
}

/** The rate is lower for many legs, and in a take of several strides. */
function samplesFor({ legs }: Character, { isCapture }: Clip, strides: number): number {
  const isCrowded = (isCapture && strides > 1) || legs.length > MANY_LEGS || strides > MANY_STRIDES;
  return Math.min(MOST_SAMPLES, (strides * SAMPLES_PER_STRIDE) / (isCrowded ? 2 : 1));
}

function findPace(
  { rootMotion, travel }: Traces,
  fit: BeltFit | undefined,
  character: Character,
  duration: number,
  strides: number,
): Pace {
  const ofFeet: Vec3 | undefined = fit && [fit.velocity[0] * duration, 0, fit.velocity[1] * duration];
  // Under root motion the ground is the world, unless the travel is a mere drift beside what the feet do.
  const isWorld = rootMotion && Math.hypot(...travel) > Math.hypot(...(ofFeet ?? [0])) / 2;
  const covered = isWorld ? travel : ofFeet;
  if (!covered) return { speed: null, speedRange: null, heading: null, stride: null };
  const distance = Math.hypot(...covered);
  const speed = distance / duration;
  const [low, high] = fit?.range ?? [speed, speed];
  const goesSomewhere = distance / strides > (SHORTEST_STRIDE / 5) * character.legLength;
  if (!goesSomewhere) return { speed: 0, speedRange: [0, 0], heading: null, stride: 0 };
  return {
    speed,
    speedRange: [Math.min(low, speed), Math.max(high, speed)],
    heading: headingOf(AXIS_VECTORS[character.forward], covered),
    stride: distance / strides,
  };
}

function traceMass({ rig, mass }: Character, clip: Clip, samples: number, root: BeltMotion): Float32Array {
  const poseAt = createPoser(rig, clip, rig.order);
  const count = samples / MASS_INTERVAL;
  const centres = Array.from({ length: count + 1 }, (_, index) =>
    carryOnBelt(newVec3(), root, centreOfMass(mass.points, poseAt(index / count)), index / count),
  );
  return new Float32Array(3 * samples).map((_, index) => {
    const [sample, axis] = [Math.floor(index / 3), index % 3];
    const before = Math.floor(sample / MASS_INTERVAL);
    return lerp(centres[before][axis], centres[before + 1][axis], sample / MASS_INTERVAL - before);
  });
}
