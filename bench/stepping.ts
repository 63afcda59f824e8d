import { getHeapStatistics } from 'node:v8';
import { findAnatomy } from '../src/anatomy/find-anatomy.js';
import { Simulation } from '../src/stepping/simulation.js';
import { buildTerrain } from '../src/stepping/terrains.js';
import { loadWalker } from '../src/walkers/index.js';
import { lengthened } from '../test/support/long-walker.js';

const WARM_UP_LEG_STEPS = 200_000;
const ROUNDS = 61;
const LEG_STEPS_IN_A_ROUND = 8_000;

/** Milliseconds. Unlike the clock, it does not count the time that other programs take. */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function median(values: number[]): number {
  return values.sort((low, high) => low - high)[values.length >> 1];
}

/** Milliseconds and bytes a step. A round in which the collector ran shows a fall, and is left out. */
function measure(simulation: Simulation): [best: number, usual: number, bytes: number] {
  const legs = simulation.feet.length;
  const steps = Math.ceil(LEG_STEPS_IN_A_ROUND / legs);
  for (let step = 0; step < WARM_UP_LEG_STEPS / legs; step++) simulation.step();
  const [times, growths]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const [heap, start] = [getHeapStatistics().used_heap_size, processorTime()];
    for (let step = 0; step < steps; step++) simulation.step();
    times.push((processorTime() - start) / steps);
    growths.push((getHeapStatistics().used_heap_size - heap) / steps);
  }
  return [Math.min(...times), median(times), median(growths.filter((growth) => growth >= 0))];
}

const { rig: centipede } = await loadWalker('centipede');
const anatomy = findAnatomy(centipede);
console.log('legs  terrain    best ms  median ms   µs a leg  bytes a leg');
for (const [legs, name] of [
  [40, 'walls'],
  [200, 'walls'],
  [200, 'bumps'],
  [500, 'walls'],
  [1000, 'walls'],
  [2000, 'walls'],
] as const) {
  const walker = lengthened(centipede, anatomy, legs / 2);
  const terrain = buildTerrain(name, walker.rig, walker.anatomy);
  const [best, usual, bytes] = measure(new Simulation(walker.rig, walker.anatomy, terrain, {}));
  const figures = [
    best.toFixed(3),
    usual.toFixed(3),
    ((1000 * usual) / legs).toFixed(2),
    (bytes / legs).toFixed(1),
  ];
  console.log(`${legs}`.padStart(4), ` ${name} `, ...figures.map((figure) => figure.padStart(10)));
}
