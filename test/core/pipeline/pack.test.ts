import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openFile } from '../../../src/pipeline/open.js';
import { contentIdOf, packModel } from '../../../src/pipeline/pack.js';
import { boxGlb, boxParts } from '../../browser/server/box.mjs';
import { memorySource } from '../../support/model-files.js';

const { json, resources } = await boxParts();

function open(name, main, sidecars = {}) {
  return openFile({ ...memorySource(main, sidecars), name });
}

for (const uri of ['red.png', 'maps/red.png', '../../textures/red.png', '/home/artist/red.png']) {
  test(`a model with a texture at ${uri} opens the same from its pack`, async () => {
    const sidecars = { 'box.bin': resources['box.bin'], [uri]: resources['red.png'] };
    const walker = await open('box.gltf', { ...json, images: [{ uri }] }, sidecars);
    const { name, bytes } = packModel(walker);
    const again = await open(name, bytes);
    assert.deepEqual([name, walker.warnings, again.warnings], ['box.gltf', [], []]);
    // A clone has plain arrays in place of Node's buffers.
    assert.deepEqual(structuredClone(again.rig), structuredClone(walker.rig));
  });
}

test('a model of one file is its own pack', async () => {
  const glb = await boxGlb({});
  assert.ok(glb.equals(packModel(await open('box.glb', glb)).bytes));
});

test('the content id changes with the model and with each sidecar, and not with the name', async () => {
  const idOf = async (...files) => contentIdOf((await open(...files)).original);
  const id = await idOf('box.gltf', json, resources);
  assert.equal(await idOf('crate.gltf', json, resources), id);
  assert.notEqual(await idOf('box.gltf', { ...json, extras: {} }, resources), id);
  for (const path of ['box.bin', 'red.png']) {
    const longer = Buffer.concat([resources[path], Buffer.alloc(4)]);
    assert.notEqual(await idOf('box.gltf', json, { ...resources, [path]: longer }), id, path);
  }
});
