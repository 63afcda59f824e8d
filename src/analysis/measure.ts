import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { directionOf, headingOf, lerp, type Vec3 } from '../math/core.js';
import { fitBelt, type BeltFit } from './belt.js';
import { LIMITS } from './codes.js';
import { CONTACT_BAND, prolong } from './contacts.js';
import type { Level } from './foot-loop.js';
import { midStanceOf, nameGait, pushPhaseOf } from './gait-name.js';
import { cycleOf } from '../clip/keys.js';
import { withLeadIn } from './lead-in.js';
import { isLocomotion } from './locomotion.js';
import { centreOfMass } from '../character/mass.js';
import { measureLeg, type SlideReference } from './measure-leg.js';
import type { Belt, DeclaredMotion, Measurement } from './measurement.js';
import { outlineAtMidStance } from './outline.js';
import { markUnplanted } from './plant.js';
import { createPoser } from '../clip/resample.js';
import { highest, mean } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';
import { describeFootMotion, findContacts, type FootMotion } from './stance.js';
import { traceFeet, type Traces } from './trace.js';

/** Places a touch-down within 0.004 of a stride. */
const SAMPLES_PER_STRIDE = 240;
/** A centipede is measured at half that rate, which keeps a dragged slider smooth. */
const MANY_LEGS = 12;
const MOST_SAMPLES = 8 * SAMPLES_PER_STRIDE;
/** The centre of mass moves smoothly, so it is placed at every tenth sample and interpolated. */
const MASS_INTERVAL = 10;
/** Leg lengths: a shorter stride is stepping on the spot, and too small to be the unit of anything. */
const SHORTEST_STRIDE = 0.05;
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
  const cycle = cycleOf(clip);
  const measurement = measureCycle(character, cycle, declared, profile);
  if (cycle === clip) return measurement;
  return withLeadIn(measurement, 1 - cycle.duration / clip.duration, declared.speed !== undefined);
}

function measureCycle(
  character: Character,
  clip: Clip,
  declared: DeclaredMotion,
  profile: Profile,
): Measurement {
  const { legs, legLength, ground } = character;
  const { duration } = clip;
  // Only a generator declares everything, and what it makes is a gait whatever it looks like.
  const isDeclared = [declared.speed, declared.heading, declared.turn].every((value) => value !== undefined);
  const isGait = isDeclared && legs.length > 0 && duration > 0;
  const locomotion = isGait || isLocomotion(character, clip);
  const [traces, footMotion] = followFeet(character, clip, locomotion);
  const { samples, rootMotion, travel } = traces;
  const { strides, steps, loops, openness } = footMotion;
  const contacts = findContacts(traces, footMotion, character);

  const centre = centreOf(character);
  const shortestStride = SHORTEST_STRIDE * legLength;
  const marksTime =
    locomotion &&
    ((declared.speed ?? Infinity) * duration) / strides < shortestStride &&
    mean(loops.map((loop) => loop.lift)) >= LIMITS.lift[profile] * legLength;
  const fit = steps || marksTime ? fitBelt(traces, contacts, centre, duration, declared.turn) : undefined;
  const pace = findPace(traces, fit, character, duration, strides);
  const belt: Belt = {
    speed: declared.speed ?? pace.speed ?? 0,
    heading: declared.heading ?? pace.heading ?? 0,
    turn: declared.turn ?? fit?.turn ?? 0,
    centre,
  };

  const referenceFor = (under: Belt): SlideReference => {
    const slideUnit =
      under.speed > 0 && pace.stride && pace.stride >= shortestStride ? pace.stride : legLength;
    return {
      belt: { ...under, direction: directionOf(AXIS_VECTORS[character.forward], under.heading) },
      secondsPerStep: duration / samples,
      slideUnit: fit ? slideUnit : null,
      slideLimit: fit ? LIMITS.slide[profile] * slideUnit : Infinity,
      sinkLevel: locomotion ? ground - LIMITS.depth[profile] * legLength : -Infinity,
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
  const measurement: Measurement = {
    samples,
    locomotion,
    hasStance: !!fit,
    openness,
    rootMotion,
    travel,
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
        midStance: steps ? pushPhaseOf(foot, loop, strides) : midStanceOf(runs, samples, strides),
        outline: outlineAtMidStance(leg, foot, runs, traces, CONTACT_BAND * legLength),
      };
    }),
    massCentre: traceMass(character, clip, traces),
  };
  if (locomotion) for (const leg of measurement.legs) markUnplanted(leg, !!fit, legLength, profile);
  return { ...measurement, gait: fit ? nameGait(legs, measurement, clip.name) : null };
}

function followFeet(character: Character, clip: Clip, locomotion: boolean): [Traces, FootMotion] {
  const rate = SAMPLES_PER_STRIDE / (character.legs.length > MANY_LEGS ? 2 : 1);
  const traces = traceFeet(character, clip, rate);
  const footMotion = describeFootMotion(traces, character.legLength);
  if (!locomotion) return [traces, { ...footMotion, steps: false, strides: 1 }];
  if (footMotion.strides === 1) return [traces, footMotion];
  const finer = traceFeet(character, clip, Math.min(MOST_SAMPLES, rate * footMotion.strides));
  return [finer, describeFootMotion(finer, character.legLength)];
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

function traceMass({ rig, mass }: Character, clip: Clip, { samples, travel }: Traces): Float32Array {
  const poseAt = createPoser(rig, clip, rig.order);
  const count = samples / MASS_INTERVAL;
  const centres = Array.from({ length: count + 1 }, (_, index) =>
    centreOfMass(mass.points, poseAt(index / count)),
  );
  return new Float32Array(3 * samples).map((_, index) => {
    const [sample, axis] = [Math.floor(index / 3), index % 3];
    const before = Math.floor(sample / MASS_INTERVAL);
    const at = lerp(centres[before][axis], centres[before + 1][axis], sample / MASS_INTERVAL - before);
    return at - (travel[axis] * sample) / samples;
  });
}
