// What the tests allow, which follows what the build has reached. The targets are in table.ts.
import { ours, type Contender } from './contenders.js';

/** The most gzipped bytes of script that each case may fetch, workers included. */
export const BUDGETS = {
  entry: 29_999,
  voxel: 203_000,
  skinned: 434_000,
  pbr: 600_000,
  reactive: 268_000,
  /** Beyond what `skinned` fetches. */
  fbx: 69_999,
};

export const CENTIPEDE: Contender = {
  ...ours('src="builtin:centipede" gait="reactive" terrain="walls"'),
  // Crimson.
  paint: (red, green, blue) => red - blue >= 50 && blue >= green,
};
