import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateRawSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { bundleSource } from '../../../src/formats/bundle/source.js';
import { readRig } from '../../../src/formats/read.js';
import { WalkerError } from '../../../src/rig/errors.js';
import { Fbx, leg } from './fbx/fbx-file.js';
import { GltfBuilder, jointOf, partOf, readFiles, toBytes } from '../../support/model-files.js';
import { bvhTake } from '../../support/bvh-take.js';
import { zipOf } from '../../support/zip.js';

const rigOf = (...names) => ({
  parts: names.map((name) => partOf(name)),
  joints: [jointOf(names[0], 'x', 0)],
});
const doc = rigOf('body', 'pied à terre');
const part = new GltfBuilder().meshNode().glb();
const clean = { 'rig.json': doc, 'meshes/body.glb': part, 'meshes/pied à terre.glb': part };
const expected = await readFiles(doc, clean);
const renamed = (rename) =>
  Object.fromEntries(Object.entries(clean).map(([path, content]) => [rename(path), content]));

async function readDropped(files, reads = []) {
  const entries = Object.entries(files).map(([path, content]) => ({
    path,
    read: async () => (reads.push(path), toBytes(content)),
  }));
  return readRig(await bundleSource('drop', entries));
}

function assertClean({ rig, warnings }) {
  assert.equal(rig.meshes.length, 2);
  assert.deepEqual([rig, warnings], [expected.rig, []]);
}

for (const [how, files] of Object.entries({
  'as they are': clean,
  'in a top folder': renamed((path) => `My Mech/v2/${path}`),
  'with backslashes': renamed((path) => `.\\mech\\${path.replace('/', '\\')}`),
  'in upper case': renamed((path) => path.toUpperCase()),
  'with decomposed accents': renamed((path) => path.normalize('NFD')),
  'percent-encoded': renamed(encodeURI),
  'out of their folders': renamed((path) => path.split('/').pop()),
  'with the rig under another name': renamed((path) => path.replace('rig.json', 'mech')),
  'among the clutter of a Mac': { '__MACOSX/rig.json': 'x', '._rig.json': 'x', 'meshes/': '', ...clean },
  'beside other JSON': { 'a.json': { name: 'a' }, 'b.json': '{', ...clean },
})) {
  test(`files open ${how}, zipped or dropped`, async () => {
    assertClean(await readFiles(zipOf(files)));
    assertClean(await readDropped(files));
  });
}

test('a zip reads the same however it was written', async () => {
  const listed = (fields) => Object.entries(clean).map(([path, content]) => [path, content, fields]);
  for (const zip of [
    zipOf(clean, { zip64: true }),
    zipOf(clean, { streamed: true }),
    zipOf(clean, { comment: 'PK\x05\x06\0\0 is how the last record of a zip opens' }),
    zipOf(listed({ method: 0 })),
    zipSync(Object.fromEntries(listed().map(([path, content]) => [path, toBytes(content)]))),
    gzipSync(zipOf(clean)),
  ]) {
    assertClean(await readFiles(zip));
  }
  assertClean(await readDropped({ 'mech.zip': zipOf(clean), 'notes.txt': 'hello' }));
  assertClean(await readFiles(gzipSync(toBytes(doc)), clean));
});

test('names in the encodings of older systems are understood', async () => {
  const unicodePath = Buffer.from('up\x10\0\x01\0\0\0\0meshes/ł.g', 'utf8');
  for (const [name, stored, fields] of [
    ['à', [0x85]],
    ['à', [0xe0]],
    ['нога', [0xad, 0xae, 0xa3, 0xa0]],
    ['足', [0x91, 0xab]],
    ['ł', [0x6c], { extra: Buffer.concat([unicodePath.with(2, 18), Buffer.from('lb')]) }],
  ]) {
    const path = Buffer.concat([Buffer.from('meshes/'), Buffer.from(stored), Buffer.from('.glb')]);
    const { rig } = await readFiles(
      zipOf([
        ['rig.json', rigOf(name)],
        [path, part, fields],
      ]),
    );
    assert.equal(rig.meshes.length, 1, name);
  }
});

test('the model with meshes and clips is chosen, and the others are named', async () => {
  const clip = ['walk', { node: 0, path: 'scale' }, [0], 'VEC3', [1, 1, 1]];
  const bare = new GltfBuilder().animation(...clip);
  bare.json.nodes.push({});
  const hero = new GltfBuilder().meshNode().animation(...clip);
  hero.json.asset.extras = { padding: 'x'.repeat(3000) };
  const { warnings } = await readFiles(
    zipOf({ 'axe.glb': part, 'clips.glb': bare.glb(), 'z/hero': hero.glb() }),
  );
  assert.deepEqual(warnings, [
    '"z/hero" was opened, and other models were passed over: "axe.glb", "clips.glb".',
  ]);
});

test('a glTF is chosen before its FBX, the FBX with the skin before its clips, and any before a BVH', async () => {
  const bare = new Fbx();
  bare.node('hip');
  const files = { 'a.bvh': bvhTake(), 'b@idle.fbx': bare.binary(), 'c.fbx': leg().binary(), 'd.glb': part };
  for (const [count, chosen] of [
    [4, 'd.glb'],
    [3, 'c.fbx'],
    [2, 'b@idle.fbx'],
  ]) {
    const { warnings } = await readFiles(zipOf(Object.fromEntries(Object.entries(files).slice(0, count))));
    assert.ok(warnings.join().includes(`"${chosen}" was opened`), warnings.join());
  }
});

test('only what the model needs is read, and no rig takes the meshes of another', async () => {
  const reads = [];
  const files = { 'a/rig.json': doc, 'a/big.png': '', ...renamed((path) => `b/${path}`) };
  const { rig, warnings } = await readDropped(files, reads);
  assert.deepEqual([rig.meshes, new Set(reads)], [[], new Set(['a/rig.json'])]);
  assert.deepEqual(warnings, ['"a/rig.json" was opened, and other models were passed over: "b/rig.json".']);
});

test('a buffer is found anywhere in the bundle, and nowhere outside it', async () => {
  const file = new GltfBuilder().meshNode();
  const open = (uri, ...paths) =>
    readFiles(
      zipOf({ 'm/a.gltf': file.gltf(uri), ...Object.fromEntries(paths.map((path) => [path, file.binary])) }),
    );
  for (const uri of ['../data/a.bin', 'a.bin?v=2', 'C:\\Users\\me\\A.bin', 'https://example.com/a.bin']) {
    assert.equal((await open(uri, 'data/a.bin')).rig.meshes.length, 1);
  }
  await assert.rejects(open('../../a.bin', '../a.bin'), { code: 'not-found' });
  await assert.rejects(open('a.bin', 'x/a.bin', 'y/a.bin'), { code: 'not-found' });
});

const rigWith = (fields) => zipOf([['rig.json', doc, fields]]);
const text = JSON.stringify(doc);
const noise = Buffer.alloc(2 ** 20, 1);
const claiming = (opening, size) => rigWith({ size, packed: deflateRawSync(opening + noise, { level: 0 }) });
for (const [content, code, message] of [
  [zipOf({}), 'no-model', /^model: it holds no/],
  [zipOf({ 'a.png': '' }), 'no-model', /such as "a.png"/],
  [zipOf({ '../rig.json': doc }), 'no-model', /holds no/],
  [zipOf({ 'a.blend': 'BLENDER' }), 'unknown-format', /^a.blend in model: .*Blender/],
  [zipOf({ ...clean, 'rig.json': text.slice(0, 30) }), 'invalid-file', /^rig.json in model: .*truncated/],
  [zipOf({ 'inner.zip': zipOf(clean) }), 'unsupported', /^inner.zip in model: .*zip within a zip/],
  [zipOf(clean).subarray(0, 300), 'invalid-file', /zip is truncated/],
  [rigWith({ flags: 1 }), 'unsupported', /^rig.json in model: .*encrypted/],
  [rigWith({ method: 14 }), 'unsupported', /method 14/],
  [rigWith({ packed: deflateRawSync(text.replace('body', 'boot')) }), 'invalid-file', /checksum/],
  [rigWith({ packed: deflateRawSync(noise) }), 'invalid-file', /unpacks to more than/],
  [rigWith({ packed: Buffer.concat([deflateRawSync('{'), noise]) }), 'invalid-file', /truncated or damaged/],
  [claiming('', 2 ** 29 + 1), 'too-large', /536,870,913 bytes/],
  [claiming('{', 2 ** 28 + 1), 'too-large', /bytes of JSON/],
  [rigWith({ size: 2 ** 31 }), 'too-large', /unzipped bytes/],
  [
    ((zip) => zip.fill(1, zip.length - 66, zip.length - 63))(zipOf(clean, { zip64: true })),
    'too-large',
    /files/,
  ],
  [gzipSync(text).subarray(0, 60), 'invalid-file', /truncated/],
]) {
  test(`a bundle is refused: ${message.source}`, () => assert.rejects(readFiles(content), { code, message }));
}

test('a damaged zip gives a rig with the right joints, or one line', async () => {
  const zips = [zipOf(clean), zipOf(clean, { zip64: true, streamed: true }), gzipSync(toBytes(doc))];
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(99999)), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const survives = async (zip, changes, cut) => {
    const bytes = Buffer.from(zip);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    const result = await readFiles(bytes.subarray(0, cut ?? Infinity)).catch((error) => error);
    if (result instanceof Error)
      assert.ok(result instanceof WalkerError && !result.message.includes('\n'), result);
    else if (result.rig.format === 'rig-json') assert.deepEqual(result.rig.joints, expected.rig.joints);
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...zips),
      edits,
      fc.oneof(fc.constant(null), fc.constant(null), fc.noBias(fc.nat(1500))),
      survives,
    ),
    {
      seed: 6,
      numRuns: 2000,
    },
  );
});
