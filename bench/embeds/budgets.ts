import { CONTENDERS, ours, type Contender } from './contenders.js';
import { measureEntry, measureLoading } from './loading.js';
import type { Fetched, Site } from './server.js';

/** The most gzipped bytes of script that each case may fetch, workers included. */
export const BUDGETS = {
  entry: 29_999,
  voxel: 203_000,
  gltf: 434_000,
  reactive: 268_000,
};

const CENTIPEDE: Contender = {
  ...ours('Reactive centipede', 'src="builtin:centipede" gait="reactive" terrain="walls"'),
  // Crimson.
  paint: (red, green, blue) => red - blue >= 50 && blue >= green,
};

/** The scripts that count against a budget. */
export async function scriptsOf(site: Site, budget: keyof typeof BUDGETS): Promise<Fetched[]> {
  if (budget === 'entry') return measureEntry(site, CONTENDERS.voxel);
  return (await measureLoading(site, budget === 'reactive' ? CENTIPEDE : CONTENDERS[budget])).scripts;
}
