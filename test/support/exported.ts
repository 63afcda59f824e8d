import { NodeIO } from '@gltf-transform/core';
import { bake } from '../../src/core-node.js';
import { splitGlb } from '../../src/formats/glb/container.js';
import { bipedRig } from '../browser/server/biped.mjs';
import { packGlb, toBytes } from './model-files.js';

/** A GLB as another program writes it after opening it. `extras` are carried over. */
export async function reexported(glb, edit = (document) => void document) {
  const io = new NodeIO();
  const document = await io.readBinary(new Uint8Array(glb));
  edit(document);
  return io.writeBinary(document);
}

/** A rigid biped that no bake has marked, with the clips `fidget` and `walk`. `edit` changes its document. */
export async function exportedBiped(options = {}, edit = (document) => void document) {
  const { files } = await bake(toBytes(bipedRig(options)), { clip: options.clip ?? 'walk' });
  return reexported(files[0].bytes, (document) => {
    for (const animation of document.getRoot().listAnimations()) animation.setExtras({});
    edit(document);
  });
}

export function withJson(glb, edit) {
  const { json, binary } = splitGlb(glb);
  edit(json);
  return packGlb(json, binary);
}

/** What `bake` gave, as an input for `check` and `bake`. */
export function reopened([main, ...beside]) {
  return { bytes: main.bytes, readSidecar: (path) => beside.find((file) => file.path === path)?.bytes };
}
