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

/** Bakes the built-in fortress and its walk as a voxel rig and as a GLB, with the library in `dist`. */
export async function makeWalker(dist: string) {
  const { bake } = await import(pathToFileURL(join(dist, 'core-node.js')).href);
  const files = new Map<string, Uint8Array>();
  const counts = { 'rig-json': 0, glb: 0 };
  for (const format of Object.keys(counts)) {
    for (const file of (await bake('builtin:fortress', { clip: 'walk', format })).files) {
      const { bytes, triangles = 0 } = file.path.endsWith('.glb') ? await repaint(file.bytes) : file;
      files.set(`/walker/${file.path}`, bytes);
      counts[format] += triangles;
    }
  }
  if (counts.glb !== counts['rig-json']) {
    throw new Error(`The GLB has ${counts.glb} triangles, and the voxel rig ${counts['rig-json']}.`);
  }
  return { files, triangles: counts.glb };
}
