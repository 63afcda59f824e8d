import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Pose } from '../../../src/rig/pose.js';
import {
  assertNear,
  GltfBuilder,
  jointOf,
  memorySource,
  packGlb,
  partOf,
  posedVertices,
  readFiles,
  TRIANGLE,
} from '../../support/model-files.js';
import { readRig } from '../../../src/formats/read.js';

const rigOf = (...names) => ({ parts: names.map((name) => partOf(name)), joints: [] });
const swing = (periodMs, looping = true) => ({
  periodMs,
  looping,
  keyframes: [
    { tMs: 0, value: 0 },
    { tMs: periodMs / 2, value: 1 },
  ],
});
const drivenBy = (...fields) => ({
  ...rigOf('a'),
  joints: fields.map((own, index) => jointOf('a', 'xyz'[index], 0, own)),
});

for (const [shape, fieldsOf] of Object.entries({
  drive: (clip) => ({ drive: { type: 'auto', ...clip } }),
  auto: (clip) => ({ drive: 'auto', auto: clip }),
})) {
  test(`clips in a joint's "${shape}" run side by side, each on its own period`, async () => {
    const { rig } = await readFiles(drivenBy(...[swing(400), swing(600), swing(200, false)].map(fieldsOf)));
    const [clip] = rig.clips;
    assert.deepEqual([clip.duration, clip.looping, clip.autoPlay], [1.2, true, true]);
    const at = (ms) => new Pose(rig).sample(clip, ms / 1200).jointValues;
    assertNear(at(50), [1 / 4, 1 / 6, 1 / 2]);
    assertNear(at(700), [1 / 2, 1 / 3, 1]);
    assertNear(at(1150), [1 / 4, 1 / 6, 1]);
  });
}

test("a caller's joint has no clip, and a fault in a joint's clip is named by its place", async () => {
  const { rig } = await readFiles(drivenBy({ drive: { type: 'caller' } }));
  assert.deepEqual([rig.joints[0].drive, rig.clips], ['caller', []]);
  await assert.rejects(readFiles(drivenBy({ auto: swing('x') })), /joints\[0\]\.auto\.keyframes\[1\]\.tMs/);
  await assert.rejects(readFiles(drivenBy({ auto: swing(1) }, { auto: swing(1e9) })), { code: 'too-large' });
});

const mesh = { positions: TRIANGLE, colors: [1, 0, 0, 1, 0, 0, 1, 0, 0], indices: [0, 1, 2] };
const everyPart = (pathOf, content) => Object.fromEntries([...'abcd'].map((name) => [pathOf(name), content]));

test('parts may be flat lists of a mesh, wherever the config file puts them', async () => {
  for (const files of [
    everyPart((name) => `parts/${name}.mesh.json`, mesh),
    { 'voxel-anim.config.json': { mesh: 'm/{part}' }, ...everyPart((name) => `m/${name}`, mesh) },
  ]) {
    const { rig, warnings } = await readFiles(rigOf(...'abcd'), files);
    assertNear(posedVertices(rig), Array(4).fill(TRIANGLE));
    assert.deepEqual([[...rig.meshes[3].paint.colors.subarray(0, 3)], warnings], [[255, 0, 0], []]);
  }
});

test('parts may be lists of voxels', async () => {
  const voxels = {
    dims: { width: 9, height: 9, depth: 9 },
    voxels: [{ x: 1, y: 2, z: 3, color: '#00ff00' }],
  };
  const files = {
    ...everyPart((name) => `parts/${name}.voxels.json`, voxels),
    'parts/d.voxels.json': { voxels: [{}] },
  };
  const { rig, warnings } = await readFiles(rigOf(...'abcd'), files);
  const corners = posedVertices(rig).sort();
  assert.deepEqual([rig.meshes.length, corners[0], corners.at(-1)], [3, [1, 2, 3], [2, 3, 4]]);
  assert.match(warnings.join(), /^Geometry .*d\.voxels\.json" \(voxels\[0\]/);
});

test('looking for early files costs a rig without meshes six requests, whatever its size', async () => {
  const source = memorySource(rigOf(...'abcdefghij'));
  assert.deepEqual((await readRig(source)).warnings, []);
  assert.equal(source.requests.length, 2 + 2 * 10 + 6);
});

test('a server is asked 16 times for the geometry of a rig that has none, and for every part of one that has', async () => {
  const names = ['root', ...Array.from({ length: 40 }, (_, index) => `part${index}`)];
  const remote = (files) => ({ ...memorySource(rigOf(...names), files), isRemote: true });
  const bare = remote({});
  await readRig(bare);
  assert.equal(bare.requests.length, 16);

  const mesh = new GltfBuilder().meshNode().glb();
  const meshes = Object.fromEntries(['part0', 'part7', 'part39'].map((name) => [`meshes/${name}.glb`, mesh]));
  assert.equal((await readRig(remote(meshes))).rig.meshes.length, 3);
  assert.equal((await readRig(remote({ ...meshes, 'meshes/part0.glb': 'broken' }))).rig.meshes.length, 2);
});

test('a part without a file is missing, unless it may be a socket', async () => {
  const files = { 'meshes/body.glb': new GltfBuilder().meshNode().glb() };
  const doc = rigOf('body', 'shin', 'gun_socket');
  assert.match((await readFiles(doc, files)).warnings.join(), /meshes are missing: "shin"\.$/);
  files['meshes/shin.glb'] = packGlb({ asset: { version: '2.0' }, meshes: [] });
  assert.match((await readFiles(doc, files)).warnings.join(), /meshes are missing: "gun_socket"\.$/);
});
