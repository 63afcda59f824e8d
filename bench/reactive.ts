// Times one step of the 40-legged centipede on each terrain. Run with: npx tsx bench/reactive.ts
import { createCharacter } from '../src/character/character.js';
import { Simulation } from '../src/reactive/simulation.js';
import { proportionsOf } from '../src/reactive/proportions.js';
import { builtInTerrain } from '../src/terrain/built-in.js';
import { TERRAIN_NAMES } from '../src/terrain/terrain.js';
import { loadWalker } from '../src/walkers/index.js';
import { median, timed } from './measure.js';

const BUDGET_MS = 0.3;
/** The first half of the rounds warms up. */
const ROUNDS = 30;
const STEPS_IN_A_ROUND = 120;

const { rig } = await loadWalker('centipede');
const character = createCharacter(rig);

for (const name of TERRAIN_NAMES) {
  const simulation = new Simulation(character, builtInTerrain(name, proportionsOf(character)), {});
  const rounds = Array.from({ length: ROUNDS }, () =>
    timed(() => {
      for (let step = 0; step < STEPS_IN_A_ROUND; step++) simulation.step();
    }),
  );
  const time = median(rounds.slice(ROUNDS / 2)) / STEPS_IN_A_ROUND;
  console.log(`${character.legs.length} legs, ${name}: ${time.toFixed(3)} ms a step (budget ${BUDGET_MS})`);
  if (time > BUDGET_MS) process.exitCode = 1;
}
