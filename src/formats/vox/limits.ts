import { WalkerError } from '../../rig/errors.js';

const LIMITS = {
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
};

/** Call before allocating for `count` of anything. */
export function checkVoxLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  const [found, limit] = [count, LIMITS[what]].map((value) => value.toLocaleString('en'));
  throw new WalkerError('too-large', `it has ${found} ${what} or more, and the limit is ${limit}`);
}
