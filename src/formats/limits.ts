import { WalkerError } from '../rig/errors.js';

export const MAX_FILE_BYTES = 512 * 2 ** 20;

/** Each lies far above real walkers, and below what would stall a tab or exhaust its memory. */
const LIMITS = {
  /** Of one file, and of all that a glTF file's buffers decode to. */
  bytes: MAX_FILE_BYTES,
  nodes: 50_000,
  /** Each part of a `rig.json` costs a request or two. */
  parts: 5_000,
  joints: 50_000,
  /** A skin stores them as 16-bit indices. */
  'skin bindings': 65_536,
  /** Over all clips. */
  keys: 20_000_000,
  /** Over all meshes, a shared one counted each time it is placed. */
  vertices: 20_000_000,
};

/** Call before allocating for `count` of anything. */
export function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  const [found, limit] = [count, LIMITS[what]].map((value) => value.toLocaleString('en'));
  throw new WalkerError('too-large', `it has ${found} ${what} or more, and the limit is ${limit}`);
}
