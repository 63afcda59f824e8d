import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { BUDGETS, FBX_BUDGET, scriptsOf, scriptsOfFbx } from '../../bench/embeds/budgets.js';
import { bytesOf } from '../../bench/embeds/loading.js';
import { serve } from '../../bench/embeds/server.js';
import { makeWalker } from '../../bench/embeds/walker.js';
import { root } from '../../scripts/project/run.mjs';
import { Fbx } from '../core/formats/fbx/fbx-file.js';

const CASES = {
  entry: 'before an element nears the viewport',
  voxel: 'to the first frame of a voxel rig',
  gltf: 'to the first frame of a glTF file',
  reactive: 'to the first frame of the reactive centipede on walls',
};

function magentaPyramid() {
  const file = new Fbx();
  const node = file.node('pyramid', { kind: 'Mesh' });
  // prettier-ignore
  file.mesh(node, { points: [1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, -1, 0, 2, 0], polygons: [[0, 4, 1], [1, 4, 2], [2, 4, 3], [3, 4, 0]] });
  file.material(node, 'paint', { DiffuseColor: [0.7, 0.2, 0.7] });
  return file.binary();
}

const dist = join(root, 'dist');
const { files } = await makeWalker(dist);
const site = await serve({ dist }, files.set('/walker/model.fbx', magentaPyramid()));
after(site.close);

for (const [name, budget] of Object.entries(BUDGETS)) {
  test(`the script fetched ${CASES[name]} is within its budget`, async (context) => {
    const scripts = await scriptsOf(site, name);
    const total = `${bytesOf(scripts)} gzipped bytes, of ${budget} allowed`;
    const list = scripts.map(({ path, bytes }) => `${String(bytes).padStart(8)} ${path}`);
    context.diagnostic(total);
    assert.ok(scripts.length > 0, 'No script was fetched.');
    assert.ok(bytesOf(scripts) <= budget, [total, ...list].join('\n'));
    assert.deepEqual([...site.refused], [], 'A request to another origin would go uncounted.');
  });
}

test('the script that an FBX file adds is within its budget, and holds the whole parser', async (context) => {
  const scripts = await scriptsOfFbx(site);
  const total = `${bytesOf(scripts)} gzipped bytes, of ${FBX_BUDGET} allowed`;
  context.diagnostic(total);
  assert.ok(bytesOf(scripts) <= FBX_BUDGET, total);
  assert.ok(
    scripts.some(({ path }) => readFileSync(join(root, path), 'utf8').includes('PolygonVertexIndex')),
  );
});
