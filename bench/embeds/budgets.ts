// What the tests allow: what the build has reached, plus 5%. The targets are in table.ts.
import { ours, type Contender } from './contenders.js';

/** The most gzipped bytes of script that each case may fetch, workers included. */
export const BUDGETS = {
  entry: 31_340,
  voxel: 157_200,
  skinned: 169_700,
  /** Its target, which is less. */
  pbr: 600_000,
  reactive: 222_000,
  /** Beyond what `skinned` fetches. */
  fbx: 49_400,
};

export const CENTIPEDE: Contender = {
  ...ours('src="builtin:centipede" gait="reactive" terrain="walls"'),
  // Crimson.
  paint: (red, green, blue) => red - blue >= 50 && blue >= green,
};
