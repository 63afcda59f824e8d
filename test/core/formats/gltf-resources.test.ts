import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { splitGlb } from '../../../src/formats/glb/container.js';
import { readRig } from '../../../src/formats/read.js';
import {
  assertNear,
  GltfBuilder,
  memorySource,
  posedVertices,
  readFiles,
  TRIANGLE,
} from '../../support/model-files.js';
import { png } from './bbmodel/project.js';

const PNG = Buffer.from(png());
const WEBP = Buffer.from('RIFF\x0e\0\0\0WEBP and so on');

function textured(images, texture = { source: 0 }, fields = {}) {
  const file = new GltfBuilder().meshNode({}, { material: 0 });
  const materials = [
    { name: 'hide', pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0.5 } },
  ];
  Object.assign(file.json, { images, textures: [texture], samplers: [{}], materials, ...fields });
  return file;
}

async function drawn(result) {
  const { json, binary } = splitGlb(await result.materials.glbOf(result.rig));
  assert.doesNotMatch(JSON.stringify(json), /"uri"/);
  const view = json.bufferViews[json.images?.[0].bufferView];
  return {
    json,
    image: view && Buffer.from(binary.subarray(view.byteOffset, view.byteOffset + view.byteLength)),
  };
}

test('external files are asked for by their decoded names, and end up inside the GLB', async () => {
  const file = textured([{ uri: 'maps\\100%.jpg' }, { uri: 'unused.png' }]);
  const source = memorySource(file.gltf('caf%C3%A9%20a.bin'), {
    'café a.bin': file.binary,
    'maps/100%.jpg': PNG,
  });
  const result = await readRig(source);
  assert.deepEqual(source.requests, ['café a.bin', 'maps/100%.jpg']);
  assertNear(posedVertices(result.rig), TRIANGLE);
  const { json, image } = await drawn(result);
  assert.deepEqual([image, json.images[0].mimeType, result.warnings], [PNG, 'image/png', []]);
});

test('a WebP texture in a data URI is kept', async () => {
  const images = [{ uri: `data:image/webp;base64,${WEBP.toString('base64')}` }];
  const file = textured(
    images,
    { extensions: { EXT_texture_webp: { source: 0 } } },
    { extensionsRequired: ['EXT_texture_webp'] },
  );
  const { json, image } = await drawn(await readFiles(file.glb()));
  assert.deepEqual([image, json.textures[0].source, json.images[0].mimeType], [WEBP, 0, 'image/webp']);
});

test('a missing buffer is an error, even behind a server that answers with a page', async () => {
  const gltf = new GltfBuilder().meshNode().gltf('model.bin');
  for (const fallback of [undefined, '<html></html>']) {
    await assert.rejects(readFiles(gltf, {}, fallback), {
      code: 'not-found',
      message: /"model.bin" is missing/,
    });
  }
});

const ktx = textured(
  [{ uri: 'a.ktx2' }],
  { extensions: { KHR_texture_basisu: { source: 0 } } },
  { extensionsRequired: ['KHR_texture_basisu'] },
);
for (const [warning, file, sidecar] of [
  [/"a.png" \(missing/, textured([{ uri: 'a.png' }])],
  [/"a.png" \(refused/, textured([{ uri: 'a.png' }]), new Error('refused')],
  [/"a.png" \(not a PNG/, textured([{ uri: 'a.png' }]), 'text'],
  [/it has no image/, textured(undefined, { sampler: 0 })],
  [/KTX2/, ktx],
]) {
  test(`a texture is left out and its material kept: ${warning.source}`, async () => {
    const result = await readFiles(file.glb(), {}, sidecar);
    assert.match(result.warnings.join(), warning);
    const { json } = await drawn(result);
    assert.deepEqual(json.materials, [{ name: 'hide', pbrMetallicRoughness: { metallicFactor: 0.5 } }]);
    assert.deepEqual([json.images, json.extensionsRequired], [undefined, undefined]);
  });
}

function hopping() {
  const file = new GltfBuilder();
  file.meshNode({}, { indices: file.accessor('SCALAR', new Uint16Array([0, 1, 2])) });
  return file.animation('hop', { node: 0, path: 'translation' }, [0, 1], 'VEC3', [0, 0, 0, 0, 0, 4]).glb();
}

for (const extension of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
  test(`${extension.EXTENSION_NAME} is decoded, and gone from what is written`, async () => {
    await MeshoptEncoder.ready;
    const encoders = {
      'draco3d.encoder': await draco.createEncoderModule(),
      'meshopt.encoder': MeshoptEncoder,
    };
    const io = new NodeIO().registerExtensions([extension]).registerDependencies(encoders);
    const plain = await io.readBinary(new Uint8Array(hopping()));
    plain.createExtension(extension).setRequired(true);
    const compressed = await io.writeBinary(plain);
    assert.match(JSON.stringify(splitGlb(compressed).json), /_compression":\{"buffer/);

    const result = await readFiles(compressed);
    const { json } = await drawn(result);
    assert.deepEqual([json.animations, json.accessors.length], [undefined, 2]);
    assert.doesNotMatch(JSON.stringify(json), /_compression/);
    const rewritten = await readFiles(await result.materials.glbOf(result.rig));
    assertNear(posedVertices(result.rig, 0.5).sort(), [0, 0, 2, 0, 1, 2, 1, 0, 2], 1e-3);
    assertNear(posedVertices(rewritten.rig).sort(), posedVertices(result.rig).sort(), 1e-3);

    splitGlb(compressed).binary.fill(0xff);
    await assert.rejects(readFiles(compressed), { code: 'invalid-file', message: /draco|meshopt/ });
  });
}
