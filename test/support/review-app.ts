// Uses the review app as a reviewer does, in a real browser.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';
import { browserFlags, ensureBrowser } from '../../scripts/project/browser.mjs';
import { ensureFirefox, firefoxOptions } from '../../scripts/project/firefox.mjs';

const PATIENCE_MS = 120_000;

export async function startBrowser(name = 'chromium') {
  const options =
    name === 'firefox'
      ? { ...firefoxOptions, executablePath: ensureFirefox() }
      : { executablePath: await ensureBrowser(), args: browserFlags };
  const browser = await launch({ ...options, timeout: PATIENCE_MS, protocolTimeout: 2 * PATIENCE_MS });
  after(() => browser.close());
  return browser;
}

/** Runs in the page. Walks start paused, which spares the processor, and downloads are caught. */
function prepare() {
  const { matchMedia } = window;
  window.matchMedia = (query) => matchMedia(query.includes('prefers-reduced-motion') ? 'all' : query);
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push(fetch(this.href).then(async (file) => [this.download, [...(await file.bytes())]]));
  };
}

/** A tab that lasts until the test ends, and fails it if the page throws. `person` is a browser or a context. */
export async function openApp(context, person, url, before = () => undefined) {
  const page = await person.newPage();
  const [errors, requests] = [[], []];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.setViewport({ width: 1280, height: 800 });
  await page.evaluateOnNewDocument(prepare);
  await before(page);
  await page.goto(url);

  const texts = (selector) =>
    page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent.replace(/\s+/g, ' ').trim()));
  const app = {
    page,
    requests,
    texts,

    /** Waits for what `read` gives to pass `check`, and throws that one's last error if it never does. */
    async until(read, check) {
      for (const end = Date.now() + PATIENCE_MS; ; await sleep(50)) {
        try {
          return check(await read());
        } catch (error) {
          if (Date.now() > end) throw error;
        }
      }
    },

    /** `expected` is the texts of all that match the selector, or a pattern for them together. */
    shows: (selector, expected) =>
      app.until(
        () => texts(selector),
        (found) =>
          Array.isArray(expected)
            ? assert.deepEqual(found, expected)
            : assert.match(found.join('\n'), expected),
      ),

    async press(text, selector = 'button, label, summary') {
      const control = await page.waitForFunction(
        (selector, text) =>
          [...document.querySelectorAll(selector)].find((node) =>
            (node.ariaLabel ?? node.textContent).trim().startsWith(text),
          ),
        { polling: 50 },
        selector,
        text,
      );
      await control.click();
    },

    /** Runs `step` on the element, once that shows a motion. */
    async preview(step, ...args) {
      await page.waitForFunction(
        () => document.querySelector('walker-preview')?.report && !document.querySelector('.absence'),
        { polling: 50 },
      );
      await page.$eval('walker-preview', (element) => element.settled());
      return page.$eval('walker-preview', step, ...args);
    },

    async choose(path) {
      await (await page.waitForSelector(`.rows button[title="${path}"]`)).click();
      await app.shows('h2', [path]);
    },

    async pin(text) {
      await page.type('[name=text]', `${text}\n`);
      await app.until(
        () => texts('.note-text span'),
        (notes) => assert.ok(notes.includes(text), text),
      );
    },

    async decide(label) {
      await app.press(label, 'label');
      await app.shows('.decision p', /./);
    },

    async download(label) {
      await app.press(label);
      await page.waitForFunction(() => window.downloads.length > 0, { polling: 50 });
      const [name, bytes] = await page.evaluate(() => window.downloads.pop());
      return { name, bytes: Buffer.from(bytes) };
    },

    async upload(input, ...paths) {
      await (await page.waitForSelector(`input[name=${input}]`)).uploadFile(...paths);
    },
  };
  return app;
}

/** Runs in the page: how many pixels of the element's picture show a model. */
export function solidPixels({ shadowRoot }) {
  const canvas = shadowRoot.querySelector('canvas');
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, index) => index % 4 === 3 && value === 255).length;
}
