// A page of many tiles: how many draw, and how often.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { processorShare } from './browser.js';
import { countMoves, hasMoved, tilesOf, type Sighting } from './judge.js';
import { TILES_IN_VIEW, VIEWPORT } from './page.js';
import { film, photograph, pictureOf, picturesOf, type Keep } from './screen.js';

/** Milliseconds to wait for the first walker of a screenful, and then for each other. */
const FIRST_PATIENCE = 30_000;
const NEXT_PATIENCE = 4000;
const GLANCE = 200;
/** Milliseconds in which a viewer may adapt its resolution before it is timed. */
const WARM_UP = 5000;
/** Milliseconds for the last frames to be encoded and arrive. */
const DELIVERY = 500;

export async function scrollToScreen(page: Page, screen: number): Promise<void> {
  await page.evaluate((top) => scrollTo(0, top), screen * VIEWPORT.height);
}

/** Watches the tiles in view until `expected` of them have shown a walker that moves. Adds them to `walking`. */
async function watch(page: Page, walking: Set<number>, expected: number) {
  const firstSeen: Sighting[] = [];
  const patience = walking.size > 0 ? NEXT_PATIENCE : FIRST_PATIENCE;
  for (let deadline = Date.now() + patience; ; await sleep(GLANCE)) {
    const frame = await photograph(page);
    tilesOf(pictureOf(frame)).forEach((sighting, tile) => {
      if (!sighting.hasWalker || walking.has(tile)) return;
      if (!firstSeen[tile]) firstSeen[tile] = sighting;
      else if (hasMoved(firstSeen[tile], sighting)) walking.add(tile);
      else return;
      deadline = Date.now() + NEXT_PATIENCE;
    });
    if (walking.size >= expected || Date.now() > deadline) return frame;
  }
}

/** Scrolls through the tiles, and back to any that did not draw. Gives the number that did in each screenful. */
export async function countDrawing(page: Page, tiles: number, keep?: Keep): Promise<number[]> {
  const screens = Array.from({ length: Math.ceil(tiles / TILES_IN_VIEW) }, () => new Set<number>());
  for (let pass = 0; pass < 2; pass++) {
    for (const [screen, walking] of screens.entries()) {
      const expected = Math.min(TILES_IN_VIEW, tiles - screen * TILES_IN_VIEW);
      if (walking.size === expected) continue;
      await scrollToScreen(page, screen);
      const frame = await watch(page, walking, expected);
      keep?.(`${tiles}-tiles-screen-${screen + 1}`, frame);
    }
  }
  return screens.map(({ size }) => size);
}

/** Over `duration` milliseconds: new pictures of the walker a second for each tile in view, and the CPU's share. */
export async function frameRates(page: Page, duration: number, keep?: Keep) {
  const { frames, stop } = await film(page);
  await sleep(Math.min(WARM_UP, duration));
  const start = Date.now();
  const share = await processorShare(page.browser(), duration);
  await sleep(DELIVERY);
  await stop();
  const onScreenAt = (moment: number) => frames.findLastIndex(({ time }) => time <= moment);
  const timed = frames.slice(Math.max(0, onScreenAt(start)), onScreenAt(start + duration) + 1);
  if (timed.length > 0) keep?.('frame-rate', timed.at(-1));
  return { rates: countMoves(picturesOf(timed)).map((moves) => (1000 * moves) / duration), share };
}
