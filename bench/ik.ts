// Times our two leg solvers beside Babylon's BoneIKController, on the same legs and targets.
// Run with: npx tsx bench/ik.ts
import { vec3 } from 'gl-matrix';
import { babylonLeg, freeLeg, hingeLeg, LEG_LENGTH, randomTrial, type Contender } from './ik-legs.js';
import { median, timed } from './measure.js';

const LEGS = 40;
const FRAMES = 500;
/** The contenders take turns, so that a busy spell of the machine falls on all alike. */
const WARM_UP_ROUNDS = 10;
const ROUNDS = 40;
/** How many times as fast as Babylon each of ours should be. */
const GOALS = { alone: 10, withMatrices: 3 };

const { placements, targets } = randomTrial(LEGS, FRAMES);
const contenders = Object.entries({
  'Babylon BoneIKController': babylonLeg,
  'ours, hinges (rig.json)': hingeLeg,
  'ours, free bones (glTF)': freeLeg,
}).map(([name, build]) => ({ name, legs: placements.map(build) }));

function solveFrame(legs: Contender[], frame: number, withMatrices: boolean): void {
  for (let leg = 0; leg < LEGS; leg++) {
    legs[leg].solve(targets, 3 * (frame * LEGS + leg));
    if (withMatrices) legs[leg].updateMatrices();
  }
}

/** Nanoseconds of processor time a leg. */
function timeOf(legs: Contender[], withMatrices: boolean): number {
  const milliseconds = timed(() => {
    for (let frame = 0; frame < FRAMES; frame++) solveFrame(legs, frame, withMatrices);
  });
  return (1e6 * milliseconds) / (LEGS * FRAMES);
}

/** Per target, the tip's distance from it in leg lengths. */
function errorsOf(legs: Contender[]): number[] {
  return Array.from({ length: LEGS * FRAMES }, (_, index) => {
    const leg = legs[index % LEGS];
    leg.solve(targets, 3 * index);
    return vec3.distance(leg.findTip(), [...targets.subarray(3 * index, 3 * index + 3)]) / LEG_LENGTH;
  });
}

const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
  contenders.map(({ legs }) => ({ alone: timeOf(legs, false), withMatrices: timeOf(legs, true) })),
).slice(WARM_UP_ROUNDS);

const rows = contenders.map(({ name, legs }, index) => {
  const errors = errorsOf(legs);
  const time = (work: keyof typeof GOALS): number =>
    Math.round(median(rounds.map((round) => round[index][work])));
  const lead = (work: keyof typeof GOALS): string => {
    const ratio = median(rounds.map((round) => round[0][work] / round[index][work]));
    return index === 0
      ? ''
      : `${ratio.toFixed(1)}× (${ratio >= GOALS[work] ? 'meets' : 'misses'} ${GOALS[work]}×)`;
  };
  const row = {
    'solve (ns)': time('alone'),
    lead: lead('alone'),
    'with matrices (ns)': time('withMatrices'),
    'lead with matrices': lead('withMatrices'),
    'mean error': (errors.reduce((sum, error) => sum + error) / errors.length).toExponential(1),
    'worst error': errors.reduce((worst, error) => Math.max(worst, error)).toExponential(1),
  };
  return [name, row];
});
console.table(Object.fromEntries(rows));
