import { CONTACT_BAND } from '../contacts.js';
import { FootState } from '../measurement.js';
import { flatnessOf, heightsOf, stanceOf } from '../plant.js';
import { significant } from '../report.js';
import { findRuns, indicesOf, lowest, maxBy, percentile, spread } from '../../math/series.js';
import { eachLeg, percent, type Check, type CheckContext, type Fault } from './check.js';

export const checkStance: Check = (context) => {
  const { measurement, character, limits } = context;
  const shuffles = eachLeg(context, (measured, name) => {
    // With no stance there is no level to lift from, and a pendulum's whole arc counts.
    const value = (measurement.hasStance ? measured.lift : spread(heightsOf(measured))) / character.legLength;
    if (value >= limits.lift) return undefined;
    return {
      phase: 0,
      value,
      limit: limits.lift,
      message: `Foot ${name} shuffles: it ${value < 0.0005 ? 'does not lift' : `lifts by only ${percent(value)} of the leg length`}.`,
      hint: 'Fold the leg on its way forward, so that the foot clears the ground by about a tenth of the leg length.',
      kind: 'shuffle',
    };
  });
  if (!measurement.hasStance) return shuffles.length > 0 ? shuffles : describeSwinging(context);
  const arcs = eachLeg(context, (measured, name, leg) => {
    if (measured.contacts.length === 0 || shuffles.some((fault) => fault.leg === leg)) return undefined;
    const heights = heightsOf(measured);
    const value = flatnessOf(measured, character.legLength);
    if (value >= limits.flatness) return undefined;
    return {
      phase: heights.indexOf(lowest(heights)) / heights.length,
      value,
      limit: limits.flatness,
      message: `Foot ${name} arcs past the ground and never runs flat along it.`,
    };
  });
  return [...shuffles, ...arcs];
};

function describeSwinging(context: CheckContext): Fault[] {
  const { measurement, limits } = context;
  const heights = heightsOf(measurement.legs[0]);
  return [
    {
      leg: 0,
      phase: heights.indexOf(lowest(heights)) / heights.length,
      value: Math.min(measurement.openness, limits.openness),
      limit: limits.openness,
      message:
        'No foot takes a step: each returns along much the same path as it went, instead of pushing low and returning high.',
    },
  ];
}

export const checkSlide: Check = (context) => {
  const { measurement, limits, character } = context;
  if (!measurement.hasStance) return undefined;
  const faults = eachLeg(context, (measured, name) => {
    const { slide, slip, lift } = measured;
    // A foot that never lifts has been reported for that.
    if (slide === null || slide <= limits.slide || lift < limits.lift * character.legLength) return undefined;
    const stance = stanceOf(measured);
    const marked = stance.filter((sample) => measured.states[sample] === FootState.sliding);
    const worst = maxBy(marked.length > 0 ? marked : stance, (sample) => slip[sample]) ?? 0;
    const unit = measurement.belt.speed > 0 && measurement.stride ? 'a stride' : 'the leg length';
    return {
      phase: worst / slip.length,
      value: slide,
      limit: limits.slide,
      message: `Foot ${name} slides by ${percent(slide)} of ${unit} while it is down.`,
    };
  });
  const hint = faults.length > 0 ? hintAtSlide(context) : '';
  return faults.map((fault) => ({ ...fault, hint }));
};

function hintAtSlide({ measurement, limits }: CheckContext): string {
  const { belt, rootMotion, slideAtFootSpeed } = measurement;
  const footSpeed = measurement.footSpeed ?? 0;
  const speed = significant(footSpeed, 3);
  const evenly =
    'Make the stance keys linear, so that every planted foot moves straight back at one steady speed';
  if (slideAtFootSpeed === null) {
    return `${evenly}: ${speed} units a second fits best, but no speed fits the whole stance.`;
  }
  if (slideAtFootSpeed > limits.slide) {
    return `The feet slide least at speed ${speed}, but even then they slide. ${evenly}.`;
  }
  const rate = significant(belt.speed / footSpeed, 3);
  const orRate = rate > 0 && !rootMotion ? `, or play the clip at ${rate} times its rate` : '';
  return `The feet would not slide at speed ${speed}. Move the ${rootMotion ? 'root' : 'unit'} at that speed${orRate}.`;
}

export const checkScuff: Check = (context) => {
  const { measurement, character, limits } = context;
  if (!measurement.hasStance) return undefined;
  const { samples } = measurement;
  return eachLeg(context, (measured, name) => {
    if (measured.contacts.length === 0 || measured.lift < limits.lift * character.legLength) return undefined;
    const heights = heightsOf(measured);
    const stance = stanceOf(measured);
    const level = percentile(
      stance.map((sample) => heights[sample]),
      0.5,
    );
    const isDown = new Set(stance);
    const isClear = (sample: number): boolean => heights[sample] > level + CONTACT_BAND * character.legLength;
    const midSwing = findRuns(samples, (sample) => !isDown.has(sample)).flatMap((swing) => {
      const whole = indicesOf(swing, samples);
      const aloft = whole.slice(Math.max(0, whole.findIndex(isClear)), whole.findLastIndex(isClear) + 1);
      return [...aloft, ...indicesOf(swing, samples, 0.25)];
    });
    const worst = maxBy(midSwing, (sample) => -heights[sample]);
    if (worst === undefined) return undefined;
    const value = (heights[worst] - level) / character.legLength;
    if (value >= limits.clearance) return undefined;
    return {
      phase: worst / samples,
      value,
      limit: limits.clearance,
      message: `Foot ${name} strikes the ground as it swings forward.`,
    };
  });
};
