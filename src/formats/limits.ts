// Size limits that every reader checks before it allocates.
import { WalkerError } from '../rig/errors.js';

export const MAX_FILE_BYTES = 512 * 2 ** 20;

/** Each lies far above real walkers, and below what would stall a tab or exhaust its memory. */
const LIMITS = {
  /** Of one file, and of all that a glTF file's buffers decode to. */
  bytes: MAX_FILE_BYTES,
  /** A JavaScript string holds under 512 MiB, and parsing needs several times the text's size. */
  'bytes of JSON': 256 * 2 ** 20,
  /** Each takes about a microsecond to parse. */
  'JSON objects and lists': 2_000_000,
  'JSON values': 30_000_000,
  /** Copying and writing JSON recurse. A Blockbench project takes two levels for each group. */
  'levels of nesting': 1_000,
  /** In a zip. */
  files: 50_000,
  /** Of all the files in a zip, as it declares them. */
  'unzipped bytes': 2 * MAX_FILE_BYTES,
  nodes: 50_000,
  /** Each part of a `rig.json` costs a request or two. */
  parts: 5_000,
  /** Visited by the operation logs of all its parts, and by their meshing: twice what one part may take. */
  'cells of voxel work': 2 ** 29,
  joints: 50_000,
  /** A skin stores them as 16-bit indices. */
  'skin bindings': 65_536,
  /** Over all clips. */
  keys: 20_000_000,
  /** Made by playing the clips of an early `rig.json` side by side. */
  'repeated keys': 500_000,
  /** Over all meshes, a shared one counted each time it is placed. */
  vertices: 20_000_000,
  /** Cubes and meshes. Blockbench itself slows down at a few thousand. */
  'Blockbench elements': 50_000,
  'levels of groups': 256,
  /** What a Blockbench project's curves are cut into, over all clips: a few seconds of work. */
  'sampled keys': 5_000_000,
  /** Characters evaluated over a whole file, loops included: a few seconds of work. */
  'steps of Molang': 500_000_000,
  /** Of a Blockbench project. Each costs a draw call, and may cost a request. */
  textures: 1_000,
  /** A texture that passes either of these is left out. Nearly every GPU takes this size. */
  'pixels along a texture': 8_192,
  'texture pixels': 2 ** 26,
};

export const checkLimit = limitChecker(LIMITS);

/** Gives the function to call before allocating for `count` of anything in `limits`. */
export function limitChecker<What extends string>(
  limits: Record<What, number>,
): (what: What, count: number) => void {
  return (what, count) => {
    if (count <= limits[what]) return;
    const [found, limit] = [count, limits[what]].map((value) => value.toLocaleString('en'));
    throw new WalkerError('too-large', `it has ${found} ${what} or more, and the limit is ${limit}`);
  };
}
