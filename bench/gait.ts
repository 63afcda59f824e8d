// Times a re-solve of the 40-legged centipede's walk, as when a slider is dragged. Run with: npx tsx bench/gait.ts
import { createCharacter } from '../src/character/character.js';
import { generateGait } from '../src/gait/generate.js';
import { loadWalker } from '../src/walkers/index.js';
import { median, timed } from './measure.js';

const BUDGET_MS = 25;
/** The first half of the runs warms up. */
const RUNS = 60;
/** The least speed tried, in leg lengths a second. */
const SPEEDS = { usual: 0.3, fast: 40 };

const { rig } = await loadWalker('centipede');
const character = createCharacter(rig);

for (const [name, least] of Object.entries(SPEEDS)) {
  const runs = Array.from({ length: RUNS }, (_, run) => {
    const speed = (least + (run % 10) / 10) * character.legLength;
    return timed(() => generateGait(character, { gait: 'walk', profile: 'machine', speed }));
  });
  const time = median(runs.slice(RUNS / 2));
  console.log(`${character.legs.length} legs, ${name}: ${time.toFixed(1)} ms a solve (budget ${BUDGET_MS})`);
  if (time > BUDGET_MS) process.exitCode = 1;
}
