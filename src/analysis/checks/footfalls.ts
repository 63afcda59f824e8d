import { AXIS_VECTORS, type Leg } from '../../anatomy/anatomy.js';
import { GAITS } from '../../gait/table.js';
import { directionOf, fract, wrapDegrees } from '../../math/core.js';
import type { Character } from '../../character/character.js';
import type { Clip } from '../../rig/clip.js';
import { readName, saysBackward } from '../clip-name.js';
import { estimateLocomotion } from '../locomotion.js';
import { isJudgedOnBelt } from './stance.js';
import type { LegMeasurement } from '../measurement.js';
import { stanceOf } from '../plant.js';
import { findRuns, highest, maxBy, mean, phaseGap, spread } from '../../math/series.js';
import { degrees, percent, type Check, type CheckContext, type Fault } from './check.js';

/** Of a stride: how far from opposite the two legs of a pair may be in a symmetric gait. A canter is 0.2 off. */
const SYMMETRY = 0.14;
/** Degrees off the fore-and-aft line beyond which one leg leads and the other follows. */
const STRAIGHT = 20;

export const checkDirection: Check = ({ character, clip, measurement, limits, declared }) => {
  const { heading, hasStance } = measurement;
  if (heading === null) return hasStance ? [] : undefined;
  const intended = declared.heading ?? 0;
  const isMeant = saysBackward(clip.name, character.rig.clips) || Math.abs(wrapDegrees(intended)) > 90;
  const value = Math.abs(heading);
  if (isMeant || value <= limits.heading || maySayBackward(character, clip)) return [];
  return [
    {
      phase: measurement.legs[0].contacts[0]?.[0] ?? 0,
      value,
      limit: limits.heading,
      message: `The feet push the wrong way: the walker would travel backward, ${degrees(value)} from where it faces.`,
      hint: 'Reverse the keys in time, so that the low foot moves back. If it is meant to go backward, say so in its name; if the rig faces the other way, set `forward`.',
    },
  ];
};

/** Whether a name that cannot be read might say so: it is in another script, or another clip is the forward walk. */
function maySayBackward(character: Character, { name }: Clip): boolean {
  if (/[^\P{L}a-zA-Z]/u.test(name)) return true;
  const goesAhead = (other: Clip): boolean =>
    Math.abs(estimateLocomotion(character, other)?.heading ?? 180) < STRAIGHT;
  const { travels } = readName(name);
  return (
    !travels &&
    character.rig.clips.some(
      (other) => other.name !== name && !readName(other.name).travels && goesAhead(other),
    )
  );
}

export const checkLimp: Check = (context) => {
  const { character, measurement } = context;
  if (!isJudgedOnBelt(context)) return undefined;
  const { legs, belt } = measurement;
  if (belt.turn !== 0 || Math.abs(Math.abs(belt.heading) - 90) < 90 - STRAIGHT) return [];
  const pairs = character.legs.flatMap(({ side, pair }, left) => {
    const right = character.legs.findIndex((other) => other.pair === pair && other.side === 'right');
    const isWhole = side === 'left' && right >= 0 && legs[left].duty > 0 && legs[right].duty > 0;
    return isWhole ? [[left, right]] : [];
  });
  const alternates = (phaseOf: (leg: LegMeasurement) => number): boolean =>
    pairs.every(
      ([left, right]) => Math.abs(phaseGap(phaseOf(legs[left]) + 0.5, phaseOf(legs[right]))) <= SYMMETRY,
    );
  // A bad limp moves the middle of one stance, but may leave its touch-down where it was.
  const isSymmetric = alternates((leg) => leg.midStance) || alternates((leg) => leg.midStance - leg.duty / 2);
  return isSymmetric ? pairs.flatMap(([left, right]) => compareSides(context, left, right)) : [];
};

function compareSides(context: CheckContext, left: number, right: number): Fault[] {
  const { character, measurement, limits } = context;
  const { legs } = measurement;
  const blame = (isLeft: boolean): { leg: number; phase: number; name: string; other: string } => {
    const [leg, other] = isLeft ? [left, right] : [right, left];
    return {
      leg,
      phase: legs[leg].contacts[0][0],
      name: character.legs[leg].name,
      other: character.legs[other].name,
    };
  };
  const dutyGap = Math.abs(legs[left].duty - legs[right].duty);
  if (dutyGap > limits.dutyGap) {
    const { leg, phase, name, other } = blame(legs[left].duty < legs[right].duty);
    const duties = [legs[left].duty, legs[right].duty].sort().map(percent);
    const message = `Foot ${name} is down for ${duties[0]} of the time, against ${duties[1]} for ${other}.`;
    return [{ leg, phase, value: dutyGap, limit: limits.dutyGap, message }];
  }
  if (!measurement.stride) return [];
  // Feet that slide leave no clear prints, so then it is how far each one sweeps that is compared.
  const slides = [left, right].some((leg) => (legs[leg].slide ?? 0) > limits.slide);
  const rightLead = slides
    ? spread(placesOf(legs[right], context)) - spread(placesOf(legs[left], context))
    : 2 * fract(printOf(legs[right], context) - printOf(legs[left], context)) - 1;
  const value = Math.abs(rightLead);
  if (value <= limits.stepGap) return [];
  const { leg, phase, name, other } = blame(rightLead > 0);
  const message = `Foot ${name} takes a shorter step than ${other}, by ${percent(value)} of a stride.`;
  return [{ leg, phase, value, limit: limits.stepGap, message, kind: 'step' }];
}

/** Per sample, how far along the heading a foot is, in strides. */
function placesOf({ path }: LegMeasurement, { character, measurement }: CheckContext): Float64Array {
  const { samples, stride, heading } = measurement;
  const [aheadX, , aheadZ] = directionOf(AXIS_VECTORS[character.forward], heading ?? 0);
  return new Float64Array(samples).map(
    (_, at) => (path[3 * at] * aheadX + path[3 * at + 2] * aheadZ) / (stride || 1),
  );
}

/** Where along the belt a foot leaves its print, in strides. */
function printOf(leg: LegMeasurement, context: CheckContext): number {
  const { samples, strides } = context.measurement;
  const places = placesOf(leg, context);
  const prints = stanceOf(leg).map((sample) => places[sample] + (sample / samples) * strides);
  return prints[0] + mean(prints.map((print) => phaseGap(prints[0], print)));
}

export const checkSupport: Check = (context) => {
  const { character, measurement, limits } = context;
  if (!measurement.hasStance) return undefined;
  if (mayFly(context)) return [];
  // There is no telling when a foot that floats was meant to bear weight.
  if (measurement.legs.some((leg) => leg.contacts.length === 0)) return undefined;
  const { samples, strides } = measurement;
  const stances = measurement.legs.map((leg) => new Set(stanceOf(leg)));
  const longestWithout = (isAmong: (leg: Leg) => boolean): { phase: number; value: number } => {
    const among = stances.filter((_, leg) => isAmong(character.legs[leg]));
    const gaps = among.length > 0 ? findRuns(samples, (at) => !among.some((stance) => stance.has(at))) : [];
    const { start = 0, length = 0 } = maxBy(gaps, (gap) => gap.length) ?? {};
    return { phase: fract((start + length / 2) / samples), value: (length / samples) * strides };
  };

  const flight = longestWithout(() => true);
  if (flight.value > limits.flight) {
    return [
      {
        ...flight,
        limit: limits.flight,
        message: `No foot is down for ${percent(flight.value)} of a stride.`,
      },
    ];
  }
  if (character.legs.length < 4) return [];
  const middle = highest(character.legs.map((leg) => leg.pair)) / 2;
  const halves: Record<string, (leg: Leg) => boolean> = {
    'left side': (leg) => leg.side === 'left',
    'right side': (leg) => leg.side === 'right',
    front: (leg) => leg.pair <= middle,
    rear: (leg) => leg.pair >= middle,
  };
  const overhangs = Object.entries(halves).map(([half, isAmong]): Fault => {
    const overhang = longestWithout(isAmong);
    const message = `The whole ${half} is off the ground for ${percent(overhang.value)} of a stride.`;
    return { ...overhang, limit: limits.overhang, message };
  });
  const worst = maxBy(overhangs, (fault) => fault.value);
  return worst && worst.value > limits.overhang ? [worst] : [];
};

/** Whether a flight phase is allowed. It never is in a keyed clip named as a walk. */
function mayFly({ clip, measurement, generated }: CheckContext): boolean {
  const flies = (name: string | null): boolean => GAITS.some((gait) => gait.name === name && gait.flies);
  if (generated) return flies(generated.gait);
  const { walks, runs } = readName(clip.name);
  return !walks && (runs || flies(measurement.gait));
}
