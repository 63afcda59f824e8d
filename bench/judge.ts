/** Times measuring and judging one clip. Run with `npx tsx bench/judge.ts`. */
import { cpus } from 'node:os';
import { judgeClip } from '../src/analysis/judge.js';
import { measureClip } from '../src/analysis/measure.js';
import { createCharacter } from '../src/character/character.js';
import { formulaWalk } from '../test/support/formula-walk.js';
import { median, processorTime } from './measure.js';
import { JOINTS, skinnedBiped, VERTICES } from './skinned-biped.js';

const WARM_RUNS = 20;

function time(title, rig) {
  const character = createCharacter(rig);
  const runs = Array.from({ length: WARM_RUNS + 1 }, () => {
    // A fresh clip each time, as after a slider move, so that nothing is remembered of it.
    const clip = { ...rig.clips[0] };
    const used = processorTime();
    const start = performance.now();
    const measurement = measureClip(character, clip);
    const measured = performance.now();
    const { verdict } = judgeClip(character, clip, measurement);
    const total = performance.now() - start;
    return { measure: measured - start, total, processor: processorTime() - used, verdict };
  });
  const [first, ...warm] = runs;
  const usual = (part) => median(warm.map((run) => run[part]));
  const said = (total, processor) => `${total.toFixed(0)} ms (${processor.toFixed(0)} ms of CPU)`;
  console.log(`${title}: ${character.legs.length} legs, ${first.verdict}`);
  console.log(`  first run ${said(first.total, first.processor)}`);
  console.log(
    `  warm ${said(usual('total'), usual('processor'))}, of which measuring ${usual('measure').toFixed(0)} ms`,
  );
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
time(`${JOINTS} joints, skinned, ${VERTICES} vertices`, skinnedBiped());
time('42 legs, 256 hinges', formulaWalk({ legs: 42 }).rig);
