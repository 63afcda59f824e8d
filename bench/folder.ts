/** Times `check` on folders of several sizes. Run with `npx tsx bench/folder.ts`, after a build. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { bipedRig } from '../test/browser/server/biped.mjs';
import { bin, writeIn } from '../test/cli/support.js';

const SIZES = [100, 300, 1000];

/** Loaded first, it reports for all of the command's threads. */
const PROBE = `import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;

/** No two models are alike, one in ten slides, and each has a key in the settings file. */
function fill(folder: string, size: number): void {
  const names = Array.from({ length: size }, (_, index) => `unit-${index}`);
  for (const [index, name] of names.entries())
    writeIn(folder, { [`${name}/rig.json`]: bipedRig({ late: index / size, slide: index % 10 === 0 }) });
  const files = Object.fromEntries(names.map((name) => [name, { ignore: ['foot-tilt'] }]));
  writeIn(folder, { 'walker-preview.json': { files } });
}

function timeCheck(title: string, folder: string, size: number, ...flags: string[]): string {
  const probe = `data:text/javascript,${encodeURIComponent(PROBE)}`;
  const start = performance.now();
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', probe, bin, 'check', '.', '--json', ...flags],
    { cwd: folder, encoding: 'utf8', maxBuffer: Infinity },
  );
  const clock = performance.now() - start;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trimEnd().split('\n').at(-1)!);
  const judged = JSON.parse(stdout).files.filter(({ clips }) => clips?.length).length;
  if (judged !== size) throw new Error(`Only ${judged} of ${size} models were judged.`);
  const each = (time: number): string => `${(time / size).toFixed(0)} ms`;
  const processor = (userCPUTime + systemCPUTime) / 1000;
  console.log(
    `  ${title}: ${(clock / 1000).toFixed(1)} s, ${each(clock)} a model (${each(processor)} of CPU), ${Math.round(maxRSS / 1024)} MB`,
  );
  return stdout;
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const size of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), 'walker-folder-'));
  try {
    fill(folder, size);
    console.log(`${size} models`);
    writeIn(folder, { 'baseline.json': timeCheck('check', folder, size) });
    timeCheck('with a baseline', folder, size, '--baseline', 'baseline.json');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
