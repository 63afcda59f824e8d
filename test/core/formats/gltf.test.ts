import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Pose } from '../../../src/rig/pose.js';
import { assertNear, GltfBuilder, posedVertices, readFiles, TRIANGLE } from '../../support/model-files.js';

const read = async (file) => (await readFiles(file.glb())).rig;
const bare = (fields) => readFiles({ asset: { version: '2.0' }, ...fields });

test('nodes keep their indices, get stable names, and only the default scene is posed', async () => {
  const { rig, warnings } = await bare({
    nodes: [{}, { name: 'other' }, { children: [0] }],
    scenes: [{ nodes: [1] }, { nodes: [2, 0] }],
    scene: 1,
  });
  assert.deepEqual(
    rig.nodes.map(({ name, parent }) => [name, parent]),
    [
      ['Node_0', 2],
      ['other', -1],
      ['Node_2', -1],
    ],
  );
  assert.deepEqual([rig.format, rig.order], ['gltf', [2, 0]]);
  assert.match(warnings.join(), /2 scenes/);
});

test('a node matrix is honoured, mirrored or of zero scale', async () => {
  const file = new GltfBuilder().meshNode(
    {},
    {},
    { matrix: [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1] },
  );
  file.meshNode({}, {}, { matrix: Array(16).fill(0).with(15, 1) });
  assertNear(posedVertices(await read(file)), [5, 6, 7, 5, 8, 7, 8, 6, 7, ...Array(9).fill(0)]);
});

test('strips and fans become triangles of one winding, and lines are left out', async () => {
  const file = new GltfBuilder();
  const POSITION = file.accessor('VEC3', [...TRIANGLE, 1, 1, 0]);
  for (const mode of [4, 5, 6, 1]) file.meshNode({ POSITION }, { mode });
  const { rig, warnings } = await readFiles(file.glb());
  assert.deepEqual(
    rig.meshes.map(({ indices }) => [...indices]),
    [
      [0, 1, 2],
      [0, 1, 2, 1, 3, 2],
      [0, 1, 2, 0, 2, 3],
    ],
  );
  assert.match(warnings.join(), /lines.*"Node_3"/);
});

test('positions may be quantised, interleaved and sparse at once', async () => {
  const file = new GltfBuilder();
  const POSITION = file.accessor(
    'VEC3',
    new Int8Array([9, 9, 9, 9, 127, 0, 0, 9, 0, -128, 0, 9, 0, 0, 0, 9]),
    { count: 3, byteOffset: 4, normalized: true },
  );
  file.json.bufferViews[0].byteStride = 4;
  const indices = { bufferView: file.view(new Uint8Array([2])), componentType: 5121 };
  file.json.accessors[0].sparse = {
    count: 1,
    indices,
    values: { bufferView: file.view(new Int8Array([0, 0, 127])) },
  };
  assertNear(posedVertices(await read(file.meshNode({ POSITION }))), [1, 0, 0, 0, -1, 0, 0, 0, 1]);
});

test('a skin keeps the four strongest influences, needs no inverse binds, and ignores its own node', async () => {
  const file = new GltfBuilder();
  const perVertex = (four) => [...four, ...four, ...four];
  const attributes = {
    JOINTS_0: file.accessor('VEC4', new Uint8Array(perVertex([0, 1, 2, 3]))),
    WEIGHTS_0: file.accessor('VEC4', [0.2, 0.05, 0.1, 0.1, 0, 0, 0, 0, 0, 3, 0, 0]),
    JOINTS_1: file.accessor('VEC4', new Uint8Array(perVertex([4, 99, 0, 0]))),
    WEIGHTS_1: file.accessor('VEC4', [0.4, ...Array(11).fill(0)]),
  };
  file.meshNode(attributes, {}, { skin: 0, translation: [50, 50, 50] });
  for (const z of [8, 1000, 16, 24, 2]) file.json.nodes.push({ translation: [0, 0, z] });
  // The scene leaves the bones out, as some exporters do.
  Object.assign(file.json, { skins: [{ joints: [1, 2, 3, 4, 5] }], scenes: [{ nodes: [0] }] });
  assertNear(posedVertices(await read(file)), [0, 0, 8, 1, 0, 8, 0, 1, 1000]);
});

test('rest morph weights shape the positions, and tracks drive the weights', async () => {
  const file = new GltfBuilder();
  const targets = [2, 10].map((z) => ({ POSITION: file.accessor('VEC3', [0, 0, z, 0, 0, 0, 0, 0, 0]) }));
  file
    .meshNode({}, { targets })
    .animation('blink', { node: 0, path: 'weights' }, [0, 1], 'SCALAR', [0, 1, 1, 0]);
  file.json.meshes[0].weights = [0.5, 0];
  file.json.nodes.push({ mesh: 0, weights: [0, 1] });
  const result = await readFiles(file.glb());
  assert.deepEqual(
    result.rig.meshes.map(({ positions }) => positions[2]),
    [1, 10],
  );
  assertNear(new Pose(result.rig).sample(result.rig.clips[0], 0.25).morphWeights[0], [0.25, 0.75]);
});

test('clips get unique names, last until their last key, and keep their interpolation', async () => {
  const pointer = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: '/nodes/0/scale' } } };
  const file = new GltfBuilder()
    .meshNode()
    .animation(
      'walk',
      { node: 0, path: 'rotation' },
      [0.5, 2],
      'VEC4',
      new Int16Array([0, 0, 0, 32767, 0, 0, 32767, 0]),
    )
    .animation('walk', pointer, [0], 'VEC3', [1, 1, 1], 'STEP')
    .animation(undefined, { node: 0, path: 'translation' }, [1], 'VEC3', Array(9).fill(0), 'CUBICSPLINE')
    .animation('stale', { node: 0, path: 'weights' }, [3], 'SCALAR', [1]);
  file.json.accessors[2].normalized = true;
  const { rig, warnings } = await readFiles(file.glb());
  assert.deepEqual(
    rig.clips.map(({ name, duration, tracks }) => [
      name,
      duration,
      tracks[0]?.kind,
      tracks[0]?.interpolation,
    ]),
    [
      ['walk', 2, 'rotation', 'linear'],
      ['walk (2)', 0, 'scale', 'step'],
      ['Anim_2', 1, 'translation', 'cubic'],
      ['stale', 3, undefined, undefined],
    ],
  );
  assertNear(posedVertices(rig, 0.625)[1], [0, 1, 0]);
  assert.match(warnings.join(), /ignored, in: "stale"/);
});

test('key values may be sparse over zeros', async () => {
  const file = new GltfBuilder()
    .meshNode()
    .animation('hop', { node: 0, path: 'translation' }, [0, 1], 'VEC3', [0, 4, 0]);
  const output = file.json.accessors[2];
  const indices = { bufferView: file.view(new Uint16Array([1])), componentType: 5123 };
  Object.assign(output, {
    count: 2,
    bufferView: undefined,
    sparse: { count: 1, indices, values: { bufferView: output.bufferView } },
  });
  assertNear(posedVertices(await read(file), 0.5)[0], [0, 2, 0]);
});

test('an unknown extension is refused only when it is required', async () => {
  await assert.rejects(bare({ extensionsRequired: ['ACME_rig'] }), {
    code: 'unsupported',
    message: /"ACME_rig"/,
  });
  assert.match((await bare({ extensionsUsed: ['ACME_rig'] })).warnings.join(), /"ACME_rig"/);
});

for (const [message, spoil, code = 'invalid-file'] of [
  [/nodes\[1\].*cycle/, ({ json }) => json.nodes.push({ children: [2] }, { children: [1] })],
  [/nodes\[0\] has two parents/, ({ json }) => json.nodes.push({ children: [0] }, { children: [0] })],
  [/nodes\[0\].children refers to 7/, ({ json }) => (json.nodes[0].children = [7])],
  [/nodes\[0\].scale holds null/, ({ json }) => (json.nodes[0].scale = [1, NaN, 1])],
  [/POSITION holds NaN/, ({ binary }) => binary.writeFloatLE(NaN)],
  [
    /channels\[0\] output holds NaN/,
    (file) => file.animation('a', { node: 0, path: 'scale' }, [0], 'VEC3', [1, NaN, 1]),
  ],
  [
    /3 values where its 2 keys need 6/,
    (file) => file.animation('a', { node: 0, path: 'scale' }, [0, 1], 'VEC3', [1, 1, 1]),
  ],
  [
    /uses vertex 3/,
    (file) => file.meshNode({}, { indices: file.accessor('SCALAR', new Uint8Array([0, 1, 3])) }),
  ],
  [/accessors\[0\] does not fit/, ({ json }) => (json.accessors[0].count = 4)],
  [/bufferViews\[0\] runs past the end/, (file) => (file.binary = file.binary.subarray(0, 8))],
  [
    /bytes or more/,
    ({ json }) => Object.assign(json.accessors[0], { bufferView: undefined, count: 1e9 }),
    'too-large',
  ],
  [/50,001 nodes/, ({ json }) => (json.nodes = Array(50_001).fill({})), 'too-large'],
]) {
  test(`names the fault: ${message.source}`, async () => {
    const file = new GltfBuilder().meshNode();
    spoil(file);
    await assert.rejects(read(file), { code, message });
  });
}
