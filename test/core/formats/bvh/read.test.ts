import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../../src/core-node.js';
import { readRig } from '../../../../src/formats/read.js';
import { Pose } from '../../../../src/rig/pose.js';
import { bvhTake } from '../../../support/bvh-take.js';
import { assertNear } from '../../../support/model-files.js';

const PLACE = 'Xposition Yposition Zposition';

/** A root, an arm one unit along x, and its end two units further. */
function stick({
  root = `6 ${PLACE} Zrotation Xrotation Yrotation`,
  arm = '1 Zrotation',
  rows,
  frames = rows.length,
}) {
  return `HIERARCHY
ROOT Base
{
  OFFSET 0 7 0
  CHANNELS ${root}
  JOINT Upper Arm
  {
    OFFSET 1 0 0
    CHANNELS ${arm}
    End Site
    {
      OFFSET 2 0 0
    }
  }
}
MOTION
Frames: ${frames}
Frame Time: 0.0333
${rows.join('\n')}
`;
}

const ROWS = ['0 0 0 0 0 0 0', '1.5 -2 3 0 0 0 90'];
const PLAIN = stick({ rows: ROWS });

function read(content) {
  const readMain = async () => Buffer.from(content);
  return readRig({ name: 'takes/wave.bvh', readMain, readSidecar: async () => undefined });
}

async function endOf(content) {
  const { rig } = await read(content);
  return new Pose(rig).sample(rig.clips[0], 1).updateWorld().world[2].slice(12, 15);
}

test('joints become nodes, and the frames a clip that goes by the name of the file', async () => {
  const { rig, warnings } = await read(PLAIN);
  assert.deepEqual(
    rig.nodes.map(({ name }) => name),
    ['Base', 'Upper Arm', 'Upper Arm_End'],
  );
  assert.deepEqual([rig.clips[0].name, rig.clips[0].duration, warnings], ['wave', 1 / 30, []]);
  assertNear(await endOf(PLAIN), [2.5, 0, 3]);
});

test('the rotation that is listed last acts first', async () => {
  const turned = (root) => endOf(stick({ root, rows: ['90 90 0'] }));
  assertNear(await turned('2 Zrotation Yrotation'), [0, 7, -3]);
  assertNear(await turned('2 Yrotation Zrotation'), [0, 10, 0]);
  assertNear(await turned('2 Xrotation Zrotation'), [0, 7, 3]);
});

test("a joint's position channels replace its offset, unless they lie about zero", async () => {
  const placed = (row) => endOf(stick({ root: '0', arm: `3 ${PLACE}`, rows: [row] }));
  assertNear(await placed('1.25 0 0'), [3.25, 7, 0]);
  assertNear(await placed('0.25 0 0'), [3.25, 7, 0]);
});

test('repeated names are numbered', async () => {
  const { rig } = await read(PLAIN.replace('Upper Arm', 'Base'));
  assert.equal(rig.nodes[1].name, 'Base (2)');
});

const SPELLINGS = {
  CRLF: PLAIN.replaceAll('\n', '\r\n'),
  'bare CR': PLAIN.replaceAll('\n', '\r'),
  'a byte-order mark': `\ufeff${PLAIN}`,
  'UTF-16': Buffer.from(`\ufeff${PLAIN}`, 'utf16le'),
  tabs: PLAIN.replaceAll(' ', '\t'),
  'lower case': PLAIN.toLowerCase(),
  'braces after names': PLAIN.replace(/\s+\{/g, ' {'),
  'decimal commas': PLAIN.replaceAll('.', ','),
  'signs, exponents and bare points': PLAIN.replace('1.5 -2 3', '+.15E1 -2. 30e-1'),
  'rows broken over lines': stick({ rows: ROWS.map((row) => row.replace(' 0 0 0 ', '\n0 0 0 ')) }),
};
for (const [name, content] of Object.entries(SPELLINGS))
  test(`a file with ${name} reads the same`, async () => assertNear(await endOf(content), [2.5, 0, 3]));

test('the rows count for more than the declared number of frames', async () => {
  for (const frames of [0, 1, 2e12]) {
    const { rig, warnings } = await read(stick({ rows: ROWS, frames }));
    assert.equal(rig.clips[0].duration, 1 / 30);
    assert.deepEqual(warnings, [`The file declares ${frames} frames and holds 2, which are played.`]);
  }
  const { warnings } = await read(stick({ rows: [...ROWS, '1 2'], frames: 2 }));
  assert.deepEqual(warnings, ['The file ends in the middle of a frame, which is left out.']);
});

test('a leading T-pose is left out, and a first frame that belongs is kept', async () => {
  for (const hasTPose of [true, false]) {
    const { rig, warnings } = await read(bvhTake({ seconds: 1, hasTPose }));
    assert.deepEqual([rig.clips[0].duration, warnings.length], [1, Number(hasTPose)]);
  }
});

const BROKEN = [
  [PLAIN.replace('OFFSET 1 0 0', 'OFFSET 1 x 0'), /line 8 has "x" where a number belongs/],
  [PLAIN.replace('1 Zrotation', '1 Wrotation'), /line 9 has "Wrotation" where a channel/],
  [PLAIN.replace('}\nMOTION', 'MOTION'), /line 15 ends the hierarchy before the "}" of "Base"/],
  [PLAIN.replace('0.0333', '0'), /line 18 gives a Frame Time of 0 s/],
  [PLAIN.replace('Frames: 2\n', ''), /line 17 has "Frame Time: 0.0333" where "Frames:" belongs/],
  [PLAIN.replace('1.5', 'NaN'), /line 20 has "NaN" where a number belongs/],
  [PLAIN.replace('1.5', '1.5 1'), /line 20 has 8 numbers, and the hierarchy has 7 channels/],
  [stick({ rows: [ROWS[0], '1 2', ROWS[1]] }), /line 20 has 2 numbers/],
  [stick({ rows: Array(7).fill('1 2 3 4 5 6') }), /line 20 has numbers that do not make up whole frames/],
  [`HIERARCHY\n${'ROOT a {\n}\n'.repeat(50_001)}`, /50,001 nodes or more/],
];
for (const [content, message] of BROKEN)
  test(`a broken file is refused: ${message.source}`, () => assert.rejects(read(content), { message }));

test("a take with a wrong word anywhere is read, or refused in the product's words", async () => {
  const words = bvhTake({ seconds: 0.2 }).split(/(?<=\s)/);
  const wrong = fc.constantFrom(
    '',
    '0',
    '-1',
    '1e30',
    '1e99',
    '{',
    '}',
    'JOINT',
    'End Site',
    'MOTION',
    'x',
    '\n',
  );
  const property = fc.asyncProperty(fc.nat(words.length - 1), wrong, async (at, word) => {
    const bytes = Buffer.from(words.with(at, `${word} `).join(''));
    const { error } = await check(bytes);
    if (error)
      return assert.match(`${error.code} ${error.message}`, /^(invalid-file .*line \d+|unknown-format)/);
    const baked = await bake(bytes).catch((error) =>
      assert.notEqual(error.code ?? 'internal', 'internal', error.stack),
    );
    if (baked) assert.equal((await check(baked.files[0].bytes)).error, undefined);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
