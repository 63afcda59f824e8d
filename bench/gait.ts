// Times a re-solve of a walk, as when a slider is dragged. Run with: npx tsx bench/gait.ts
import { createCharacter } from '../src/character/character.js';
import { generateGait } from '../src/gait/generate.js';
import { loadWalker } from '../src/walkers/index.js';
import { buildFigure } from '../test/support/figures.js';
import { human } from '../test/support/menagerie.js';
import { median, timed } from './measure.js';

/** The first half of the runs warms up. */
const RUNS = 200;

const [hexapod, centipede] = await Promise.all(['fortress', 'centipede'].map(loadWalker));
// The least speed tried is in leg lengths a second, and the budget in milliseconds.
const CASES = [
  { name: 'hexapod', rig: hexapod.rig, least: 0.6, budget: 5 },
  { name: 'person', rig: buildFigure(human()), least: 0.6, budget: 25 },
  { name: 'centipede', rig: centipede.rig, least: 0.3, budget: 25 },
  { name: 'centipede, fitted', rig: centipede.rig, least: 40, budget: 25 },
];

for (const { name, rig, least, budget } of CASES) {
  const character = createCharacter(rig);
  const runs = Array.from({ length: RUNS }, (_, run) => {
    const speed = (least + (run % 10) / 10) * character.legLength;
    return timed(() => generateGait(character, { gait: 'walk', profile: rig.conventions.profile, speed }));
  });
  const time = median(runs.slice(RUNS / 2));
  console.log(`${name}: ${time.toFixed(1)} ms a solve (budget ${budget})`);
  if (time > budget) process.exitCode = 1;
}
