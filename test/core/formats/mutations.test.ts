import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../src/core-node.js';
import { splitGlb } from '../../../src/formats/glb/container.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { reopened } from '../../support/exported.js';
import { GltfBuilder, packGlb, toBytes } from '../../support/model-files.js';
import { zipOf } from '../../support/zip.js';
import { animation, beast, key, png, project, texture } from './bbmodel/project.js';
import { entity, geo, tga, trot, yak } from './bedrock/pack.js';
import { group, model, shape, transform, voxFile } from './vox/vox-file.js';

const ENGINE_TEXT =
  /Cannot (read|set|destructure|convert|create|use|assign)|is not (a function|iterable|defined|valid JSON)|Invalid (typed )?array|out of bounds|outside the bounds|call stack|Unexpected|in JSON|\[object|undefined|Khronos/;
const REPLACEMENTS = [undefined, null, true, 0, 1, -1, 0.5, 99, 1e30, '', 'text', [], [null], [[]], [99], {}];

function skinnedGltf() {
  const file = new GltfBuilder();
  const thrice = (values) => [values, values, values].flat();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(new Uint16Array([2])), componentType: 5123 },
    values: { bufferView: file.view(new Float32Array([0, 1, 0])) },
  };
  const attributes = {
    NORMAL: file.accessor('VEC3', thrice([0, 0, 1])),
    TEXCOORD_0: file.accessor('VEC2', thrice([0, 0])),
    JOINTS_0: file.accessor('VEC4', new Uint8Array(thrice([0, 1, 0, 0]))),
    WEIGHTS_0: file.accessor('VEC4', thrice([0.5, 0.5, 0, 0])),
  };
  const targets = [{ POSITION: file.accessor('VEC3', thrice([0, 0, 0]), { sparse }) }];
  const indices = file.accessor('SCALAR', new Uint16Array([0, 1, 2]));
  file.json.nodes.push({ name: 'hip', children: [1], translation: [0, 1, 0] }, { rotation: [0, 0, 0, 1] });
  file.meshNode(attributes, { material: 0, indices, targets, mode: 4 }, { skin: 0, camera: 0, weights: [0] });
  file.animation('walk', { node: 0, path: 'translation' }, [0, 1], 'VEC3', [0, 0, 0, 0, 1, 0], 'LINEAR');
  file.animation('smile', { node: 2, path: 'weights' }, [0, 1], 'SCALAR', [0, 1]);
  file.json.animations[0].extras = { events: [{ name: 'voice', time: 0.5 }], speed: 1 };
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const transformed = { index: 0, extensions: { KHR_texture_transform: { offset: [0, 0] } } };
  Object.assign(file.json, {
    scene: 0,
    scenes: [{ nodes: [0, 2] }],
    skins: [
      {
        joints: [0, 1],
        skeleton: 0,
        inverseBindMatrices: file.accessor('MAT4', [identity, identity].flat()),
      },
    ],
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    images: [{ uri: 'skin.png' }, { bufferView: file.view(png(1, 1)), mimeType: 'image/png' }],
    samplers: [{ wrapS: 33071 }],
    textures: [
      { source: 0, sampler: 0 },
      { source: 1, extensions: { EXT_texture_webp: { source: 1 } } },
    ],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: transformed, baseColorFactor: [1, 1, 1, 1] },
        extensions: { KHR_materials_sheen: { sheenColorTexture: { index: 1 } } },
      },
    ],
    extensions: { VENDOR_tag: { texture: 1 } },
    extensionsUsed: ['KHR_texture_transform', 'KHR_materials_sheen', 'EXT_texture_webp', 'VENDOR_tag'],
  });
  return file;
}

function shortRig() {
  const rig = bipedRig({});
  for (const { tracks } of rig.animations)
    for (const track of tracks) track.keyframes = track.keyframes.filter((_, index) => index % 20 === 0);
  rig.animations[1].extras = { events: [{ name: 'voice', time: 0.5 }] };
  return rig;
}

function blockbench() {
  const swing = [key('rotation', 0, [20, 0, 0]), key('rotation', 0.5, ['math.sin(q.anim_time)', 0, 0])];
  const walk = animation('walk', 1, { a: swing });
  walk.animators.effects = { keyframes: [{ channel: 'sound', time: 0, data_points: [{ effect: 'step' }] }] };
  return project(beast().slice(0, 3), { textures: [texture(png(1, 1))], animations: [walk] });
}

/** By file name. `model` is what a model in memory is called. */
function bedrock() {
  const [body, head, ...legs] = yak();
  const face = { uv: [0, 0], uv_size: [1, 1], uv_rotation: 90 };
  Object.assign(head.cubes[0], { uv: { up: face }, rotation: [5, 0, 0], pivot: [0, 0, 0], inflate: 1 });
  const poly_mesh = {
    positions: [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
    uvs: [[0, 0]],
    polys: [[0, 1, 2].map((at) => [at, 0, 0])],
  };
  const keys = {
    0: { vector: [0, 0, 0] },
    0.5: { pre: [9, 0, 0], post: [0, 0, 0], easing: 'step', easingArgs: [3] },
  };
  const states = {
    default: { animations: [{ walk: 'q.is_moving' }, 'nod'], transitions: [{ default: 'v.a' }] },
  };
  return {
    model: geo([{ ...body, poly_mesh }, head, ...legs.slice(0, 2)]),
    'model.animation.json': {
      animations: {
        walk: trot('math.cos(q.anim_time * 90) * v.a - this', {
          anim_time_update: 'q.modified_distance_moved',
        }),
        nod: {
          animation_length: 1,
          blend_weight: 1,
          bones: { head: { rotation: keys } },
          timeline: { 0: ['v.a;'] },
        },
      },
    },
    'model.entity.json': entity({
      textures: { default: 'textures/skin' },
      animations: { walk: 'walk', nod: 'nod', move: 'controller.move' },
      scripts: { initialize: ['v.a = 20;'], animate: ['move'] },
    }),
    'model.animation_controllers.json': {
      animation_controllers: { 'controller.move': { initial_state: 'default', states } },
    },
    'skin.tga': tga(2, 2, [0x82, 1, 2, 3, 255, 0, 4, 5, 6, 3], { type: 10 }),
  };
}

const pack = bedrock();
const inPack = (name) => (content) => {
  const { model, ...others } = { ...pack, [name]: content };
  return input(
    model,
    Object.fromEntries(Object.entries(others).map(([path, file]) => [path, toBytes(file)])),
  );
};
const gltf = skinnedGltf();
const part = splitGlb(new GltfBuilder().meshNode().glb());
const beside = { 'data.bin': gltf.binary, 'skin.png': png(1, 1) };
const input = (main, sidecars = beside) => ({ bytes: toBytes(main), readSidecar: (path) => sidecars[path] });
const withPart = (path) => (content) => input(shortRig(), { [path]: toBytes(content) });

/** By format: JSON to change, and how to make an input of it. */
const DOCUMENTS = {
  gltf: [gltf.gltf('data.bin'), input],
  'rig.json': [shortRig(), input],
  bbmodel: [blockbench(), input],
  'a Bedrock geometry': [pack.model, inPack('model')],
  'a Bedrock geometry of the old layout': [
    {
      'geometry.yak:geometry.base': { texturewidth: 64, bones: yak().slice(0, 1) },
      'geometry.base': { bones: yak().slice(0, 2) },
    },
    inPack('model'),
  ],
  ...Object.fromEntries(
    ['animation', 'entity', 'animation_controllers'].map((kind) => [
      `a Bedrock ${kind} file`,
      [pack[`model.${kind}.json`], inPack(`model.${kind}.json`)],
    ]),
  ),
  'a part mesh': [part.json, (json) => withPart('meshes/head.glb')(packGlb(json, part.binary))],
  'a skinned part mesh': [
    splitGlb(gltf.glb()).json,
    (json) => withPart('mesh.glb')(packGlb(json, gltf.binary)),
  ],
  'an operation log': [
    [{ op: 'set_voxel', x: 1, y: 1, z: 1, color: '#102030' }],
    withPart('parts/head.actions.json'),
  ],
  'a config file': [
    { width: 8, height: 8, depth: 8, mesh: 'm/{part}.glb' },
    withPart('voxel-anim.config.json'),
  ],
};
const BINARIES = {
  glb: gltf.glb(),
  vox: voxFile([
    model([2, 2, 2]),
    transform(0, 1),
    group(1, [2]),
    transform(2, 3, {}, [{ _t: '0 0 1' }]),
    shape(3, 0),
  ]),
  'a Bedrock geometry': toBytes(pack.model),
  tga: pack['skin.tga'],
  zip: zipOf({ 'rig.json': toBytes(shortRig()) }),
  'rig.json': toBytes(shortRig()),
};

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || !value) return [];
  return Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

function changed(json, path, value) {
  const copy = structuredClone(json);
  path.slice(0, -1).reduce((holder, key) => holder[key], copy)[path.at(-1)] = value;
  return copy;
}

/** Whatever is said must be in the product's words, and whatever is written must read back. */
async function assertNamed(model, format, cycles) {
  const assertOwnWords = (error, notes = []) => {
    assert.notEqual(error && (error.code ?? 'internal'), 'internal', error?.stack ?? error?.message);
    assert.doesNotMatch([error?.message ?? '', ...notes].join(' '), ENGINE_TEXT);
  };
  const { error, warnings } = await check(model);
  assertOwnWords(error, warnings);
  if (error) return;
  const baked = await bake(model, { format, cycles }).catch((error) => assertOwnWords(error));
  if (!baked) return;
  assertOwnWords(undefined, baked.notes);
  assert.equal((await check(reopened(baked.files))).error, undefined);
}

const output = fc.tuple(fc.constantFrom('glb', 'glb', 'rig-json'), fc.constantFrom(1, 2));

for (const [name, [json, inputOf]] of Object.entries(DOCUMENTS)) {
  test(`${name} with a wrong value anywhere gets a named cause`, async () => {
    const change = fc.tuple(fc.constantFrom(...pathsIn(json)), fc.constantFrom(...REPLACEMENTS));
    const property = fc.asyncProperty(change, output, ([path, value], options) =>
      assertNamed(inputOf(changed(json, path, value)), ...options),
    );
    await fc.assert(property, { seed: 1, numRuns: name === 'gltf' ? 400 : 30 });
  });
}

for (const [name, bytes] of Object.entries(BINARIES)) {
  const inputOf = name === 'tga' ? inPack('skin.tga') : input;
  test(`${name} with a wrong byte anywhere gets a named cause`, async () => {
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), output, (at, byte, options) =>
      assertNamed(inputOf(Uint8Array.from(bytes).with(at, byte)), ...options),
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
}
