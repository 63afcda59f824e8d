// Plants the feet of an in-place cycle on a belt. Each round poses the legs, looks at the soles, and corrects what is left.
import { vec3 } from 'gl-matrix';
import type { Measurement } from '../analysis/measurement.js';
import type { Character } from '../character/character.js';
import { densestKeys } from '../clip/keys.js';
import type { SampledClip } from '../clip/sampled-clip.js';
import type { BeltMotion } from '../math/belt.js';
import { newVec3 } from '../math/core.js';
import { highest, minBy } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { FootPlan } from './foot-plan.js';
import type { LegMover } from './leg-mover.js';
import { LegPoser } from './leg-poser.js';
import { easeReach } from './reach.js';
import { envelopeOf } from './smooth.js';
import { Stances, type End } from './stances.js';

export interface PlantRequest {
  /** Of the clip that is to be planted. */
  measurement: Measurement;
  belt: BeltMotion;
  /** Per leg: whether it needs planting at all, and how it is moved. */
  plants: boolean[];
  movers: LegMover[];
  /** False to set only the heights of the feet, and leave their slide. */
  locks: boolean;
  /** Whether stances may be shortened until no foot is down. */
  mayFly: boolean;
  /** False when they were shortened before. */
  mayShorten: boolean;
}

/** Keys a stride: between this many, a planted foot strays by under 0.1% of a stride. A long take gets half. */
const KEYS = 60;
const MANY_STRIDES = 16;
const MOST_ROUNDS = 5;
/** Leg lengths: an error that is not worth another round. */
const CLOSE_ENOUGH = 0.003;
/** Leg lengths: a stance is shortened, where it can be, before the hips go lower than this. */
const HIP_GIVE = 0.04;
/** Of a stride: the time each way over which the change to a swinging leg is smoothed. */
const RELAXING = 0.04;
/** Of a stance: the least that is kept of it. */
const LEAST_KEPT = 0.7;

export function plantFeet(character: Character, clip: Clip, request: PlantRequest): Clip {
  const { legs, legLength, ground } = character;
  const { measurement, belt, plants, movers, locks, mayFly } = request;
  const steps = stepsFor(clip, measurement);
  const perStride = steps / measurement.strides;
  const poser = new LegPoser(character, clip, steps, movers);
  const { feet } = poser.solve([], new Float64Array(steps));
  const stances = new Stances(character, feet, measurement, belt, mayFly);
  const on = {
    ground,
    legLength,
    perStride,
    belt: locks ? belt : undefined,
    secondsPerStep: clip.duration / steps,
  };

  /** Shortens the stances that would pull the hips too low, a frame at a time. */
  const planFoot = (leg: number): FootPlan => {
    const runs = stances.runs[leg];
    const least = runs.map(({ length }) =>
      measurement.swings ? 0 : request.mayShorten ? LEAST_KEPT * length : length,
    );
    for (;;) {
      const inOrder = runs.toSorted((first, second) => first.start - second.start);
      const plan = new FootPlan(on, feet[leg], poser.frames[leg], inOrder);
      const excessAt = (frame: number): number =>
        plan.dropAt(frame % steps) - Math.min(HIP_GIVE * legLength, poser.hipRoom[frame % steps]);
      const shortened = runs.filter((run, index) => {
        const ends: [End, number][] = [
          ['first', excessAt(run.start)],
          ['last', excessAt(run.start + run.length)],
        ];
        ends.sort(([, one], [, other]) => other - one);
        return (
          run.length - 1 >= least[index] &&
          ends.some(([end, excess]) => excess > 0 && stances.release(run, end))
        );
      });
      if (shortened.length === 0) return plan;
    }
  };
  const plans = legs.map((_, leg) =>
    plants[leg] && stances.runs[leg].length > 0 ? planFoot(leg) : undefined,
  );

  const playRound = (): { keys: SampledClip; error: number } => {
    const needed = poser.hipRoom.map((room, frame) =>
      Math.min(
        room,
        highest(plans, (plan) => plan?.dropAt(frame) ?? 0),
      ),
    );
    const drops = envelopeOf(
      needed.map((drop) => drop - (CLOSE_ENOUGH / 3) * legLength),
      perStride,
      legLength,
    );
    const eased = plans.map(
      (plan, leg) => plan && easeReach(poser.frames[leg], plan, drops, perStride, legLength),
    );
    const offsets = plans.map((plan, leg) =>
      plan?.offsets.map((offset, frame) => vec3.add(newVec3(), offset, eased[leg]![frame])),
    );
    const posed = poser.solve(offsets, drops);
    const errors = plans.map(
      (plan, leg) => plan?.correct(posed.feet[leg], eased[leg]!, posed.reliefs[leg]) ?? 0,
    );
    return { keys: posed.keys, error: highest(errors) };
  };
  const rounds = [playRound()];
  while (rounds.length < MOST_ROUNDS && rounds[rounds.length - 1].error > CLOSE_ENOUGH)
    rounds.push(playRound());
  const { keys } = minBy(rounds, ({ error }) => error);
  plans.forEach((plan, leg) => plan && poser.relax(keys, leg, plan.grips, RELAXING * perStride));
  return poser.clipWith(keys);
}

/** Keys fall on the animator's own, where those are even. */
function stepsFor(clip: Clip, { strides, swings }: Measurement): number {
  // A leg that only swings is down for a moment, and rolls fast through it.
  const wanted = (KEYS * strides * (swings ? 2 : 1)) / (strides > MANY_STRIDES ? 2 : 1);
  const own = Math.max(1, densestKeys(clip).length - 1);
  return own * Math.ceil(wanted / own - 0.2);
}
