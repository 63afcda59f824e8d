/** Times mending one cycle, with the checks before and after it. Run with `npx tsx bench/repair.ts`. */
import { cpus } from 'node:os';
import { createCharacter } from '../src/character/character.js';
import { mendMotion } from '../src/pipeline/mend.js';
import { median } from './measure.js';
import { JOINTS, skinnedBiped } from './skinned-biped.js';

const WARM_RUNS = 30;

const slides = ([x, y, z], { leg, progress }) => [x, y, z * (leg ? 0.7 : 1) + 0.04 * Math.sin(9 * progress)];
const FAULTS = {
  'feet that slide': { moveFoot: slides },
  'and a seam': {
    moveFoot: slides,
    bendLeg: ({ hip }, { phase }) => ({ hip: hip + 0.1 * phase }),
  },
};

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const [title, changes] of Object.entries(FAULTS)) {
  const rig = skinnedBiped(changes);
  const character = createCharacter(rig);
  const [first, ...warm] = Array.from({ length: WARM_RUNS + 1 }, () => {
    // A fresh clip each time, so that nothing is remembered of it.
    const motion = { clip: { ...rig.clips[0] }, declared: {} };
    const start = performance.now();
    const { fix } = mendMotion(character, motion, { fix: ['all'] });
    return { ...fix.report, time: performance.now() - start };
  });
  const { mended, slide } = first;
  console.log(
    `${JOINTS} joints, ${title}: mended ${mended.join(', ')}; slide ${slide.before} to ${slide.after}`,
  );
  console.log(
    `  first run ${first.time.toFixed(0)} ms, warm ${median(warm.map(({ time }) => time)).toFixed(0)} ms`,
  );
}
