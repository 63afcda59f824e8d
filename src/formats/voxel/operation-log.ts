import { WalkerError } from '../../rig/errors.js';
import type { Vec3 } from '../../rig/math.js';
import { cellCount, intersection, NO_CELLS, sizeOf, union, type Box } from './box.js';
import { meshVolume, type PaintedGeometry } from './mesher.js';
import { readOperation } from './operations.js';
import { Volume } from './volume.js';

/** Twice a 256³ volume; at four bytes a cell, 128 MiB. */
const MAX_CELLS = 2 ** 25;
/** Cells visited by a whole log: sixteen passes over a 256³ volume, which take a few seconds. */
const MAX_WORK = 2 ** 28;

/** Meshes a part's operation log. Without `extents` the volume starts at the origin and has no far side. */
export function meshOperationLog(log: unknown, extents: Vec3 | undefined): PaintedGeometry {
  return meshVolume(replayLog(log, extents));
}

/** Checks and costs the whole log first, then allocates only the cells that it can fill. */
export function replayLog(log: unknown, extents: Vec3 | undefined): Volume {
  if (!Array.isArray(log)) throw new WalkerError('invalid-file', 'An operation log must be a JSON array.');
  const space: Box = { min: [0, 0, 0], max: extents ?? [Infinity, Infinity, Infinity] };
  let filled = NO_CELLS;
  const operations = log.map((entry: unknown, index) => {
    const operation = readOperation(entry, index, filled);
    filled = union(filled, intersection(operation.fills, space));
    const size = sizeOf(filled);
    if ((size[0] + 2) * (size[1] + 2) * (size[2] + 2) > MAX_CELLS) {
      throw new WalkerError(
        'too-large',
        `Operation [${index}] spreads the part over ${size.join('×')} cells; the limit is ${MAX_CELLS} in all.`,
      );
    }
    return operation;
  });
  let work = 0;
  for (const { visits, extraWork = 0 } of operations)
    work += cellCount(intersection(visits, filled)) + extraWork;
  if (work > MAX_WORK) {
    throw new WalkerError('too-large', `The operations would visit ${work} cells; the limit is ${MAX_WORK}.`);
  }
  const volume = new Volume(filled);
  for (const operation of operations) operation.apply(volume);
  return volume;
}
