// Runs the chosen rows for the chosen viewers, on one model.
import { median } from '../measure.js';
import { inFreshBrowser } from './browser.js';
import { contenderOf, VIEWERS, type Contender, type Model } from './contenders.js';
import { idleActivity, offScreenShare } from './idle.js';
import { DISTANT, lineOf, type Line } from './line.js';
import { bytesOf, measureEntry, measureLoading } from './loading.js';
import { pageOf } from './page.js';
import type { Keep } from './screen.js';
import type { Site } from './server.js';
import { countDrawing, frameRates, scrollToScreen } from './tiles.js';

export const ROWS = [
  'entry',
  'load',
  'distant',
  'draw',
  'fps',
  'cpu',
  'idle',
  'hundred',
  'reactive',
  'controls',
];
const LOADING_FIGURES = ['scriptBytes', 'firstFrame', 'blocking', 'longestTask', 'longestTaskAfter'];

export interface Plan {
  viewers: string[];
  models: string[];
  rows: string[];
  /** How many times each contender is loaded. */
  runs: number;
  /** How long frames are counted. */
  seconds: number;
  keepFor(name: string): Keep | undefined;
  say(line: string): void;
}

interface Entrant extends Contender {
  name: string;
  isOurs: boolean;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The contenders take turns, so that a busy spell of the machine falls on all alike. */
async function loadInTurns(site: Site, entrants: Entrant[], { runs, keepFor, say }: Plan, line?: Line) {
  for (const { script } of entrants) site.prepare(script);
  const samples = entrants.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, entrant] of entrants.entries()) {
      const name = line ? `${entrant.name}-distant` : entrant.name;
      const sample = await measureLoading(site, entrant, keepFor(name), line);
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

function measureGallery(site: Site, entrant: Entrant, { rows, seconds, keepFor }: Plan) {
  return inFreshBrowser(async (page) => {
    await page.goto(site.publish(pageOf(entrant, { tiles: 24 })).url);
    const screens = await countDrawing(page, 24, keepFor(entrant.name));
    const figures = { drawn: sum(screens) };
    if (rows.includes('fps')) {
      // A viewer that leaves tiles blank is timed where it does best.
      await scrollToScreen(page, screens.lastIndexOf(Math.max(...screens)));
      const { rates, share } = await frameRates(page, 1000 * seconds, keepFor(entrant.name));
      // A blank tile has its own row, and does not lower this one.
      const frameRate = sum(rates) / (rates.filter((rate) => rate > 0).length || 1);
      Object.assign(figures, { rates, frameRate, frameCost: (1000 * share) / sum(rates) });
    }
    if (rows.includes('cpu')) figures.offScreenShare = await offScreenShare(page);
    if (rows.includes('idle') && entrant.isOurs) figures.activity = await idleActivity(page);
    return figures;
  }, entrant.flags);
}

function measureHundred(site: Site, entrant: Entrant, { keepFor }: Plan): Promise<number> {
  return inFreshBrowser(async (page) => {
    await page.goto(site.publish(pageOf(entrant, { tiles: 100 })).url);
    return sum(await countDrawing(page, 100, keepFor(entrant.name)));
  }, entrant.flags);
}

/** Each viewer's figures, by its name. */
export async function measureViewers(site: Site, modelName: string, model: Model, plan: Plan) {
  const { viewers, rows, say } = plan;
  const entrants = viewers.map((viewer) => ({
    ...contenderOf(viewer, model),
    name: `${viewer}-${modelName}`,
    isOurs: !VIEWERS[viewer].peer,
  }));
  const loads = rows.includes('load') ? await loadInTurns(site, entrants, plan) : [];
  // Only here do all viewers fetch the same file.
  const isDistant = rows.includes('distant') && !model.native;
  const distantLoads = isDistant ? await loadInTurns(site, entrants, plan, lineOf(DISTANT)) : [];
  const results = {};
  for (const [index, entrant] of entrants.entries()) {
    const { name, isOurs } = entrant;
    const figures = (results[viewers[index]] = { ...loads[index], distant: distantLoads[index] });
    if (rows.includes('entry')) figures.entryBytes = bytesOf(await measureEntry(site, entrant));
    if (['draw', 'fps', 'cpu', ...(isOurs ? ['idle'] : [])].some((row) => rows.includes(row))) {
      say(`${name}: 24 tiles`);
      Object.assign(figures, await measureGallery(site, entrant, plan));
    }
    if (rows.includes('hundred') && isOurs) {
      say(`${name}: 100 tiles`);
      figures.drawnOfHundred = await measureHundred(site, entrant, plan);
    }
  }
  return results;
}
