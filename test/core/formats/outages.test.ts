import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WalkerError } from '../../../src/rig/errors.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { GltfBuilder, readFiles } from '../../support/model-files.js';
import { beast, project } from './bbmodel/project.js';

const textured = new GltfBuilder().meshNode({}, { material: 0 });
Object.assign(textured.json, {
  images: [{ uri: 'skin.png' }],
  textures: [{ source: 0 }],
  materials: [{ emissiveTexture: { index: 0 } }],
});

for (const [what, model, path] of [
  ['part', bipedRig({}), 'meshes/head.glb'],
  ['config file', bipedRig({}), 'voxel-anim.config.json'],
  ['buffer', textured.gltf('model.bin'), 'model.bin'],
  ['glTF texture', textured.glb(), 'skin.png'],
  ['Blockbench texture', project(beast(), { textures: [{ name: 'skin.png' }] }), 'skin.png'],
]) {
  test(`a failed connection or server for one ${what} fails the load with that very error`, async () => {
    for (const code of ['network', 'http-error']) {
      const failure = new WalkerError(code, `Could not fetch the URL of ${path}.`);
      await assert.rejects(readFiles(model, { [path]: failure }), (error) => error === failure);
    }
  });
}
