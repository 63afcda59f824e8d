// Replays the log of edits from which a `rig.json` part's voxels are built.
import { WalkerError } from '../../rig/errors.js';
import type { Vec3 } from '../../math/core.js';
import { invalid } from '../problems.js';
import {
  cellCount,
  intersection,
  NO_CELLS,
  silhouetteOf,
  sizeOf,
  union,
  type Box,
} from '../../math/cell-box.js';
import { meshVolume, type PaintedGeometry } from './mesher.js';
import { readOperation } from './operations.js';
import { Volume } from './volume.js';

/** Twice a 256³ volume; at four bytes a cell, 128 MiB. */
const MAX_CELLS = 2 ** 25;
/** Cells visited by a whole log: sixteen passes over a 256³ volume, which take a few seconds. */
const MAX_WORK = 2 ** 28;
/** Meshing a face costs about as much as looking at this many cells. */
const FACE_WORK = 32;

/** A log that has been checked and costed, but not run. */
export interface PlannedLog {
  /** In cells visited, meshing included. */
  work: number;
  /** Allocates only the cells that the log can fill. */
  replay(): Volume;
  /** No shape when the log leaves the part empty. */
  build(): PaintedGeometry[];
}

/** Without `extents` the volume starts at the origin and has no far side. */
export function planLog(log: unknown, extents: Vec3 | undefined): PlannedLog {
  if (!Array.isArray(log)) throw invalid('An operation log must be a JSON array.');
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
  const replay = (): Volume => {
    const volume = new Volume(filled);
    for (const operation of operations) operation.apply(volume);
    return volume;
  };
  return {
    work: work + cellCount(filled) + 2 * silhouetteOf(filled) * FACE_WORK,
    replay,
    build: () => [meshVolume(replay())].filter(({ indices }) => indices.length > 0),
  };
}
