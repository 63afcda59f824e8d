import type { Conventions } from '../../rig/conventions.js';
import { WalkerError } from '../../rig/errors.js';
import { orderFromRoots, type Rig } from '../../rig/rig.js';
import { invalid } from '../problems.js';
import type { FileSource, ReadResult } from '../source.js';
import { readClips } from './clips.js';
import { decodeDocument, withoutAnimations, writeGlb } from './document.js';
import { readHumanoid } from './humanoid.js';
import { loadGltf, type GltfFile } from './load.js';
import { readMeshes } from './meshes.js';
import { dropHiddenMeshes, readNodes } from './nodes.js';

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
    // A document's graph costs far more for each channel than the keys do, so clips are read without it.
    const still = await decodeDocument(withoutAnimations(data));
    const nodes = readNodes(data.json, still);
    dropHiddenMeshes(data.json, still);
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
      ...readMeshes(data, still, nodes, order, warnings),
      clips: readClips(data, nodes, warnings),
      ...(avatar && { humanoid: avatar.bones }),
    };
    const forward = (['+x', '-x', '+z', '-z'] as const).find(
      (axis) => axis === data.json.asset.extras?.forward,
    );
    return { rig, warnings, forward, glb: () => writeGlb(still) };
  } catch (error) {
    // glTF has too many fields to check each one, so the rarest faults surface as exceptions.
    throw error instanceof WalkerError
      ? error
      : invalid('the glTF is malformed; the Khronos validator will show where');
  }
}
