import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { biped } from '../../bench/embeds/biped.js';
import { BUDGETS, CENTIPEDE } from '../../bench/embeds/budgets.js';
import { contenderOf, ours } from '../../bench/embeds/contenders.js';
import { bytesOf, measureEntry, measureLoading } from '../../bench/embeds/loading.js';
import { glbModel, voxelModel } from '../../bench/embeds/models.js';
import { serve } from '../../bench/embeds/server.js';
import { root } from '../../scripts/project/run.mjs';
import { Fbx } from '../core/formats/fbx/fbx-file.js';

function magentaPyramid() {
  const file = new Fbx();
  const node = file.node('pyramid', { kind: 'Mesh' });
  // prettier-ignore
  file.mesh(node, { points: [1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, -1, 0, 2, 0], polygons: [[0, 4, 1], [1, 4, 2], [2, 4, 3], [3, 4, 0]] });
  file.material(node, 'paint', { DiffuseColor: [0.7, 0.2, 0.7] });
  return file.binary();
}

const dist = join(root, 'dist');
const voxel = await voxelModel(dist);
const skinned = glbModel('skinned', await biped());
const pbr = glbModel('pbr', await biped({ isPbr: true }));
const files = [voxel, skinned, pbr].flatMap((model) => model.files);
const site = await serve({ dist }, [...files, ['/model.fbx', magentaPyramid()]]);
after(site.close);

const toFirstFrame = async (contender) => (await measureLoading(site, contender)).scripts;
const toFirstFrameOf = (model) => toFirstFrame(contenderOf('ours', model));

async function addedByFbx() {
  const shared = new Set((await toFirstFrameOf(skinned)).map(({ path }) => path));
  const added = (await toFirstFrame(ours('src="/model.fbx"'))).filter(({ path }) => !shared.has(path));
  const holdsParser = ({ path }) => readFileSync(join(root, path), 'utf8').includes('PolygonVertexIndex');
  assert.ok(added.some(holdsParser), 'The parser is not among the scripts that were counted.');
  return added;
}

const CASES = {
  entry: ['before an element nears the viewport', () => measureEntry(site, contenderOf('ours', voxel))],
  voxel: ['to the first frame of a voxel rig', () => toFirstFrameOf(voxel)],
  skinned: ['to the first frame of a textured, skinned model', () => toFirstFrameOf(skinned)],
  pbr: ['to the first frame of a model with normal and roughness maps', () => toFirstFrameOf(pbr)],
  reactive: ['to the first frame of the reactive centipede on walls', () => toFirstFrame(CENTIPEDE)],
  fbx: ['for an FBX file, beyond that for a skinned model,', addedByFbx],
};

for (const [name, budget] of Object.entries(BUDGETS)) {
  const [words, measure] = CASES[name];
  test(`the script fetched ${words} is within its budget`, async (context) => {
    const scripts = await measure();
    const total = `${bytesOf(scripts)} gzipped bytes, of ${budget} allowed`;
    const list = scripts.map(({ path, bytes }) => `${String(bytes).padStart(8)} ${path}`);
    context.diagnostic(total);
    assert.ok(scripts.length > 0, 'No script was fetched.');
    assert.ok(bytesOf(scripts) <= budget, [total, ...list].join('\n'));
    assert.deepEqual([...site.refused], [], 'A request to another origin would go uncounted.');
  });
}
