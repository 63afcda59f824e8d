// Runs the chosen rows for the chosen contenders.
import { median } from '../measure.js';
import { inFreshBrowser } from './browser.js';
import { CONTENDERS } from './contenders.js';
import { idleActivity, offScreenShare } from './idle.js';
import { bytesOf, measureEntry, measureLoading } from './loading.js';
import { pageOf } from './page.js';
import type { Keep } from './screen.js';
import type { Site } from './server.js';
import { countDrawing, frameRates, scrollToScreen } from './tiles.js';

export const ROWS = ['entry', 'load', 'draw', 'fps', 'cpu', 'idle', 'hundred', 'reactive', 'controls'];
const LOADING_FIGURES = ['scriptBytes', 'firstFrame', 'blocking', 'longestTask', 'longestTaskAfter'];

export interface Plan {
  names: string[];
  rows: string[];
  /** How many times each contender is loaded. */
  runs: number;
  /** How long frames are counted. */
  seconds: number;
  keepFor(name: string): Keep | undefined;
  say(line: string): void;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The contenders take turns, so that a busy spell of the machine falls on all alike. */
async function loadInTurns(site: Site, { names, runs, keepFor, say }: Plan) {
  for (const name of names) site.prepare(CONTENDERS[name].script);
  const samples = names.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, name] of names.entries()) {
      const sample = await measureLoading(site, CONTENDERS[name], keepFor(name));
      samples[index].push(sample);
      say(`${name}: first frame at ${Math.round(sample.firstFrame)} ms`);
    }
  }
  return samples.map((all) => ({
    scripts: all.at(-1).scripts,
    firstFrames: all.map(({ firstFrame }) => firstFrame),
    ...Object.fromEntries(LOADING_FIGURES.map((figure) => [figure, median(all.map((one) => one[figure]))])),
  }));
}

function measureGallery(site: Site, name: string, { rows, seconds, keepFor }: Plan) {
  return inFreshBrowser(async (page) => {
    await page.goto(site.publish(pageOf(CONTENDERS[name], { tiles: 24 })).url);
    const screens = await countDrawing(page, 24, keepFor(name));
    const figures = { drawn: sum(screens) };
    if (rows.includes('fps')) {
      // A viewer that leaves tiles blank is timed where it does best.
      await scrollToScreen(page, screens.lastIndexOf(Math.max(...screens)));
      const { rates, share } = await frameRates(page, 1000 * seconds, keepFor(name));
      // A blank tile has its own row, and does not lower this one.
      const frameRate = sum(rates) / (rates.filter((rate) => rate > 0).length || 1);
      Object.assign(figures, { rates, frameRate, frameCost: (1000 * share) / sum(rates) });
    }
    if (rows.includes('cpu')) figures.offScreenShare = await offScreenShare(page);
    if (rows.includes('idle') && !CONTENDERS[name].peer) figures.activity = await idleActivity(page);
    return figures;
  });
}

function measureHundred(site: Site, name: string, { keepFor }: Plan): Promise<number> {
  return inFreshBrowser(async (page) => {
    await page.goto(site.publish(pageOf(CONTENDERS[name], { tiles: 100 })).url);
    return sum(await countDrawing(page, 100, keepFor(name)));
  });
}

/** Each contender's figures, by its name. */
export async function measureContenders(site: Site, plan: Plan) {
  const { names, rows, say } = plan;
  const loads = rows.includes('load') ? await loadInTurns(site, plan) : [];
  const results = {};
  for (const [index, name] of names.entries()) {
    const figures = (results[name] = { ...loads[index] });
    const isOurs = !CONTENDERS[name].peer;
    if (rows.includes('entry')) figures.entryBytes = bytesOf(await measureEntry(site, CONTENDERS[name]));
    if (['draw', 'fps', 'cpu', ...(isOurs ? ['idle'] : [])].some((row) => rows.includes(row))) {
      say(`${name}: 24 tiles`);
      Object.assign(figures, await measureGallery(site, name, plan));
    }
    if (rows.includes('hundred') && isOurs) {
      say(`${name}: 100 tiles`);
      figures.drawnOfHundred = await measureHundred(site, name, plan);
    }
  }
  return results;
}
