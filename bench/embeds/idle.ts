// What a page of tiles does when there is nothing to show.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { calm, processorShare } from './browser.js';
import { scrollToScreen } from './tiles.js';

/** Milliseconds. */
const SETTLING = 2000;
const PROCESSOR_WINDOW = 5000;
const TRACE_WINDOW = 2000;
/** A screenful in the empty stretch below the tiles. */
const EMPTY_SCREEN = 20;

export interface Activity {
  /** Calls of `requestAnimationFrame`, on any thread. */
  frames: number;
  /** Times that script was entered in a worker: for a message, a timer or a frame. */
  workerTicks: number;
}

/** From Chromium's own trace, so that nothing in the page or its workers is patched. */
async function activityOf(page: Page): Promise<Activity> {
  await page.tracing.start({ categories: ['-*', 'devtools.timeline'] });
  await sleep(TRACE_WINDOW);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const workers = new Set(
    traceEvents
      .filter(({ name, args }) => name === 'thread_name' && /Worker thread/.test(args.name))
      .map(threadOf),
  );
  return {
    frames: traceEvents.filter(({ name }) => name === 'RequestAnimationFrame').length,
    workerTicks: traceEvents.filter((event) => event.name === 'FunctionCall' && workers.has(threadOf(event)))
      .length,
  };
}

async function settle(page: Page): Promise<void> {
  await sleep(SETTLING);
  await calm(page.browser());
}

/** The share of one core that the whole browser uses with every tile off screen. */
export async function offScreenShare(page: Page): Promise<number> {
  await scrollToScreen(page, EMPTY_SCREEN);
  await settle(page);
  return processorShare(page.browser(), PROCESSOR_WINDOW);
}

/** For a page of our elements. `playing` shows that the counts see activity when there is some. */
export async function idleActivity(page: Page) {
  const settled = async () => (await settle(page), activityOf(page));
  const setPaused = (paused: boolean) =>
    page.$$eval('main > *', (tiles, paused) => tiles.forEach((tile) => (tile.paused = paused)), paused);

  await scrollToScreen(page, EMPTY_SCREEN);
  const offScreen = await settled();
  await scrollToScreen(page, 0);
  const playing = await activityOf(page);
  await setPaused(true);
  const paused = await settled();
  await setPaused(false);
  await (await page.browser().newPage()).bringToFront();
  await page.waitForFunction(() => document.hidden, { polling: 100 });
  return { playing, offScreen, paused, hidden: await settled() };
}
