import { setTimeout as sleep } from 'node:timers/promises';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { browserFlags, ensureBrowser } from '../../scripts/project/browser.mjs';
import { VIEWPORT } from './page.js';

/** Milliseconds. Only something broken takes this long, even on a busy machine. */
export const PATIENCE = 120_000;
/** No name resolves and no proxy is asked, so nothing leaves loopback. */
const OFFLINE = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
/** A browser that uses less than this share of a core has finished what it was doing. */
const CALM = 0.1;
const CALM_SAMPLE = 300;

/** Runs `work` on a blank page of a new browser with a new profile, so with no cached file or shader. */
export async function inFreshBrowser<Result>(
  work: (page: Page) => Promise<Result>,
  flags: string[] = [],
): Promise<Result> {
  const browser = await launch({
    executablePath: await ensureBrowser(),
    args: [...browserFlags, ...OFFLINE, ...flags],
    defaultViewport: VIEWPORT,
    // Reporting each request to the driver would slow the page down.
    networkEnabled: false,
    timeout: PATIENCE,
  });
  try {
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** The share of one core that all the browser's processes use over the next `duration` milliseconds. */
export async function processorShare(browser: Browser, duration: number): Promise<number> {
  const session = await browser.target().createCDPSession();
  const read = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const before = new Map((await read()).map(({ id, cpuTime }) => [id, cpuTime]));
  const start = performance.now();
  await sleep(duration);
  const seconds = (await read()).reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
  const share = (1000 * seconds) / (performance.now() - start);
  await session.detach();
  return share;
}

/** Waits until the browser is calm, or for `limit` milliseconds. */
export async function calm(browser: Browser, limit = 5000): Promise<void> {
  const deadline = Date.now() + limit;
  while ((await processorShare(browser, CALM_SAMPLE)) > CALM && Date.now() < deadline);
}
