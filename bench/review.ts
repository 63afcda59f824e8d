/** Times the review page of `serve` on folders of several sizes. Run with `npx tsx bench/review.ts`, after a build. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { browserFlags, ensureBrowser } from '../scripts/project/browser.mjs';
import { bipedRig } from '../test/browser/server/biped.mjs';
import { bin, writeIn } from '../test/cli/support.js';

const SIZES = [100, 300, 1000];

const browser = await launch({
  executablePath: await ensureBrowser(),
  args: browserFlags,
  protocolTimeout: 0,
});
console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const size of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), 'walker-review-'));
  for (let index = 0; index < size; index++)
    writeIn(folder, {
      [`unit-${index}/rig.json`]: bipedRig({ late: index / size, slide: index % 10 === 0 }),
    });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  // Software drawing of a playing walk would take one of the cores that judge.
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);

  const start = performance.now();
  const server = spawn(process.execPath, [bin, 'serve', folder]);
  await page.goto(/http:\S+/.exec(String(await once(server.stdout, 'data')))![0]);
  const secondsUntil = async (condition: string): Promise<number> => {
    await page.waitForFunction(condition, { polling: 50, timeout: 0 });
    return (performance.now() - start) / 1000;
  };
  const listed = await secondsUntil(`document.querySelectorAll('.rows li').length === ${size}`);
  const judged = await secondsUntil(`!document.querySelector('.tag.waiting')`);
  const each = ((1000 * judged) / size).toFixed(0);
  console.log(
    `${size} models: all listed after ${listed.toFixed(1)} s, and judged after ${judged.toFixed(1)} s (${each} ms a model)`,
  );
  await page.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
await browser.close();
