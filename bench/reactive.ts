import { getHeapStatistics } from 'node:v8';
import { findAnatomy } from '../src/anatomy/find-anatomy.js';
import { Simulation } from '../src/reactive/simulation.js';
import type { TerrainName } from '../src/terrain/terrain.js';
import { buildTerrain } from '../src/terrain/built-in.js';
import { loadWalker } from '../src/walkers/index.js';
import { lengthened } from '../test/support/long-walker.js';
import { median, processorTime } from './measure.js';

const CASES = [
  [40, 'walls'],
  [200, 'walls'],
  [500, 'walls'],
  [1000, 'walls'],
  [2000, 'walls'],
  [200, 'flat'],
  [200, 'bumps'],
] as const;
/** Many laps, so that the engine has compiled even the code for corners. Until then it boxes every number. */
const WARM_UP_STEPS = 100_000;
/** A minute for each walker. They take turns, so that a busy spell of the machine falls on all alike. */
const ROUNDS = 30;
const STEPS_IN_A_ROUND = 120;

const { rig: centipede } = await loadWalker('centipede');
const anatomy = findAnatomy(centipede);

function simulate(legs: number, name: TerrainName): Simulation {
  const walker = lengthened(centipede, anatomy, legs / 2);
  return new Simulation(walker.rig, walker.anatomy, buildTerrain(name, walker.rig, walker.anatomy), {});
}

function run(simulation: Simulation, steps: number): { milliseconds: number; bytes: number } {
  const [heap, start] = [getHeapStatistics().used_heap_size, processorTime()];
  for (let step = 0; step < steps; step++) simulation.step();
  return { milliseconds: processorTime() - start, bytes: getHeapStatistics().used_heap_size - heap };
}

const simulations = CASES.map(([legs, name]) => simulate(legs, name));
for (const name of ['walls', 'bumps'] as const) run(simulate(40, name), WARM_UP_STEPS);
const rounds = Array.from({ length: ROUNDS }, () => simulations.map((each) => run(each, STEPS_IN_A_ROUND)));
const ownBytes = median(rounds.map(() => run(simulations[0], 0).bytes));

console.table(
  CASES.map(([legs, terrain], index) => {
    const time = median(rounds.map((round) => round[index].milliseconds)) / STEPS_IN_A_ROUND;
    const bytes = median(rounds.map((round) => round[index].bytes)) - ownBytes;
    return {
      legs,
      terrain,
      'ms a step': Number(time.toFixed(3)),
      'µs a leg': Number(((1000 * time) / legs).toFixed(2)),
      'bytes a step': Number((bytes / STEPS_IN_A_ROUND).toFixed(1)),
    };
  }),
);
