/** Times `check` on a five-minute BVH take at 120 frames a second. Run with `npx tsx bench/long-take.ts`. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from '../src/core-node.js';
import { bvhTake, PERSON } from '../test/support/bvh-take.js';
import { processorTime } from './measure.js';

const TAKES = {
  'one straight walk': {},
  'walks, turns and stops': {
    speedAt: (time) => (time % 30 < 26 ? PERSON.speed : 0),
    turnAt: (time) => (time % 10 > 7 ? 40 : 0),
  },
};

const [file] = process.argv.slice(2);
if (file) {
  const [start, used] = [performance.now(), processorTime()];
  const { clips } = await check(file);
  const [seconds, processor] = [performance.now() - start, processorTime() - used].map((ms) =>
    (ms / 1000).toFixed(1),
  );
  const strides = clips.reduce((total, clip) => total + clip.strides, 0);
  const verdicts = [...new Set(clips.map(({ verdict }) => verdict))].join(' and ');
  const memory = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  console.log(
    `  ${seconds} s (${processor} s of CPU), ${memory} MB at most; ${strides} strides in ${clips.length} parts, ${verdicts}`,
  );
} else {
  console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
  const folder = mkdtempSync(join(tmpdir(), 'long-take-'));
  try {
    for (const [title, options] of Object.entries(TAKES)) {
      const path = join(folder, 'take.bvh');
      writeFileSync(path, bvhTake({ seconds: 300, fps: 120, hasFingers: true, ...options }));
      console.log(`${title}: 62 joints, ${Math.round(statSync(path).size / 1e6)} MB`);
      // In a process of its own, so that making the take does not count towards its memory.
      execFileSync(process.execPath, [...process.execArgv, process.argv[1], path], { stdio: 'inherit' });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
