import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { WalkerError } from '../../../src/rig/errors.js';
import {
  GltfBuilder,
  jointOf,
  packGlb,
  partOf,
  posedVertices,
  readFiles,
} from '../../support/model-files.js';

const keyframes = [
  { tMs: 0, value: 1, interp: 'bezier', outHandle: [1, 1] },
  { tMs: 5, value: 0, interp: 'linear' },
];
const doc = {
  parts: [partOf('pied à terre'), partOf('b', 'pied à terre')],
  joints: [jointOf('b', 'x', 0)],
  animations: [
    { name: 'walk', periodMs: 9, looping: true, autoPlay: false, tracks: [{ joint: 'b_x', keyframes }] },
  ],
};
const text = JSON.stringify(doc, null, 2);

test('text reads the same however it was saved', async () => {
  const wide = (content) => Buffer.from(content, 'utf16le');
  const clean = await readFiles(text);
  assert.equal(clean.rig.nodes[0].name, 'pied à terre');
  for (const saved of [
    `\ufeff${text}`,
    `\r\n${text.replaceAll('\n', '\r\n')}`,
    wide(`\ufeff${text}`),
    wide(`\ufeff${text}`).swap16(),
  ]) {
    assert.deepEqual((await readFiles(saved)).rig, clean.rig);
  }
});

test('a GLB may lie at any offset in memory, and pad its JSON with zeros', async () => {
  const glb = packGlb('{"asset":{"version":"2.0"},"nodes":[{}]}\0\0');
  const { rig } = await readFiles(Buffer.concat([Buffer.alloc(1), glb]).subarray(1));
  assert.deepEqual([rig.format, rig.order], ['glb', [0]]);
});

const glb = new GltfBuilder().meshNode().glb();
for (const [content, code, cause] of [
  ['', 'invalid-file', /empty/],
  ['<!doctype html><title>Sign in</title>', 'html-page', /HTML page/],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0', 'invalid-file', /Git LFS/],
  ['BLENDER-v402', 'unknown-format', /Blender.*export it as glTF/],
  ['PK\x03\x04', 'invalid-file', /zip is truncated/],
  ['Not Found', 'unknown-format', /not a rig.json, glTF, GLB/],
  ['[1]', 'unknown-format', /neither/],
  [text.slice(0, 90), 'invalid-file', /truncated/],
  ['{"parts": [\nNaN\n]}', 'invalid-file', /JSON is malformed at line 2 .NaN/],
  ['{"parts": [1e5, true,\n\n"a,]",\n]}', 'invalid-file', /at line 3 .a comma after/],
  ['{"parts": [\n1\n2]}', 'invalid-file', /malformed at line 3 ."2" is out of place/],
  ['{"parts": [-Infinity]}', 'invalid-file', /-Infinity is not allowed/],
  ['{\n<<<<<<< HEAD\n}', 'invalid-file', /at line 2 .a merge conflict/],
  ['{"parts": ["a]', 'invalid-file', /truncated or malformed at line 1/],
  [Buffer.from(text, 'utf16le'), 'invalid-file', /UTF-16 with no byte-order mark/],
  [Buffer.from(text, 'utf16le').swap16(), 'invalid-file', /byte-order mark has; save it as UTF-8/],
  ['// by hand\n{}', 'invalid-file', /at line 1 .a comment/],
  ['['.repeat(1001) + ']'.repeat(1001), 'too-large', /1,001 levels of nesting/],
  [`[${'[],'.repeat(2e6)}0]`, 'too-large', /JSON objects and lists/],
  [`["\\\\", "\\"${'['.repeat(1001)}"]`, 'unknown-format', /this JSON is neither/],
  [glb.subarray(0, 8), 'invalid-file', /truncated within its header/],
  [glb.subarray(0, 99), 'invalid-file', /truncated: it has 99 of/],
  [glb.with(4, 1), 'unsupported', /GLB version 1/],
  [{ asset: { version: '1.0' } }, 'unsupported', /glTF version is "1.0"/],
]) {
  test(`refuses in one line: ${cause.source}`, async () => {
    await assert.rejects(readFiles(content), {
      code,
      message: new RegExp(`^model: .*${cause.source}.*\\.$`),
    });
  });
}

/** Every place in a JSON tree, as its holder and key. */
function placesIn(value) {
  if (typeof value !== 'object' || !value) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function skinnedGltf() {
  const file = new GltfBuilder();
  const attributes = {
    JOINTS_0: file.accessor('VEC4', new Uint8Array(12)),
    WEIGHTS_0: file.accessor('VEC4', Array(12).fill(0.25)),
  };
  const targets = [{ POSITION: file.accessor('VEC3', Array(9).fill(1)) }];
  file.meshNode(
    attributes,
    { targets, material: 0, indices: file.accessor('SCALAR', new Uint8Array([0, 1, 2])) },
    { skin: 0, weights: [1], children: [1] },
  );
  file.json.nodes.push({ name: 'bone', translation: [1, 2, 3], rotation: [0, 0, 0, 1] });
  file.animation('walk', { node: 1, path: 'scale' }, [0, 1], 'VEC3', [1, 1, 1, 2, 2, 2]);
  const look = {
    materials: [{ emissiveTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'skin.png' }],
  };
  return { ...file.gltf(), ...look, skins: [{ joints: [1] }], scenes: [{ nodes: [0] }], scene: 0 };
}

test('a file with one value changed gives a rig that poses, or one line', async () => {
  const junk = fc.constantFrom(
    undefined,
    null,
    -1,
    0,
    1,
    2,
    0.5,
    1e12,
    '',
    'length',
    'a\nb',
    true,
    [],
    [0],
    [null],
    {},
  );
  const survives = async (original, choice, value) => {
    const json = JSON.parse(original);
    const places = placesIn(json);
    const [holder, key] = places[choice % places.length];
    holder[key] = value;
    const result = await readFiles(json).catch((error) => error);
    if (result instanceof Error)
      return assert.ok(result instanceof WalkerError && !result.message.includes('\n'), result);
    const vertices = posedVertices(result.rig, result.rig.clips.length > 0 ? 0.5 : undefined);
    assert.ok(vertices.flat().every(Number.isFinite));
    result.materials?.arePlain(result.rig);
    result.materials?.surfacesOf(result.rig);
    await result.materials?.glbOf(result.rig);
  };
  const originals = fc.constantFrom(text, JSON.stringify(skinnedGltf()));
  await fc.assert(fc.asyncProperty(originals, fc.noBias(fc.nat(9999)), junk, survives), {
    seed: 1,
    numRuns: 1500,
  });
});
