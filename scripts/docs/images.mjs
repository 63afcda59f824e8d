// Usage: npm run build && node scripts/docs/images.mjs
// Takes the pictures of docs/images that show a walk being mended.
import { once } from 'node:events';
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

const pageOf = (elements) => `<!doctype html>
  <script type="module" src="/walker-preview.js"></script>
  <main style="display: flex; gap: 5px; width: max-content; padding: 5px">
    ${elements.map((attributes) => `<walker-preview paused ${attributes}></walker-preview>`).join('')}
  </main>`;

const dist = sirv(join(root, 'dist'));
const server = createServer((request, response) => {
  const elements = IMAGES[request.url.slice(1)];
  if (elements) response.setHeader('content-type', 'text/html').end(pageOf(elements));
  else dist(request, response);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = await launch({ executablePath: await ensureBrowser(), args: browserFlags });
try {
  const page = await browser.newPage();
  await page.setViewport({ width: 1200, height: 600, deviceScaleFactor: 1.5 });
  for (const name of Object.keys(IMAGES)) {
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
} finally {
  await browser.close();
  server.close();
}
