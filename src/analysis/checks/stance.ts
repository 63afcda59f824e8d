import { isBareSkeleton } from '../../character/character.js';
import { CONTACT_BAND } from '../contacts.js';
import { FootState } from '../measurement.js';
import { flatnessOf, heightsOf, isStiffWalk, stanceOf } from '../plant.js';
import { isOnePiece } from '../stance.js';
import { rounded, significant } from '../report.js';
import { findRuns, indicesOf, lowest, maxBy, percentile, spread } from '../../math/series.js';
import { eachLeg, percent, type Check, type CheckContext, type Fault } from './check.js';

export const checkStance: Check = (context) => {
  const { measurement, character, limits } = context;
  if (measurement.swings && character.legs.every(isOnePiece)) {
    const message =
      'The legs are of one piece and swing like pendulums, so no foot lifts or lies flat. The belt runs at the speed at which they slide least.';
    const hint =
      'That is usual for blocky walkers. For planted feet, give each leg a knee, or lift it on its way forward.';
    const [swinging] = describeSwinging(context);
    return [
      context.profile === 'creature'
        ? { ...swinging, leg: undefined, message, hint, form: 'stiff' }
        : swinging,
    ];
  }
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
      isSure: true,
    },
  ];
}

export const checkSlide: Check = (context) => {
  const { measurement, limits, character, declared } = context;
  const { hasStance, swings, belt, stride, slideAtFootSpeed } = measurement;
  if (!hasStance && !swings) return undefined;
  // A pendulum always slides, so it is blamed only for what a wrong speed adds, or for a skid.
  const limit = swings ? Math.min(limits.skid, limits.slide + (slideAtFootSpeed ?? Infinity)) : limits.slide;
  const isInStrides = belt.speed > 0 && !!stride;
  const faults = eachLeg(context, (measured, name) => {
    const { slide, slip, lift } = measured;
    // A foot that never lifts has been reported for that.
    const shuffles = hasStance && lift < limits.lift * character.legLength;
    if (slide === null || slide <= limit) return undefined;
    const strides =
      isInStrides || !stride ? slide : (slide * character.legLength) / Math.max(stride, character.legLength);
    const skids = declared.speed !== undefined && strides > limits.skid;
    if (shuffles && !skids) return undefined;
    const stance = stanceOf(measured);
    const marked = stance.filter((sample) => measured.states[sample] === FootState.sliding);
    const worst = maxBy(marked.length > 0 ? marked : stance, (sample) => slip[sample]) ?? 0;
    // As the report's table has it.
    const value = rounded(slide, 4);
    return {
      phase: worst / slip.length,
      value,
      limit,
      message: `Foot ${name} slides by ${percent(value)} of ${isInStrides ? 'a stride' : 'the leg length'} while it is down.`,
      form: skids ? 'skid' : undefined,
      isSure: skids,
    };
  });
  if (faults.length === 0 && !isJudgedOnBelt(context)) return undefined;
  const hint = faults.length > 0 ? hintAtSlide(context) : '';
  return faults.map((fault) => ({ ...fault, hint }));
};

/** Whether the feet take steps, or do all that their legs allow. */
export function isJudgedOnBelt({ character, measurement, profile }: CheckContext): boolean {
  return measurement.hasStance || isStiffWalk(character, measurement, profile);
}

function hintAtSlide({ measurement, limits }: CheckContext): string {
  const { belt, rootMotion, slideAtFootSpeed } = measurement;
  const footSpeed = measurement.footSpeed ?? 0;
  const speed = significant(footSpeed, 3);
  const evenly =
    'Make the stance keys linear, so that every planted foot moves straight back at one steady speed';
  if (slideAtFootSpeed === null) {
    return `${evenly}: ${speed} units a second fits best, but no speed fits the whole stance.`;
  }
  if (slideAtFootSpeed > (measurement.swings ? limits.skid : limits.slide)) {
    return `The feet slide least at speed ${speed}, but even then they slide. ${evenly}.`;
  }
  const rate = significant(belt.speed / footSpeed, 3);
  const orRate = rate > 0 && !rootMotion ? `, or play the clip at ${rate} times its rate` : '';
  return `The feet would ${measurement.swings ? 'slide least' : 'not slide'} at speed ${speed}. Move the ${rootMotion ? 'root' : 'unit'} at that speed${orRate}.`;
}

export const checkScuff: Check = (context) => {
  const { measurement, character, limits } = context;
  if (!measurement.hasStance) return isJudgedOnBelt(context) ? [] : undefined;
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
    // A living foot clears the floor by less than a guessed sole may be out.
    const limit = limits.clearance - (isBareSkeleton(character) ? CONTACT_BAND : 0);
    if (value >= limit) return undefined;
    return {
      phase: worst / samples,
      value,
      limit,
      message: `Foot ${name} strikes the ground as it swings forward.`,
    };
  });
};
