import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { NodeIO } from '@gltf-transform/core';

/**
 * Swaps red and green in a GLB, which turns the fortress from teal to magenta. No viewer has that
 * colour in its controls, floor or spinner, so it tells the walker from all else on the screen.
 */
async function repaint(bytes: Uint8Array) {
  const io = new NodeIO();
  const document = await io.readBinary(bytes);
  const meshes = document.getRoot().listMeshes();
  const primitives = meshes.flatMap((mesh) => mesh.listPrimitives());
  for (const colors of new Set(primitives.map((primitive) => primitive.getAttribute('COLOR_0')))) {
    const values = colors.getArray();
    for (let at = 0; at < values.length; at += colors.getElementSize()) {
      [values[at], values[at + 1]] = [values[at + 1], values[at]];
    }
  }
  const triangles = primitives.reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0);
  return { bytes: await io.writeBinary(document), triangles };
}

/** The files of the built-in fortress and its walk, baked by the library in `dist`. */
export async function bakeFortress(dist: string, format: 'glb' | 'rig-json') {
  const { bake } = await import(pathToFileURL(join(dist, 'core-node.js')).href);
  const { files } = await bake('builtin:fortress', { clip: 'walk', format });
  return Promise.all(
    files.map(async (file) =>
      file.path.endsWith('.glb') ? { ...file, ...(await repaint(file.bytes)) } : file,
    ),
  );
}
