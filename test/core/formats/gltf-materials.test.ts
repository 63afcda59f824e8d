import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLANK_IMAGE } from '../../../src/formats/gltf/usage.js';
import { assertNear, GltfBuilder, readFiles, TRIANGLE } from '../../support/model-files.js';

const [COLOR, SAME_IMAGE, OTHER_IMAGE] = [{ index: 0 }, { index: 1 }, { index: 2 }];
const TEXTURED = { pbrMetallicRoughness: { baseColorTexture: COLOR } };

/** A triangle with one material. `build` gives its other attributes, and the other fields of its primitive. */
async function read(material, build: (file) => object[] = () => []) {
  const file = new GltfBuilder();
  const [attributes, fields] = build(file);
  Object.assign(file.meshNode(attributes, { material: 0, ...fields }).json, {
    materials: [material],
    images: [{ uri: BLANK_IMAGE }, { uri: BLANK_IMAGE }],
    textures: [{ source: 0 }, { source: 0 }, { source: 1 }],
  });
  return readFiles(file.glb());
}

const glowing = (emissiveTexture, level) => ({ ...TEXTURED, emissiveTexture, emissiveFactor: [level, 0, 0] });
const morphing = (weight) => (file) => {
  file.animation('talk', { node: 0, path: 'weights' }, [0, 1], 'SCALAR', [0, weight]);
  return [{}, { targets: [{ POSITION: file.accessor('VEC3', TRIANGLE) }] }];
};
const CASES = [
  ['a colour map', true, TEXTURED],
  ['a normal map', false, { normalTexture: COLOR }],
  ['an occlusion map', false, { occlusionTexture: COLOR }],
  ['a roughness map', false, { pbrMetallicRoughness: { metallicRoughnessTexture: COLOR } }],
  ['a specular map', false, { extensions: { KHR_materials_specular: { specularColorTexture: COLOR } } }],
  [
    'an unlit material with a normal map',
    true,
    { normalTexture: COLOR, extensions: { KHR_materials_unlit: {} } },
  ],
  ['a colour map that glows', true, glowing(SAME_IMAGE, 1)],
  ['another map that glows', false, glowing(OTHER_IMAGE, 1)],
  ['another map that is switched off', true, glowing(OTHER_IMAGE, 0)],
  ['a morph target that is keyed at rest', true, {}, morphing(0)],
  ['a morph target that moves', false, {}, morphing(1)],
  ['lines', false, {}, () => [{}, { mode: 1 }]],
];
for (const [name, isPlain, ...description] of CASES) {
  test(`${name} ${isPlain ? 'is plain' : "needs Babylon's PBR"}`, async () => {
    const { rig, materials } = await read(...description);
    assert.equal(materials.arePlain(rig), isPlain);
  });
}

test('a mesh that is not drawn needs no PBR', async () => {
  const { rig, materials } = await read({ normalTexture: COLOR });
  assert.ok(materials.arePlain({ ...rig, meshes: [] }));
});

test('texture coordinates are scaled, then turned, then moved, from the set that the transform names', async () => {
  const KHR_texture_transform = { scale: [2, 3], rotation: Math.PI / 2, offset: [10, 20], texCoord: 1 };
  const baseColorTexture = { ...COLOR, extensions: { KHR_texture_transform } };
  const { rig, materials } = await read({ pbrMetallicRoughness: { baseColorTexture } }, (file) => [
    {
      TEXCOORD_0: file.accessor('VEC2', [9, 9, 9, 9, 9, 9]),
      TEXCOORD_1: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]),
    },
  ]);
  assertNear(materials.surfacesOf(rig)[0].uvs, [10, 20, 10, 18, 13, 20]);
});

test('an attribute that does not fit, and a factor that is no number, are left out', async () => {
  const pbrMetallicRoughness = { baseColorFactor: [0.5, 'red'], roughnessFactor: 7 };
  const { rig, materials } = await read({ pbrMetallicRoughness }, (file) => [
    { NORMAL: file.accessor('VEC3', [0, 0, 1]) },
  ]);
  const [{ normals, material }] = materials.surfacesOf(rig);
  assert.deepEqual([normals, material.color, material.roughness], [undefined, [0.5, 1, 1, 1], 1]);
});
