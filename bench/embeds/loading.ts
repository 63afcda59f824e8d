// What one tile costs from navigation until the screen shows its walker.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { calm, inFreshBrowser, PATIENCE } from './browser.js';
import type { Contender } from './contenders.js';
import { tilesOf } from './judge.js';
import type { Line } from './line.js';
import { pageOf, TILE } from './page.js';
import { film, pictureOf, type Frame, type Keep } from './screen.js';
import type { Fetched, Site } from './server.js';

/** Milliseconds between looks at the newest frame. The result comes from the frames' own times. */
const GLANCE = 500;
/** Milliseconds of a task that do not count as blocking. Browsers report only tasks that are longer. */
const LONG_TASK = 50;
/** Milliseconds after the first frame in which work that was merely put off would show. */
const AFTERMATH = 1000;
/** Milliseconds without a request after which a page has fetched all that it will. */
const QUIET = 1500;

const WATCH_TASKS = `
  window.longTasks = [];
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) longTasks.push({ startTime, duration });
  }).observe({ type: 'longtask' });`;

export const bytesOf = (scripts: Fetched[]): number => scripts.reduce((sum, { bytes }) => sum + bytes, 0);

/** The index of the first of `frames`, a list that is still growing, to show the walker. */
async function firstSighting(frames: Frame[], { paint }: Contender): Promise<number> {
  const showsWalker = (frame?: Frame) => frame && tilesOf(pictureOf(frame), paint)[0].hasWalker;
  const deadline = Date.now() + PATIENCE;
  while (!showsWalker(frames.at(-1))) {
    if (Date.now() > deadline) throw new Error('The screen never showed the walker.');
    await sleep(GLANCE);
  }
  await sleep(AFTERMATH);
  return frames.findIndex(showsWalker);
}

async function blockingOf(page: Page, firstFrame: number) {
  const tasks = await page.evaluate('longTasks');
  const between = (start: number, end: number) =>
    tasks.filter(({ startTime }) => startTime >= start && startTime < end).map(({ duration }) => duration);
  const loading = between(0, firstFrame);
  return {
    blocking: loading.reduce((sum, duration) => sum + duration - LONG_TASK, 0),
    longestTask: Math.max(0, ...loading),
    longestTaskAfter: Math.max(0, ...between(firstFrame, firstFrame + AFTERMATH)),
  };
}

/** Times are milliseconds from the start of navigation. */
export function measureLoading(site: Site, contender: Contender, keep?: Keep, line?: Line) {
  return inFreshBrowser(async (page) => {
    // Filming costs by the pixel.
    await page.setViewport(TILE);
    await page.evaluateOnNewDocument(WATCH_TASKS);
    const { frames, stop } = await film(page);
    await calm(page.browser());
    const { url, scripts: log } = site.publish(pageOf(contender), line);
    await page.goto(url);
    const first = await firstSighting(frames, contender);
    await stop();
    keep?.('before-first-frame', frames[Math.max(0, first - 1)]);
    keep?.('first-frame', frames[first]);
    const firstFrame = frames[first].time - (await page.evaluate(() => performance.timeOrigin));
    const scripts = log.filter(({ time }) => time <= frames[first].time);
    return { firstFrame, scripts, scriptBytes: bytesOf(scripts), ...(await blockingOf(page, firstFrame)) };
  }, contender.flags);
}

/** The scripts that a page fetches when its only tile is far below the viewport. */
export function measureEntry(site: Site, contender: Contender): Promise<Fetched[]> {
  return inFreshBrowser(async (page) => {
    const { url, scripts } = site.publish(pageOf(contender, { isFarBelow: true }));
    await page.goto(url);
    // Drawn frames, so that the element has heard from its intersection observers.
    await page.waitForFunction(() => document.querySelector('main > :defined'));
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    for (let count = 0; count < scripts.length; await sleep(QUIET)) count = scripts.length;
    return scripts;
  }, contender.flags);
}
