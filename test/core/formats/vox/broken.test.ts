import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { findAnatomy } from '../../../../src/anatomy/find-anatomy.js';
import { readVox } from '../../../../src/formats/vox/read.js';
import { WalkerError } from '../../../../src/rig/errors.js';
import { CHARACTERS } from './characters.js';
import { chunk, group, integers, model, sceneOf, shape, transform, voxFile } from './vox-file.js';

const cube = model([2, 2, 2]);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Groups 1 to `levels`, each holding the next `copies` times, around the first model. */
const nested = (content, levels, copies) =>
  voxFile([
    ...[content, transform(0, 1), shape(levels + 1, 0)],
    ...times(levels, (level) => [
      group(
        level + 1,
        times(copies, () => 1000 + level),
      ),
      transform(1000 + level, level + 2),
    ]).flat(),
  ]);

/** Each model placed once. */
const spread = (models) =>
  voxFile([
    ...[
      ...models,
      transform(0, 1),
      group(
        1,
        times(models.length, (index) => 100 + index),
      ),
    ],
    ...times(models.length, (index) => [
      transform(100 + index, 1000 + index),
      shape(1000 + index, index),
    ]).flat(),
  ]);

const checkers = (side) => model([side, side, side], (x, y, z) => (x + y + z) % 2);

describe('a broken file', () => {
  const cases = {
    'the header is truncated': () => Buffer.from('VOX '),
    'it is truncated: it ends at byte 60 of 92': () => voxFile([cube]).subarray(0, 60),
    'the "XYZI" chunk at byte 44 is truncated': () =>
      voxFile([cube.subarray(0, 24), chunk('XYZI', integers(2 ** 30))]),
    'the "XYZI" chunk at byte 20 has no SIZE chunk': () => voxFile([cube.subarray(24)]),
    'the "nGRP" chunk at byte 20 holds a negative': () => voxFile([chunk('nGRP', integers(1, 0, -5))]),
    'node 0 refers to node 7, which does not exist': () => voxFile([cube, transform(0, 7)]),
    'the root of the scene refers to node 0': () => voxFile([cube, shape(1, 0)]),
    'the model id of node 1 refers to 3': () => voxFile([cube, transform(0, 1), shape(1, 3)]),
    'defines node 0 a second time': () => voxFile([cube, transform(0, 1), shape(0, 0)]),
    'node 2 refers back to node 1, so the scene has a cycle': () =>
      voxFile([transform(0, 1), group(1, [2]), transform(2, 1)]),
    'node 0 has the position "1 NaN 3"': () =>
      voxFile([cube, transform(0, 1, {}, [{ _t: '1 NaN 3' }]), shape(1, 0)]),
    'it has no voxels': () => voxFile([]),
    'every object is hidden': () => voxFile([cube, transform(0, 1, { _hidden: 1 }), shape(1, 0)]),
  };
  for (const [cause, make] of Object.entries(cases)) {
    it(`is told that ${cause}`, () => {
      assert.throws(() => readVox(make()), { code: 'invalid-file', message: new RegExp(cause) });
    });
  }
});

describe('an oversized file', () => {
  const corners = Buffer.concat([
    chunk('SIZE', integers(256, 256, 256)),
    chunk('XYZI', integers(2, 0x1000000, 0x1ffffff)),
  ]);
  const cases = {
    'placed objects and groups': () => nested(cube, 100, 10),
    'levels of nesting': () => nested(cube, 500, 1),
    records: () => voxFile([Buffer.alloc(12 * 250_001)]),
    'grid cells': () => spread(times(33, () => corners)),
    '6,291,456 exposed faces': () => spread([checkers(128)]),
    vertices: () => nested(checkers(16), 3, 10),
  };
  for (const [what, make] of Object.entries(cases)) {
    it(`is refused for its ${what}`, () => {
      assert.throws(() => readVox(make()), { code: 'too-large', message: new RegExp(`${what} or more`) });
    });
  }
});

describe('a mutated file', () => {
  const sample = sceneOf(CHARACTERS.hen.objects);
  // Most bytes are voxels, where any value is legal, so half the edits go to the graph at the end.
  const place = fc.oneof(
    fc.nat(sample.length - 1),
    fc.integer({ min: sample.length - 700, max: sample.length - 1 }),
  );
  const edits = fc.array(fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 45, 57, 127, 255))), {
    minLength: 1,
    maxLength: 4,
  });

  it('gives a finite rig or a one-line WalkerError', () => {
    const outcomes = new Set();
    const check = (changes, cut) => {
      const bytes = Uint8Array.from(sample.subarray(0, cut ?? sample.length));
      for (const [at, value] of changes) bytes[at] = value;
      // With no length in MAIN, a cut is found only by the chunk that it falls in.
      if (cut) bytes.fill(0, 16, 20);
      try {
        const { rig } = readVox(bytes);
        assert.equal(rig.order.length, rig.nodes.length);
        assert.ok(rig.nodes.every(({ translation }) => translation.every(Number.isFinite)));
        assert.ok(findAnatomy(rig).legLength > 0);
        outcomes.add('read');
      } catch (error) {
        if (!(error instanceof WalkerError)) throw error;
        assert.match(error.message, /^.{10,300}$/);
        outcomes.add(error.code);
      }
    };
    fc.assert(fc.property(edits, fc.oneof(fc.constant(undefined), fc.constant(undefined), place), check), {
      seed: 6,
      numRuns: 600,
    });
    assert.ok(outcomes.has('read') && outcomes.has('invalid-file'));
  });
});
