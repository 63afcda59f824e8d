// What the tests allow: what the build has reached, plus 5%. The targets are in table.ts.
import { ours, type Contender } from './contenders.js';

/** The most gzipped bytes of script that each case may fetch, workers included. */
export const BUDGETS = {
  entry: 31_450,
  voxel: 157_000,
  skinned: 169_400,
  /** Its target, which is less. */
  pbr: 600_000,
  reactive: 221_700,
  /** Beyond what `skinned` fetches. */
  fbx: 49_400,
};

export const CENTIPEDE: Contender = {
  ...ours('src="builtin:centipede" gait="reactive" terrain="walls"'),
  // Crimson.
  paint: (red, green, blue) => red - blue >= 50 && blue >= green,
};
