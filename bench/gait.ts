// Times a re-solve of each built-in's walk, as when a slider is dragged, and a bare leg solve.
// Run with: npx tsx bench/gait.ts
import { findAnatomy } from '../src/anatomy/find-anatomy.js';
import { figureOf } from '../src/gait/figure.js';
import { generateGait } from '../src/gait/generate.js';
import { newTransform } from '../src/math/rigid-transform.js';
import { loadWalker, WALKER_NAMES } from '../src/walkers/index.js';
import { median, timed } from './measure.js';

/** The median of `runs` timings in milliseconds, after as many to warm up. */
function usualTime(runs, work) {
  const times = Array.from({ length: 2 * runs }, (_, run) => timed(() => work((run % runs) / runs)));
  return Number(median(times.slice(runs)).toFixed(2));
}

const rows = {};
for (const name of WALKER_NAMES) {
  const { rig } = await loadWalker(name);
  const anatomy = findAnatomy(rig);
  const walk = (pace) =>
    generateGait(rig, anatomy, { gait: 'walk', profile: 'machine', speed: pace * anatomy.legLength });
  const { limbs, pose } = figureOf(rig, anatomy, {});
  const [carrier, goal] = [newTransform(), newTransform()];
  rows[name] = {
    legs: limbs.length,
    'cycle (ms)': usualTime(60, (share) => walk(0.3 + share)),
    'fitted cycle (ms)': usualTime(30, (share) => walk(40 + 10 * share)),
    '200 leg solves (ms)': usualTime(200, (share) => {
      for (let count = 0; count < 200; count++) {
        const { solver } = limbs[count % limbs.length];
        goal.translation[1] = goal.translation[2] = 0.2 * share * anatomy.legLength;
        solver.solve(carrier, goal);
        solver.write(pose);
      }
    }),
  };
}
console.table(rows);
