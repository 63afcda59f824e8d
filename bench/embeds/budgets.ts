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

/** The most gzipped bytes of script that an FBX file may fetch beyond what a glTF file does. */
export const FBX_BUDGET = 69_999;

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

/** The scripts that `/walker/model.fbx`, which must have the walker's colour, adds to those of a glTF file. */
export async function scriptsOfFbx(site: Site): Promise<Fetched[]> {
  const shared = new Set((await scriptsOf(site, 'gltf')).map(({ path }) => path));
  const { scripts } = await measureLoading(site, ours('FBX', 'src="/walker/model.fbx"'));
  return scripts.filter(({ path }) => !shared.has(path));
}
