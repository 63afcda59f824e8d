import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newQuat, newVec3 } from '../../math/core.js';
import { orderFromRoots, type Rig, type RigNode } from '../../rig/rig.js';
import { uniqueNames } from '../../rig/names.js';
import { invalid } from '../problems.js';
import type { ReadResult } from '../source.js';
import { parseVox } from './chunks.js';
import { rigParts } from '../../autorig/voxel/rig-parts.js';
import type { Conventions } from '../../rig/conventions.js';
import { visibleInstances } from './scene.js';
import { measureInstances, meshParts, type MeshedPart } from './shapes.js';

const CONVENTIONS: Conventions = { forward: '+z', profile: 'creature', isAutoRigged: true };

/** Reads a MagicaVoxel file. Each visible object is a node, unless the limbs have to be cut out of them. */
export function readVox(bytes: Uint8Array): ReadResult {
  const warnings: string[] = [];
  const file = parseVox(bytes);
  const parts = measureInstances(visibleInstances(file, warnings));
  if (parts.length === 0) {
    const isEmpty = file.models.every(({ voxels }) => voxels.length === 0);
    throw invalid(isEmpty ? 'it has no voxels' : 'it shows nothing: every object is hidden or empty');
  }
  const names = uniqueNames(parts.map(({ name }, index) => name || `object_${index + 1}`));
  const named = parts.map((part, index) => ({ ...part, name: names[index] }));
  const { parts: rigged, legs, forward } = rigParts(named, file.palette, warnings);
  return { rig: rigOf(meshParts(rigged, file.palette)), legs, forward, warnings };
}

/** Nodes only shift. An object's turn goes into its binding, so that instances can share vertices. */
function rigOf(parts: readonly MeshedPart[]): Rig {
  const nodes = parts.map(({ name, parent, pivot }): RigNode => ({
    name,
    parent,
    translation: vec3.subtract(newVec3(), pivot, parts[parent]?.pivot ?? newVec3()),
    rotation: newQuat(),
    scale: [1, 1, 1],
  }));
  const bindings = parts.map(({ pivot, placement }, node) => {
    const toPivot = mat4.fromTranslation(newMat4(), vec3.negate(newVec3(), pivot));
    return { node, inverseBind: mat4.multiply(toPivot, toPivot, placement) };
  });
  const roots = nodes.flatMap(({ parent }, node) => (parent < 0 ? [node] : []));
  return {
    format: 'vox',
    conventions: CONVENTIONS,
    nodes,
    order: orderFromRoots(nodes, roots),
    joints: [],
    bindings,
    meshes: parts.map(({ geometry }, node) => ({ ...geometry, node, binding: node })),
    clips: [],
  };
}
