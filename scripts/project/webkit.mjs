import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { findOnPath, installByApt } from './programs.mjs';
import { SCREEN_PACKAGES } from './screen.mjs';
import { fail } from './run.mjs';

const HOST = '127.0.0.1';
const START_TIMEOUT_MS = 30_000;
const SCRIPT_TIMEOUT_MS = 120_000;

/** MiniBrowser's flags, by where WebGL 2 is to be had. Safari 17 is like the first, and Safari 16 like the second. */
export const WEBKIT_MODES = {
  'in workers': ['--features=+AllowWebGLInWorkers'],
  'on the page only': ['--features=-AllowWebGLInWorkers'],
};

/** It is not on PATH, and its folder is named for the architecture and the version of the API. */
function findMiniBrowser() {
  return ['/usr/lib', '/usr/libexec']
    .filter(existsSync)
    .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => `${folder}/${name}`)])
    .flatMap((folder) => ['4.1', '4.0'].map((api) => `${folder}/webkit2gtk-${api}/MiniBrowser`))
    .find(existsSync);
}

const isInstalled = () => findOnPath(['WebKitWebDriver']) && findOnPath(['xvfb-run']) && findMiniBrowser();

export function ensureWebKit() {
  if (!isInstalled()) installByApt(['webkit2gtk-driver', ...SCREEN_PACKAGES]);
  if (!isInstalled()) fail('WebKitGTK was not found. On Debian, install webkit2gtk-driver and xvfb.');
}

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts WebKitGTK with one page, over WebDriver. It needs a screen. */
export async function launchWebKit(mode) {
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', [`--host=${HOST}`, `--port=${port}`], { stdio: 'ignore' });
  process.once('exit', () => driver.kill());

  async function send(method, path, body) {
    const response = await fetch(`http://${HOST}:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (Date.now() < deadline && !(await send('GET', '/status').catch(() => false))) await delay(50);
  const alwaysMatch = {
    timeouts: { script: SCRIPT_TIMEOUT_MS },
    'webkitgtk:browserOptions': { binary: findMiniBrowser(), args: ['--automation', ...WEBKIT_MODES[mode]] },
  };
  const session = `/session/${(await send('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;
  return {
    goto: (url) => send('POST', `${session}/url`, { url }),
    /** As Puppeteer's: runs a function in the page, and awaits its result. */
    evaluate: (job, ...args) =>
      send('POST', `${session}/execute/sync`, { script: `return (${job})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    close: () => send('DELETE', session).finally(() => driver.kill()),
  };
}

/** A browser for web-test-runner. */
export function webKitLauncher(mode) {
  let page;
  let active;
  return {
    name: `WebKit with WebGL ${mode}`,
    type: 'webkit',
    concurrency: 1,
    async startSession(id, url) {
      active = id;
      // A new browser for each file, since a page that was left keeps its workers and its context for a while.
      page = await launchWebKit(mode);
      await page.goto(url);
    },
    async stopSession() {
      active = undefined;
      await page?.close();
      return {};
    },
    isActive: (id) => id === active,
    getBrowserUrl: () => page.evaluate(() => location.href),
  };
}
