import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { assertValid } from '../../../support/baked-glb.js';
import { readFiles } from '../../../support/model-files.js';
import { bake, check } from '../../../../src/core-node.js';
import { png } from '../bbmodel/project.js';
import { binaryOf, Fbx, leg, record } from './fbx-file.js';

const ENGINE_TEXT =
  /Cannot |is not (a function|iterable|defined)|Invalid |bounds|call stack|Unexpected|Expected|undefined|Khronos|glTF/;

function built(build, settings = {}) {
  const file = new Fbx(settings);
  build(file, file.node('part'));
  return file.binary();
}

/** The leg, with its first array of doubles declaring `count` elements. */
function declaring(count) {
  const bytes = leg().binary();
  bytes.writeUInt32LE(count, bytes.indexOf('Verticesd') + 'Verticesd'.length);
  return bytes;
}

const nested = (depth) => record('A', [], depth > 0 ? [nested(depth - 1)] : []);
const chain = (file, top, length, parents) =>
  Array.from({ length }).reduce(
    (above) => {
      const below = Array.from({ length: parents }, () => file.node('link', {}, above[0]));
      for (const node of below) for (const other of above.slice(1)) file.connect(node, other);
      return below;
    },
    [top],
  );

// prettier-ignore
for (const [name, content, code, message] of [
  ['a header alone', 'Kaydara FBX Binary', 'invalid-file', /truncated within its header/],
  ['half a binary file', leg().binary().subarray(0, 900), 'invalid-file', /truncated: the record at byte \d+/],
  ['half a text file', leg().text().slice(0, 400), 'invalid-file', /truncated/],
  ['a stray character', '; FBX 7.4.0\nObjects: {\n@ }', 'invalid-file', /line 3 is not valid FBX/],
  ['no objects', '; FBX 7.4.0\n', 'invalid-file', /no Objects section/],
  ['only a camera', (() => { const file = new Fbx(); file.node('eye', { kind: 'Camera' }); return file.text(); })(), 'invalid-file', /no meshes or bones/],
  ['version 5', leg().binary(5800), 'unsupported', /version 5800/],
  ['an array of gigabytes', declaring(2 ** 30), 'too-large', /bytes/],
  ['an array that its data cannot fill', declaring(2 ** 20), 'invalid-file', /record at byte \d+ is damaged/],
  ['an array of the wrong length', declaring(10), 'invalid-file', /compressed arrays is corrupt/],
  ['deep binary records', binaryOf([nested(100)]), 'too-large', /levels of records/],
  ['deep text records', `; FBX 7.4.0\n${'A: {'.repeat(100_000)}`, 'invalid-file', /nested too deeply/],
  ['a loop of parents', built((file, part) => file.connect(part, file.node('child', {}, part))), 'invalid-file', /"part" is its own ancestor/],
  ['a deep hierarchy', built((file, part) => chain(file, part, 600, 1)), 'too-large', /levels of nodes/],
  ['nodes that double at each level', built((file, part) => chain(file, part, 17, 2)), 'too-large', /[\d,]+ nodes/],
  ['a corner with no vertex', built((file, part) => file.mesh(part, { polygons: [[0, 1, 3]] })), 'invalid-file', /"shape" uses a vertex/],
  ['a vast polygon', built((file, part) => file.mesh(part, { polygons: [Array(20_000).fill(0)] })), 'too-large', /corners in a polygon/],
  ['a weight with no vertex', built((file, part) => file.skin(file.mesh(part), [[part, [0, 0, 0], { 100_000: 1 }]])), 'invalid-file', /weights a vertex/],
  ['a take of days', built((file, part) => file.take('long', [0, 190_000], [[part, 'T', 'X', [[0, 0], [1, 1]]]])), 'too-large', /sampled transforms/],
  ['a position that is no number', built((file) => file.node('lost', { at: [NaN, 0, 0] })), 'invalid-file', /transform of "lost" holds NaN/],
  ['one axis twice', built(() => {}, { UpAxis: 0 }), 'invalid-file', /three different axes/],
])
  test(`${name} is refused with its cause`, () => assert.rejects(readFiles(content), { code, message }));

/** Whatever is said must be in the product's words, and whatever is written must be valid. */
async function assertNamed(bytes) {
  const model = { bytes, readSidecar: () => png(1, 1) };
  const { error } = await check(model);
  if (error) {
    assert.notEqual(error.code, 'internal', error.message);
    if (error.code !== 'unknown-format') assert.doesNotMatch(error.message, ENGINE_TEXT);
    return;
  }
  const baked = await bake(model, { clip: 'kick', legs: 'knee' }).catch(({ code = 'internal', stack }) =>
    assert.notEqual(code, 'internal', stack),
  );
  if (baked) await assertValid(baked.files[0].bytes);
}

for (const [name, bytes] of [
  ['binary', leg().binary()],
  ['ASCII', Buffer.from(leg().text())],
]) {
  test(`${name} FBX with a wrong byte anywhere gets a named cause`, async () => {
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) =>
      assertNamed(Uint8Array.from(bytes).with(at, byte)),
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
}

test('FBX with a wrong value anywhere gets a named cause', async () => {
  const valuesOf = ({ values, children }) => [
    ...values.map((_, index) => [values, index]),
    ...children.flatMap(valuesOf),
  ];
  const placesIn = (records) => records.flatMap(valuesOf);
  const wrong = [
    0,
    -1,
    0.5,
    1e30,
    1e300,
    NaN,
    0n,
    101n,
    '',
    'text',
    new Float64Array(),
    Float64Array.of(NaN),
    Int32Array.of(-9, 1),
  ];
  const place = fc.nat(placesIn(leg().records()).length - 1);
  const property = fc.asyncProperty(place, fc.constantFrom(...wrong), (at, value) => {
    const records = leg().records();
    const [values, index] = placesIn(records)[at];
    values[index] = value;
    return assertNamed(binaryOf(records));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
