import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { BUDGETS, scriptsOf } from '../../bench/embeds/budgets.js';
import { bytesOf } from '../../bench/embeds/loading.js';
import { serve } from '../../bench/embeds/server.js';
import { makeWalker } from '../../bench/embeds/walker.js';
import { root } from '../../scripts/project/run.mjs';

const CASES = {
  entry: 'before an element nears the viewport',
  voxel: 'to the first frame of a voxel rig',
  gltf: 'to the first frame of a glTF file',
  reactive: 'to the first frame of the reactive centipede on walls',
};

const dist = join(root, 'dist');
const site = await serve({ dist }, (await makeWalker(dist)).files);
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
