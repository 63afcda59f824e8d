import type { Conventions } from '../../rig/conventions.js';
import { WalkerError } from '../../rig/errors.js';
import { orderFromRoots, type Rig } from '../../rig/rig.js';
import { invalid } from '../problems.js';
import type { FileSource, GltfMaterials, ReadResult } from '../source.js';
import { readClips } from './clips.js';
import { readHumanoid } from './humanoid.js';
import { loadGltf, type GltfFile } from './load.js';
import { readMeshes } from './meshes.js';
import { dropHiddenMeshes, readNodes } from './nodes.js';
import { isPlainRig, surfacesOf } from './surfaces.js';

export const GLTF_CONVENTIONS: Conventions = {
  forward: '+z',
  mayBeZUp: true,
  mayHaveTakes: true,
  mayHaveClipPerNode: true,
  profile: 'creature',
  unit: 'metre',
};

export async function readGltf(file: GltfFile, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  try {
    const data = await loadGltf(file, source, warnings);
    const nodes = readNodes(data.json);
    dropHiddenMeshes(data.json);
    const order = orderFromRoots(nodes, data.json.scenes![data.json.scene!].nodes);
    const avatar = readHumanoid(data.json, nodes, order, warnings);
    const rig: Rig = {
      format: file.format,
      conventions: {
        ...GLTF_CONVENTIONS,
        ...(data.json.asset.extras?.profile === 'machine' && { profile: 'machine' }),
        ...(/blockbench/i.test(String(data.json.asset.generator)) && { forward: '-z', mayBeZUp: false }),
        ...(avatar && {
          forward: avatar.forward,
          isAligned: true,
          mayBeZUp: false,
          mayHaveClipPerNode: false,
        }),
      },
      nodes,
      order,
      joints: [],
      ...readMeshes(data, nodes, order, warnings),
      clips: readClips(data, nodes, warnings),
      ...(avatar && { humanoid: avatar.bones }),
    };
    const forward = (['+x', '-x', '+z', '-z'] as const).find(
      (axis) => axis === data.json.asset.extras?.forward,
    );
    const materials: GltfMaterials = {
      arePlain: (shown) => isPlainRig(data, shown),
      surfacesOf: (shown) => surfacesOf(data, shown),
      glbOf: async (shown) => (await import('./still-glb.js')).stillGlbOf(data, shown),
    };
    return { rig, warnings, forward, materials };
  } catch (error) {
    // glTF has too many fields to check each one, so the rarest faults surface as exceptions.
    throw error instanceof WalkerError
      ? error
      : invalid('the glTF is malformed; the Khronos validator will show where');
  }
}
