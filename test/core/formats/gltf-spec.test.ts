// What the glTF specification asks of a reader, where files seldom do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { splitGlb } from '../../../src/formats/glb/container.js';
import { readRig } from '../../../src/formats/read.js';
import { urlSource } from '../../../src/pipeline/url-source.js';
import { assertNear, GltfBuilder, posedVertices, readFiles, TRIANGLE } from '../../support/model-files.js';
import { png } from './bbmodel/project.js';

const visible = (visible) => ({ extensions: { KHR_node_visibility: { visible } } });

test('a hidden node and all below it have no meshes, and are still posed', async () => {
  const file = new GltfBuilder()
    .meshNode({}, {}, visible(true))
    .meshNode({}, {}, { children: [0], ...visible(false) })
    .meshNode({}, {}, { children: [1, 3], ...visible(true) })
    .meshNode();
  Object.assign(file.json, { extensionsRequired: ['KHR_node_visibility'] });
  const result = await readFiles(file.glb());
  assert.deepEqual(result.warnings, []);
  const { rig, materials } = result;
  const drawn = splitGlb(await materials.glbOf(rig)).json.nodes.map(({ extras }) => extras);
  for (const meshes of [rig.meshes, drawn])
    assert.deepEqual(
      meshes.map(({ node }) => node),
      [2, 3],
    );
  assert.equal(rig.order.length, 4);
});

test('a file that asks for a later glTF is read, with a warning', async () => {
  const warningsFor = async (minVersion) =>
    (await readFiles({ asset: { version: '2.1', minVersion } })).warnings;
  assert.match((await warningsFor('2.1')).join(), /glTF 2.1 or later/);
  assert.deepEqual([await warningsFor('2.0'), await warningsFor(undefined)], [[], []]);
});

test('glass is blended, unless it is metal or a texture says where it is', async () => {
  const glass = (name, metallicFactor, fields = {}) => ({
    name,
    pbrMetallicRoughness: { metallicFactor },
    extensions: { KHR_materials_transmission: { transmissionFactor: 1, ...fields } },
  });
  const file = new GltfBuilder().meshNode();
  const materials = [
    glass('dome', 0),
    glass('steel', 1),
    glass('suit', 0, { transmissionTexture: { index: 0 } }),
  ];
  const result = await readFiles(Object.assign(file, { json: { ...file.json, materials } }).glb());
  const drawn = splitGlb(await result.materials.glbOf(result.rig)).json.materials;
  assert.deepEqual(
    drawn.map(({ alphaMode }) => alphaMode),
    ['BLEND', undefined, undefined],
  );
  assert.match(result.warnings.join(), /drawn opaque, in: "suit"\.$/);
});

const THUMBNAIL = '\xff\xd8\xff\xda\0\x02\xff\xd9';
const IMAGES = {
  PNG: Buffer.from(png(4, 4)).toString('latin1'),
  JPEG: `\xff\xd8\xff\xe1\0\x0a${THUMBNAIL}\xff\xff\xda\0\x02 scan \xff\0 and more of the scan \xff\xd9`,
  WebP: 'RIFF\x1d\0\0\0WEBP and the rest of its data',
  AVIF: '\0\0\0\x0cftypavif\0\0\0\x21mdat and the rest of its data',
};
for (const [type, image] of Object.entries(IMAGES)) {
  test(`an image that is cut short is left out, and one with a tail is kept: ${type}`, async () => {
    const warningsFor = async (text) => {
      const file = new GltfBuilder().meshNode();
      const images = [{ name: 'hide', bufferView: file.view(Buffer.from(text, 'latin1')) }];
      Object.assign(file.json, { images, textures: [{ source: 0 }] });
      return (await readFiles(file.glb())).warnings.join();
    };
    assert.deepEqual([await warningsFor(image), await warningsFor(`${image}\0\0\0`)], ['', '']);
    assert.match(await warningsFor(image.slice(0, -14)), /left out: "hide" \(cut short/);
  });
}

test('the members of a gzip file are joined, and each is verified', async () => {
  const glb = new GltfBuilder().meshNode().glb();
  const members = [glb.subarray(0, 100), '', glb.subarray(100), ''].map((part) => gzipSync(part));
  assertNear(posedVertices((await readFiles(Buffer.concat(members))).rig), TRIANGLE);
  members[0][members[0].length - 8] ^= 1;
  await assert.rejects(readFiles(Buffer.concat(members)), { message: /checksum/ });
});

test('after a redirect, a buffer is looked for beside the last address and then the first', async () => {
  const file = new GltfBuilder().meshNode();
  const [first, last] = ['https://site.test/models/', 'https://store.test/17/'];
  for (const folders of [[last], [last, first]]) {
    const asked = [];
    const fetch = async (url) => {
      if (url === `${first}a.gltf`)
        return Object.defineProperty(Response.json(file.gltf('a.bin')), 'url', { value: `${last}blob` });
      asked.push(url);
      return url === `${folders.at(-1)}a.bin` ? new Response(file.binary) : new Response('', { status: 403 });
    };
    const { rig } = await readRig(urlSource(`${first}a.gltf`, { origin: 'https://page.test', fetch }));
    assertNear(posedVertices(rig), TRIANGLE);
    assert.deepEqual(
      asked,
      folders.map((folder) => `${folder}a.bin`),
    );
  }
});
