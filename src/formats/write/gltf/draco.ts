import type { GLTF } from '@gltf-transform/core';
import type { Elements, GltfData } from '../../glb/accessor.js';
import { decodeDocument, withoutAnimations } from '../../gltf/document.js';

export const DRACO = 'KHR_draco_mesh_compression';

/** Takes the extension off each primitive that has it, and puts the values in `unpacked`, by accessor. */
export async function decodeDraco(
  data: GltfData,
  all: GLTF.IMeshPrimitive[],
  unpacked: Map<number, Elements>,
): Promise<void> {
  const compressed = all.filter(({ extensions }) => extensions?.[DRACO]);
  if (compressed.length === 0) return;
  const { asset, accessors, bufferViews } = data.json;
  const primitives = compressed.map(({ attributes, indices, extensions }) => ({
    attributes,
    indices,
    extensions,
  }));
  const json = {
    asset: { ...asset, version: '2.0' },
    accessors,
    bufferViews,
    meshes: [{ primitives }],
    extensionsUsed: [DRACO],
  };
  const [mesh] = (await decodeDocument(withoutAnimations({ ...data, json }))).getRoot().listMeshes();
  mesh.listPrimitives().forEach((decoded, index) => {
    const primitive = compressed[index];
    primitive.indices ??= accessors!.push({ componentType: 5125, count: 0, type: 'SCALAR' }) - 1;
    for (const [semantic, accessor] of [
      ...Object.entries(primitive.attributes),
      ['', primitive.indices] as const,
    ]) {
      const found = (semantic ? decoded.getAttribute(semantic) : decoded.getIndices())!;
      unpacked.set(accessor, {
        values: found.getArray()!,
        width: found.getElementSize(),
        normalized: found.getNormalized(),
      });
    }
    delete primitive.extensions![DRACO];
  });
}
