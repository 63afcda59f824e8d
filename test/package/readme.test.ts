import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { marked } from 'marked';
import { launch } from 'puppeteer-core';
import { browserFlags, ensureBrowser } from '../../scripts/project/browser.mjs';
import { ensureFirefox, firefoxOptions } from '../../scripts/project/firefox.mjs';
import { launchWebKit, WEBKIT_MODES } from '../../scripts/project/webkit.mjs';
import { Consumer } from './consumer.js';
import { serveFolder } from './serve.js';

const consumer = await Consumer.withPackage();
const folder = 'node_modules/walker-preview';
const readme = readFileSync(consumer.path(`${folder}/README.md`), 'utf8');
const example = marked.lexer(readme).find(({ lang }) => lang === 'html').text;
consumer.write({ [`${folder}/index.html`]: `<!doctype html>${example}` });

async function withPuppeteer(options) {
  const browser = await launch({ ...options, timeout: 120_000 });
  return Object.assign(await browser.newPage(), { close: () => browser.close() });
}

const BROWSERS = {
  Chromium: async () => withPuppeteer({ args: browserFlags, executablePath: await ensureBrowser() }),
  Firefox: () => withPuppeteer({ ...firefoxOptions, executablePath: ensureFirefox() }),
  ...Object.fromEntries(
    Object.keys(WEBKIT_MODES).map((mode) => [`WebKit with WebGL ${mode}`, () => launchWebKit(mode)]),
  ),
};

/** Runs in the page. At each of three steps, it counts the pixels that show the walker. */
async function watchSteps() {
  await customElements.whenDefined('walker-preview');
  const element = document.querySelector('walker-preview');
  await element.settled();
  const problem = element.shadowRoot.querySelector('[role=alert]')?.innerText;
  const counts = [];
  let emptyCopies = 0;
  while (!problem && counts.length < 3) {
    await new Promise((resolve) => element.addEventListener('step', resolve, { once: true }));
    const canvas = element.shadowRoot.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    // WebKitGTK now and then gives an empty copy of a canvas that has just changed, with not even the floor in it.
    if (data.some(Boolean) || ++emptyCopies > 3)
      counts.push(data.filter((value, index) => index % 4 === 3 && value === 255).length);
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  return { problem: problem ?? '', counts, verdict: element.report.clips?.[0].verdict };
}

for (const [name, open] of Object.entries(BROWSERS)) {
  test(`the README's example plays in ${name}`, async (context) => {
    const page = await open();
    context.after(() => page.close());
    await page.goto(`${await serveFolder(context, consumer.path(folder))}/index.html`);
    const { problem, counts, verdict } = await page.evaluate(watchSteps);
    assert.deepEqual([problem, verdict], ['', 'pass']);
    assert.ok(Math.min(...counts) > 1000 && new Set(counts).size > 1, `pixels: ${counts}`);
  });
}
