// Usage: npm run build && node scripts/docs/images.mjs
// Takes the pictures of docs/images that show a walk being mended, the guide's labelled walk, and the review app.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { browserFlags, ensureBrowser } from '../project/browser.mjs';
import { root } from '../project/run.mjs';

const HOUND = 'src="builtin:hound" clip="walk" speed="40" view="side" overlays="paths" phase="0.55"';
const TILE = 'width: 380px; height: 300px';

/** By file name: the attributes of each element. `data-open` opens its findings. */
const IMAGES = {
  overview: [
    `src="builtin:centipede" gait="reactive" terrain="walls" phase="0.8" style="${TILE}; color: white"`,
    `${HOUND} style="${TILE}"`,
    `${HOUND} fix="all" style="${TILE}"`,
  ],
  fix: [`${HOUND} fix="all" data-open style="width: 840px; height: 510px"`],
};

/** The README's moving pictures, which `render` makes. */
const SLIDING = [
  'builtin:hound',
  '--clip=walk',
  '--speed=40',
  '--camera=72 14 1',
  '--overlays=footprints,paths',
  '--width=400',
];
for (const [name, flags] of Object.entries({ sliding: SLIDING, mended: [...SLIDING, '--fix=all'] })) {
  const output = join(root, `docs/images/${name}.gif`);
  execFileSync(process.execPath, [join(root, 'dist/cli.js'), 'render', ...flags, '-o', output], {
    stdio: 'inherit',
  });
}

const guide = readFileSync(join(root, 'docs/guide/building.md'), 'utf8');
const labelled = /```html\n([^]*?)```/
  .exec(guide)[1]
  .replace('/walker-preview/', '/')
  .replace('id="walk"', '$& paused phase="0.46"');

const pageOf = (elements) => `<!doctype html>
  <script type="module" src="/walker-preview.js"></script>
  <main style="display: flex; gap: 5px; width: max-content; padding: 5px">
    ${elements.map((attributes) => `<walker-preview paused ${attributes}></walker-preview>`).join('')}
  </main>`;

const pages = {
  ...Object.fromEntries(Object.entries(IMAGES).map(([name, elements]) => [name, pageOf(elements)])),
  building: `<!doctype html><main style="width: 560px; padding: 5px; font: 13px system-ui">${labelled}</main>`,
};

const [dist, project] = [sirv(join(root, 'dist')), sirv(root, { dev: true })];
const server = createServer((request, response) => {
  const page = pages[request.url.slice(1)];
  if (page) response.setHeader('content-type', 'text/html').end(page);
  else if (/^\/(demo|dist)\//.test(request.url)) project(request, response);
  else dist(request, response);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = await launch({ executablePath: await ensureBrowser(), args: browserFlags });
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1200, height: 600, deviceScaleFactor: 1.5 });
  for (const name of Object.keys(pages)) {
    await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
    await page.waitForSelector('walker-preview:defined');
    await page.$$eval('walker-preview', async (elements) => {
      for (const element of elements) {
        await element.settled();
        if (element.report.error) throw new Error(element.report.error.message);
        if (element.matches('[data-open]')) element.shadowRoot.querySelector('[part=verdict]').click();
        await element.settled();
      }
    });
    await (await page.$('main')).screenshot({ path: join(root, `docs/images/${name}.png`) });
  }

  await page.setViewport({ width: 1280, height: 776 });
  await page.goto(
    `http://127.0.0.1:${server.address().port}/demo/review.html#model=Strider&paused=&phase=0.53`,
  );
  await page.waitForFunction(() => document.querySelector('.finding') && !document.querySelector('.waiting'));
  await page.select('[name=node]', 'foot_r');
  await page.type('[name=text]', 'The heel digs in\n');
  await page.click('[value=changes]');
  await page.waitForSelector('.decision p');
  await page.$eval('walker-preview', (element) => element.settled());
  await (await page.$('walker-review')).screenshot({ path: join(root, 'docs/images/review.png') });
} finally {
  await browser.close();
  server.close();
}
