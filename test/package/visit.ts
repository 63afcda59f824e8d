import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launch } from 'puppeteer-core';
import { browserFlags, ensureBrowser } from '../../scripts/project/browser.mjs';

const PATIENCE_MS = 120_000;

const browser = await launch({
  executablePath: await ensureBrowser(),
  args: browserFlags,
  timeout: PATIENCE_MS,
});
after(() => browser.close());

/**
 * Opens a page until the test ends, and fails the test if the page throws. `requests` lists what it fetched, and
 * `logged` the errors in its console.
 */
export async function visit(context, url, policy = '') {
  const page = await browser.newPage();
  const [requests, errors, logged] = [[], [], []];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') logged.push(`${message.text()} ${message.location().url}`);
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${url}?${new URLSearchParams({ policy })}`);
  return { page, requests, logged };
}

/** Checks that the element in a page or frame draws a model, after setting `properties`. Gives its state. */
export async function assertDraws(frame, properties = {}) {
  const element = await frame.waitForSelector('walker-preview:defined');
  const state = await element.evaluate(async (element, properties) => {
    await Object.assign(element, properties).settled();
    const canvas = element.shadowRoot.querySelector('canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const solidPixels = data.filter((value, index) => index % 4 === 3 && value === 255).length;
    return { solidPixels, report: element.report, inWorker: element.stats.worker };
  }, properties);
  assert.equal(state.report.error, undefined);
  assert.ok(state.solidPixels > 1000, `only ${state.solidPixels} pixels show a model`);
  return state;
}

/** Checks that the one child of the page's element is the manual's button, with nothing around it. */
export async function assertHotspot(page) {
  const children = await page.$eval('walker-preview', ({ children }) =>
    [...children].map((child) => [child.localName, child.slot, child.dataset.node, child.textContent]),
  );
  assert.deepEqual(children, [['button', 'hotspot-a', 'Foot.L', 'Left foot']]);
}
