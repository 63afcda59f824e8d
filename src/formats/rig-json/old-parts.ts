import { WalkerError } from '../../rig/errors.js';
import type { Elements } from '../glb/accessor.js';
import { TRIANGLES } from '../glb/primitive.js';
import { isRecord } from '../json.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid } from '../problems.js';
import { planLog, type PlannedLog } from '../voxel/operation-log.js';
import { shapeOf, type PartShape } from './mesh-file.js';

/** A part as early tools stored it: flat lists of a mesh, or a list of voxels. */
export function readOldPart(json: unknown): PartShape[] | PlannedLog {
  if (isRecord(json) && Array.isArray(json.voxels)) return readVoxels(json.voxels);
  if (isRecord(json) && Array.isArray(json.positions)) return readMesh(json, json.positions.length / 3);
  throw invalid('it has neither "positions" nor "voxels"');
}

function readMesh(json: Record<string, unknown>, vertexCount: number): PartShape[] {
  checkLimit('vertices', vertexCount);
  const elementsOf = (key: string, width: number): Elements | undefined => {
    const list = json[key];
    if (!Array.isArray(list)) return undefined;
    checkFinite(list, key);
    if (list.length % width !== 0) throw invalid(`${key} must hold ${width} numbers for each vertex`);
    return {
      values: width === 1 ? Uint32Array.from(list) : Float32Array.from(list),
      width,
      normalized: false,
    };
  };
  const keys: Record<string, string> = { POSITION: 'positions', NORMAL: 'normals', COLOR_0: 'colors' };
  const shape = shapeOf({
    place: 'the mesh',
    mode: TRIANGLES,
    indices: elementsOf('indices', 1),
    attribute: (semantic) => elementsOf(keys[semantic], 3),
  });
  return shape ? [shape] : [];
}

/** Each voxel is the operation that would have set it, so the same checks and limits apply. */
function readVoxels(voxels: unknown[]): PlannedLog {
  try {
    const log = voxels.map((voxel) => ({ ...(voxel as object), op: 'set_voxel' }));
    return planLog(log, undefined);
  } catch (error) {
    if (!(error instanceof WalkerError)) throw error;
    throw new WalkerError(error.code, error.message.replace(/^Operation /, 'voxels'));
  }
}
