import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { bake } from '../../../src/core-node.js';
import { mendWeights } from '../../../src/formats/write/gltf/mend-weights.js';
import {
  assertValid,
  jsonOf,
  openGlb,
  place,
  poseAt,
  validatorErrors,
  verticesOf,
} from '../../support/baked-glb.js';
import { assertNear, GltfBuilder, toBytes } from '../../support/model-files.js';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const WEBP = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');
const RISE = [0, 0, 0, 0, 1, 0, 0, 0, 0];

/** One triangle that rises and falls in a second. */
function bobbing(file = new GltfBuilder().meshNode()) {
  return file.animation('bob', { node: 0, path: 'translation' }, [0, 0.5, 1], 'VEC3', RISE);
}

async function baked(input, settings = {}) {
  const { files, notes } = await bake(input instanceof GltfBuilder ? input.glb() : input, {
    clip: 'bob',
    ...settings,
  });
  const [{ bytes }] = files;
  await assertValid(bytes);
  const gltf = await openGlb(bytes);
  const last = gltf.getRoot().listAnimations().at(-1);
  const keys = last.listSamplers().map((sampler) => ({
    times: [...sampler.getInput().getArray()],
    values: [...sampler.getOutput().getArray()],
  }));
  const json = jsonOf(bytes);
  return { bytes, json, gltf, last, keys, notes, names: json.animations.map(({ name }) => name) };
}

test('cycles are laid end to end from the start, sharing the key at each seam', async () => {
  const { keys, notes } = await baked(bobbing(), { cycles: 2, start: 3 });
  assert.deepEqual(keys, [{ times: [3, 3.5, 4, 4.5, 5], values: [...RISE, ...RISE.slice(3)] }]);
  assert.match(notes.join(), /first 3 s/);
});

test('a clip that does not close keeps its jump at every seam', async () => {
  const file = new GltfBuilder()
    .meshNode()
    .animation('bob', { node: 0, path: 'scale' }, [0, 1], 'VEC3', [1, 1, 1, 1, 2, 1]);
  const { last, gltf } = await baked(file, { cycles: 2 });
  const heightAt = (time) => place(verticesOf(gltf)[2], poseAt(last, time))[1];
  assertNear([0.5, 0.999, 1, 1.5, 2].map(heightAt), [1.5, 2, 1, 1.5, 2], 2e-3);
});

test('root motion adds up over cycles, under a scaled parent too', async () => {
  const file = new GltfBuilder()
    .meshNode()
    .animation('bob', { node: 0, path: 'translation' }, [0, 1], 'VEC3', [0, 0, 0, 0, 0, 400]);
  file.json.nodes.push({ children: [0], scale: [0.5, 0.5, 0.01] });
  const { keys } = await baked(file, { cycles: 3 });
  assert.deepEqual(keys[0].values, [0, 0, 0, 0, 0, 400, 0, 0, 800, 0, 0, 1200]);
});

test('a wheel keeps turning one way: no rotation key changes sign', async () => {
  const turn = [0, 1, 2, 3].flatMap((third) => {
    const half = (third * Math.PI) / 3;
    return [0, Math.sin(half), 0, Math.cos(half)].map((lane) => (third === 1 ? -lane : lane));
  });
  const file = new GltfBuilder()
    .meshNode()
    .animation('bob', { node: 0, path: 'rotation' }, [0, 1, 2, 3], 'VEC4', turn);
  const { values } = (await baked(file, { cycles: 2 })).keys[0];
  const expected = Array.from({ length: 7 }, (_, key) => [
    0,
    Math.sin((key * Math.PI) / 3),
    0,
    Math.cos((key * Math.PI) / 3),
  ]);
  assertNear(values, expected);
});

test('a track that never changes costs two keys', async () => {
  const file = new GltfBuilder()
    .meshNode()
    .animation('bob', { node: 0, path: 'scale' }, [0, 0.5, 1], 'VEC3', Array(9).fill(2));
  assert.deepEqual((await baked(file, { cycles: 50 })).keys[0].times, [0, 50]);
});

test('cubic and stepped keys repeat with their shapes', async () => {
  const target = { node: 0, path: 'translation' };
  const arch = [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, -4, 0, 0, 0, 0, 0, 0, 0];
  const file = new GltfBuilder().meshNode().animation('arch', target, [0, 1], 'VEC3', arch, 'CUBICSPLINE');
  file.animation('blink', target, [0, 0.5, 1], 'VEC3', RISE, 'STEP');
  for (const [clip, heights] of [
    ['arch', [0.75, 1, 0.36]],
    ['blink', [0, 1, 1]],
  ]) {
    const { last, gltf } = await baked(file, { clip, cycles: 2 });
    assertNear(
      [1.25, 1.5, 1.9].map((time) => place(verticesOf(gltf)[0], poseAt(last, time))[1]),
      heights,
      0.01,
    );
  }
});

test('an animation is replaced only by name, and every one keeps its place', async () => {
  const file = bobbing().animation('bob_2', { node: 0, path: 'translation' }, [0, 1, 2], 'VEC3', RISE);
  file.json.animations[0].extras = { author: 'someone' };
  const same = await baked(file);
  assert.deepEqual([same.names, same.notes], [['bob', 'bob_2'], []]);
  assert.deepEqual(same.json.animations[0].extras, {
    ...{ author: 'someone', speed: 0, heading: 0, events: [] },
    walkerPreview: {
      ...{ order: 1, isOwn: true, speed: 0, heading: 0, steps: [] },
      judged: { profile: 'creature', forward: '-x', findings: [], fingerprint: [1, 0] },
    },
  });

  const longer = await baked(file, { cycles: 2 });
  assert.deepEqual(longer.names, ['bob', 'bob_2', 'bob_3']);
  assert.match(longer.notes.join(), /"bob" exists and is kept.*"bob_3"/);

  const named = await baked(file, { name: 'bob_2' });
  assert.deepEqual(
    [named.names, named.keys[0].times],
    [
      ['bob', 'bob_2'],
      [0, 0.5, 1],
    ],
  );
  assert.match(named.notes.join(), /"bob_2" is replaced/);
});

test('baking again under one name gives the same bytes', async () => {
  const settings = { name: 'again', cycles: 2 };
  const once = await baked(bobbing(), settings);
  assert.deepEqual((await baked(once.bytes, settings)).bytes.length, once.bytes.length);
  assert.deepEqual((await baked(once.bytes, settings)).json, once.json);
});

test('morphs, cameras, extras and extensions that nothing here reads all survive', async () => {
  const file = new GltfBuilder();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(new Uint16Array([2])), componentType: 5123 },
    values: { bufferView: file.view(new Float32Array([0, 5, 0])) },
  };
  const POSITION =
    file.json.accessors.push({
      type: 'VEC3',
      componentType: 5126,
      count: 3,
      sparse,
      min: [0, 0, 0],
      max: [0, 5, 0],
    }) - 1;
  const extras = { tags: [], owner: null, bufferView: 99 };
  file.meshNode(
    {},
    { targets: [{ POSITION }], material: 0 },
    { name: 'hull', extras, camera: 0, extensions: { VENDOR_physics: { shapes: [] } } },
  );
  const kept = {
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    materials: [
      { extensions: { KHR_materials_iridescence: { iridescenceFactor: 1 }, KHR_materials_clearcoat: {} } },
    ],
    extensionsUsed: ['VENDOR_physics', 'KHR_materials_iridescence', 'KHR_materials_clearcoat'],
    nodes: file.json.nodes,
    meshes: file.json.meshes,
  };
  Object.assign(file.json, kept);
  file.animation('bob', { node: 0, path: 'weights' }, [0, 0.5, 1], 'SCALAR', [0, 1, 0]);

  const { json, gltf, keys } = await baked(file, { cycles: 2 });
  for (const [key, value] of Object.entries(kept)) assert.deepEqual(json[key], value);
  assert.deepEqual(keys[0].values, [0, 1, 0, 1, 0]);
  assert.ok(json.accessors[POSITION].sparse);
  assertNear(gltf.getRoot().listAccessors()[POSITION].getArray(), [0, 0, 0, 0, 0, 0, 0, 5, 0]);
});

test('outside files are embedded, and a texture without its image is dropped', async () => {
  const file = new GltfBuilder();
  bobbing(file.meshNode({ TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]) }, { material: 0 }));
  Object.assign(file.json, {
    images: [{ uri: 'lost.png' }, { uri: 'a%20b.png', mimeType: 'image/jpeg' }, { uri: 'c.webp' }],
    textures: [{ source: 0 }, { sampler: 0 }, { source: 1 }, { source: 2 }],
    samplers: [{}],
    materials: [
      {
        occlusionTexture: { index: 0 },
        normalTexture: { index: 1 },
        emissiveTexture: { index: 2 },
        pbrMetallicRoughness: { baseColorTexture: { index: 3 } },
      },
    ],
  });
  const sidecars = { 'data.bin': file.binary, 'a b.png': PNG, 'c.webp': WEBP };
  const { gltf, notes } = await baked({
    bytes: toBytes(file.gltf('data.bin')),
    readSidecar: (path) => sidecars[path],
  });
  const [material] = gltf.getRoot().listMaterials();
  assert.deepEqual([material.getOcclusionTexture(), material.getNormalTexture()], [null, null]);
  assert.ok(PNG.equals(material.getEmissiveTexture().getImage()));
  assert.ok(WEBP.equals(material.getBaseColorTexture().getImage()));
  assert.match(notes.join(), /left out: "lost.png"/);
});

for (const extension of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
  test(`${extension.EXTENSION_NAME} is decoded`, async () => {
    await MeshoptEncoder.ready;
    const encoders = {
      'draco3d.encoder': await draco.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    };
    const io = new NodeIO().registerExtensions([extension]).registerDependencies(encoders);
    const file = new GltfBuilder();
    file.meshNode({}, { indices: file.accessor('SCALAR', new Uint16Array([0, 1, 2])) });
    const plain = await io.readBinary(new Uint8Array(bobbing(file).glb()));
    plain.createExtension(extension).setRequired(true);

    const { json, gltf, last } = await baked(await io.writeBinary(plain));
    assert.doesNotMatch(JSON.stringify(json), /compression/);
    const placed = verticesOf(gltf).map((vertex) => place(vertex, poseAt(last, 0.5)));
    assertNear(placed.sort(), [0, 1, 0, 0, 2, 0, 1, 1, 0], 1e-3);
  });
}

function skinned(weights, joints = [0, 1, 0, 0], skin = {}) {
  const file = new GltfBuilder();
  const thrice = (values) => new values.constructor(12).map((_, slot) => values[slot % 4]);
  file.json.nodes.push({ children: [1] }, {});
  file.json.skins = [{ joints: [0, 1], ...skin }];
  const WEIGHTS_0 = file.accessor(
    'VEC4',
    thrice(weights),
    weights instanceof Float32Array ? {} : { normalized: true },
  );
  return bobbing(
    file.meshNode(
      { JOINTS_0: file.accessor('VEC4', thrice(new Uint8Array(joints))), WEIGHTS_0 },
      {},
      { skin: 0 },
    ),
  );
}

function withNode(node) {
  return bobbing(new GltfBuilder().meshNode({}, {}, node));
}

function withAttribute(semantic, type, values, fields = {}) {
  const file = new GltfBuilder();
  return bobbing(file.meshNode({ [semantic]: file.accessor(type, values, fields) }));
}

const HALVES = new Float32Array([0.5, 0.5, 0, 0]);
const FAULTS = {
  ACCESSOR_WEIGHTS_NON_NORMALIZED: skinned(new Uint8Array([127, 127, 0, 0])),
  ACCESSOR_WEIGHTS_NEGATIVE: skinned(new Float32Array([1.2, -0.2, 0, 0])),
  ACCESSOR_JOINTS_INDEX_DUPLICATE: skinned(HALVES, [1, 1, 0, 0]),
  ACCESSOR_JOINTS_INDEX_OOB: skinned(HALVES, [0, 1, 255, 255]),
  SKIN_SKELETON_INVALID: skinned(HALVES, undefined, { skeleton: 1 }),
  ROTATION_NON_UNIT: withNode({ rotation: [0, 0.5, 0, 0.5] }),
  ANIMATION_CHANNEL_TARGET_NODE_MATRIX: withNode({
    matrix: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1],
  }),
  EMPTY_ENTITY: withNode({ children: [] }),
  UNDECLARED_EXTENSION: withNode({ extensions: { VENDOR_tag: {} } }),
  ACCESSOR_VECTOR3_NON_UNIT: withAttribute('NORMAL', 'VEC3', [0, 0, 2, 0, 0, 0, 0, 0, 1]),
  ACCESSOR_NON_CLAMPED: withAttribute('COLOR_0', 'VEC3', [0, 0, 2, 0, 0, 0, 0, 0, 1]),
  MESH_PRIMITIVE_ACCESSOR_UNALIGNED: withAttribute('COLOR_0', 'VEC3', new Uint8Array(9), {
    normalized: true,
  }),
  ACCESSOR_ANIMATION_INPUT_NON_INCREASING: bobbing().animation(
    'twice',
    { node: 0, path: 'translation' },
    [0, 1, 1],
    'VEC3',
    RISE,
  ),
  ACCESSOR_ANIMATION_SAMPLER_OUTPUT_NON_NORMALIZED_QUATERNION: bobbing().animation(
    'long',
    { node: 0, path: 'rotation' },
    [0],
    'VEC4',
    [0, 0, 0, 2],
  ),
  ANIMATION_CHANNEL_TARGET_NODE_WEIGHTS_NO_MORPHS: bobbing().animation(
    'smile',
    { node: 0, path: 'weights' },
    [0],
    'SCALAR',
    [1],
  ),
};

for (const [code, file] of Object.entries(FAULTS)) {
  test(`the source's ${code} is mended`, async () => {
    // The validator reads no data behind accessors that lack their bounds.
    for (const { input } of file.json.animations.flatMap(({ samplers }) => samplers))
      Object.assign(file.json.accessors[input], { min: [0], max: [1] });
    const errors = await validatorErrors(new Uint8Array(file.glb()));
    assert.ok(errors.includes(code), `the source has only ${errors}`);
    await baked(file);
  });
}

test('mended weights sum to one, name no joint twice, and keep the share of each joint', () => {
  const four = (item) => fc.array(item, { minLength: 4, maxLength: 4 });
  const property = fc.property(
    four(fc.nat(3)),
    four(fc.nat(255)),
    fc.boolean(),
    (joints, weights, isBytes) => {
      fc.pre(weights.some(Boolean));
      const whole = isBytes ? 255 : 1;
      const set = { joints: [...joints], weights: (isBytes ? Uint8Array : Float32Array).from(weights) };
      mendWeights([set], whole);
      const sum = (values, owners, joint = undefined) =>
        values.reduce(
          (total, value, slot) => total + ((joint ?? owners[slot]) === owners[slot] ? value : 0),
          0,
        );
      assertNear(sum(set.weights, set.joints), whole, 2e-7);
      const named = set.joints.filter((_, slot) => set.weights[slot] > 0);
      assert.equal(new Set(named).size, named.length);
      for (const joint of joints) {
        assertNear(
          sum(set.weights, set.joints, joint) / whole,
          sum(weights, joints, joint) / sum(weights, joints),
          isBytes ? 2 / 255 : 1e-6,
        );
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test('what cannot be baked is refused with its cause', async () => {
  const file = bobbing().glb();
  for (const [settings, code, message] of [
    [{ format: 'rig-json' }, 'unsupported', /only hold hinges/],
    [{ format: 'fbx' }, 'invalid-setting', /format must be one of glb, rig-json/],
    [{ format: 'bbmodel' }, 'unsupported', /is no Blockbench project.*save it as a project/],
    [{ format: 'bedrock' }, 'unsupported', /Bake the \.bbmodel or the \.geo\.json/],
    [{ scale: 0 }, 'invalid-setting', /scale must be/],
    [{ format: 'rig-json', scale: 2 }, 'invalid-setting', /units of a GLB/],
    [{ cycles: 1.5 }, 'invalid-setting', /cycles must be a whole number/],
    [{ cycles: 0 }, 'invalid-setting', /cycles/],
    [{ start: -1 }, 'invalid-setting', /start/],
    [{ name: ' ' }, 'invalid-setting', /name/],
    [{ cylces: 2 }, 'invalid-setting', /no setting "cylces"/],
    [{ clip: 'walk' }, 'unknown-clip', /bob/],
    [{ gait: 'walk' }, 'no-legs', /legs/],
  ]) {
    await assert.rejects(bake(file, settings), { code, message });
  }
  await assert.rejects(bake(new GltfBuilder().meshNode().glb()), {
    code: 'no-legs',
    message: /no clip to bake/,
  });
});
