import { limitChecker } from '../limits.js';

export const checkVoxLimit = limitChecker({
  /** Chunks, attributes and child ids together. An object takes about ten. */
  records: 250_000,
  /** Twice a solid 256³ model. */
  voxels: 2 ** 25,
  /** Of the boxes around the models that are shown: the mesher looks at every cell. */
  'grid cells': 2 ** 29,
  /** Over the models that are shown, before faces are merged. */
  'exposed faces': 6_000_000,
  /** A shared object or group counts each time it is placed. */
  'placed objects and groups': 20_000,
  /** A group takes two. */
  'levels of nesting': 256,
});
