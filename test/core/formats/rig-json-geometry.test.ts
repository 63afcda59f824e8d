import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readRig } from '../../../src/formats/read.js';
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

const CONFIG = 'voxel-anim.config.json';
const doc = {
  parts: [partOf('body'), partOf('leg', 'body')],
  joints: [jointOf('leg', 'z', Math.PI, { pivot: [0, 2, 0] })],
};
const triangle = new GltfBuilder().meshNode().glb();
const socket = packGlb({
  asset: { version: '2.0' },
  nodes: [],
  meshes: [],
  accessors: [],
  bufferViews: [],
  buffers: [],
});
const bar = [{ op: 'fill_box', x: 0, y: 0, z: 0, width: 9, height: 1, depth: 1, color: '#102030' }];

test('a part mesh keeps its vertices, normals and palette, and moves with its part', async () => {
  const file = new GltfBuilder();
  const normals = [0, 0.6, 0.8, 0.6, 0, 0.8, 0, 0, 1];
  const palette = [1, 128, 255, 17, 34, 51, 0, 200, 254];
  const attributes = {
    NORMAL: file.accessor('VEC3', normals),
    COLOR_0: file.accessor(
      'VEC3',
      palette.map((byte) => byte / 255),
    ),
  };
  file.meshNode(attributes, { indices: file.accessor('SCALAR', new Uint32Array([0, 1, 2])) });
  const source = memorySource(doc, { 'meshes/leg.glb': file.glb(), 'meshes/body.glb': socket });
  const { rig, warnings } = await readRig(source);
  assert.deepEqual(warnings, []);
  assertNear(rig.meshes[0].positions, TRIANGLE);
  assertNear(rig.meshes[0].paint.normals, normals);
  assert.deepEqual([...rig.meshes[0].paint.colors], [1, 128, 255, 255, 17, 34, 51, 255, 0, 200, 254, 255]);
  assertNear(posedVertices(rig), [0, 4, 0, -1, 4, 0, 0, 3, 0]);
  assert.deepEqual(source.requests, [CONFIG, 'meshes/body.glb', 'meshes/leg.glb']);
});

test('a part mesh may have strides, short indices, byte colours, no normals and several primitives', async () => {
  const file = new GltfBuilder();
  const POSITION = file.accessor('VEC3', [9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0], { count: 3, byteOffset: 4 });
  file.json.bufferViews[0].byteStride = 16;
  const COLOR_0 = file.accessor('VEC4', new Uint8Array([1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0]), {
    normalized: true,
  });
  file.meshNode({ POSITION, COLOR_0 }, { indices: file.accessor('SCALAR', new Uint16Array([0, 2, 1])) });
  file.json.meshes[0].primitives.push({ attributes: { POSITION } });
  const [first, second] = (await readFiles(doc, { 'meshes/body.glb': file.glb() })).rig.meshes;
  assertNear(first.positions, TRIANGLE);
  assert.deepEqual([...first.paint.colors], [1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255]);
  assertNear(
    [first, second].map(({ paint }) => paint.normals[2]),
    [-1, 1],
  );
});

test('a part without a mesh comes from its log, by the paths and extents of the config', async () => {
  const config = {
    width: 4,
    height: 4,
    depth: 4,
    mesh: './out/{part}/{part}.glb',
    actions: 'logs/{part}.json',
  };
  const source = memorySource(doc, {
    [CONFIG]: config,
    'out/leg/leg.glb': triangle,
    'logs/leg.json': bar,
    'logs/body.json': bar,
  });
  const { rig } = await readRig(source);
  assert.deepEqual(
    rig.meshes.map(({ node, positions }) => [node, Math.max(...positions)]),
    [
      [0, 4],
      [1, 1],
    ],
  );
  assert.ok(!source.requests.includes('logs/leg.json'));
});

test('broken files are a warning, and the rest plays', async () => {
  const { rig, warnings } = await readFiles(doc, {
    [CONFIG]: '{"width":',
    'meshes/body.glb': triangle.subarray(0, 60),
    'parts/body.actions.json': new Error('the server failed'),
    'meshes/leg.glb': 'version https://git-lfs.github.com/spec/v1',
    'parts/leg.actions.json': bar,
  });
  assert.deepEqual(
    rig.meshes.map(({ node }) => node),
    [1],
  );
  assert.match(warnings[0], /config.json is ignored/);
  assert.match(warnings[1], /body.glb.*truncated.*leg.glb.*Git LFS.*actions.json.*server failed/);
});

test('a web page in answer to every path counts as no file', async () => {
  const { rig, warnings } = await readFiles(doc, {}, '\n<!-- app -->\n<!DOCTYPE html><html></html>');
  assert.deepEqual([rig.meshes, warnings], [[], []]);
});

test('neither a part name nor a template leads out of the folder', async () => {
  const names = ['../up', 'a/../../up', '..\\up', '/root', 'scheme:rest', '.\t./up', ' ../up', '..'];
  const config = { mesh: '{part}/mesh.glb', actions: '../{part}.json' };
  const source = memorySource(
    { parts: [...names, 'é $&'].map((name) => partOf(name)), joints: [] },
    { [CONFIG]: config },
  );
  const { warnings } = await readRig(source);
  assert.deepEqual(source.requests, [
    CONFIG,
    'é $&/mesh.glb',
    'mesh.glb',
    'parts/é $&.actions.json',
    'parts/é $&.mesh.json',
    'meshes/é $&.json',
    'parts/é $&.voxels.json',
  ]);
  assert.match(warnings.join(), /"actions".*ignored.*lead out of the folder.*and 4 more/);
});

test('a skinned mesh.glb binds its bones to the parts of the same names', async () => {
  const file = new GltfBuilder();
  file.json.nodes.push({ name: 'leg' }, { name: 'body' }, { name: 'extra' });
  file.json.skins = [{ joints: [0, 1, 2] }];
  const JOINTS_0 = file.accessor('VEC4', new Uint16Array([0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0]));
  file.meshNode(
    { JOINTS_0, WEIGHTS_0: file.accessor('VEC4', [1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0]) },
    {},
    { skin: 0 },
  );
  const { rig, warnings } = await readFiles(doc, { 'mesh.glb': file.glb() });
  assertNear(posedVertices(rig), [0, 4, 0, 0, 2, 0, 0, 1, 0]);
  assert.match(warnings.join(), /"extra"/);
});
