// What the glTF specification asks of a reader, where files seldom do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GltfBuilder, readFiles } from '../../support/model-files.js';

const visible = (visible) => ({ extensions: { KHR_node_visibility: { visible } } });

test('a hidden node and all below it have no meshes, and are still posed', async () => {
  const file = new GltfBuilder()
    .meshNode({}, {}, visible(true))
    .meshNode({}, {}, { children: [0], ...visible(false) })
    .meshNode({}, {}, { children: [1, 3], ...visible(true) })
    .meshNode();
  Object.assign(file.json, { extensionsRequired: ['KHR_node_visibility'] });
  const result = await readFiles(file.glb());
  assert.deepEqual(result.warnings, []);
  for (const { rig } of [result, await readFiles(await result.glb())]) {
    assert.deepEqual(
      rig.meshes.map(({ node }) => node),
      [2, 3],
    );
    assert.equal(rig.order.length, 4);
  }
});
