import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import Ajv from 'ajv';
import fc from 'fast-check';
import { checksPage } from '../../../scripts/docs/checks.js';
import { CODE_NAMES } from '../../../src/analysis/codes.js';
import { describeRig } from '../../../src/analysis/report.js';
import { characterFrom } from '../../../src/character/character.js';
import { check } from '../../../src/core.js';
import { BROKEN_WALKS } from '../../support/broken-walks.js';
import { formulaWalk, withTracks } from '../../support/formula-walk.js';
import { measure, review } from '../../support/review.js';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const schema = JSON.parse(read('schema/report.schema.json'));
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
const isValid = (file) => validate({ schema: 1, tool: 'walker-preview 0.1.0', files: [file] });
const entryFor = (walker) => ({
  source: 'rig.json',
  rig: describeRig(characterFrom(walker.rig, walker.anatomy)),
  clips: [review(walker)],
});

describe('the report', () => {
  it('describes the rig', () => {
    const { rig, anatomy } = formulaWalk({ scale: 100 / 3 });
    assert.deepEqual(describeRig(characterFrom(rig, anatomy)), {
      format: 'rig-json',
      forward: '+z',
      legLength: 33.33,
      legs: [
        { name: 'L', side: 'left', foot: 'foot0' },
        { name: 'R', side: 'right', foot: 'foot1' },
      ],
    });
  });

  it('fits the schema with every kind of finding, and has no field that the schema lacks', () => {
    assert.deepEqual(schema.definitions.code.enum, CODE_NAMES);
    for (const [, how, build] of BROKEN_WALKS) {
      const entry = entryFor(build());
      assert.ok(isValid(entry), `${how}: ${JSON.stringify(validate.errors)}`);
      for (const field of Object.keys(entry.clips[0]))
        assert.ok(field in schema.definitions.clip.properties, field);
    }
  });

  it('fits the schema, with finite traces, whatever the keys', () => {
    const sound = formulaWalk({ keysPerStride: 3 });
    const value = fc.oneof(fc.constant(0), fc.double({ min: -4, max: 4, noNaN: true }));
    const keys = fc.array(fc.array(value, { minLength: 4, maxLength: 4 }), { minLength: 16, maxLength: 16 });
    const clips = [
      keys,
      fc.constantFrom(0, 0.001, 1.25, 40),
      fc.constantFrom('walk', 'clip'),
      fc.constantFrom(undefined, 0, 2),
    ];
    const property = fc.property(...clips, (values, duration, name, speed) => {
      const change = ({ target }) => ({ values: Float64Array.from(values[target]) });
      const walker = { ...withTracks(sound, change, { duration, name }), declared: { speed } };
      assert.ok(isValid(entryFor(walker)), JSON.stringify(validate.errors));
      for (const { path, drift, slip, outline } of measure(walker).legs) {
        assert.ok([path, drift, slip, outline].every((trace) => trace.every(Number.isFinite)));
      }
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });

  it('says which values a gait used, in fields that the schema has', async () => {
    const file = await check('builtin:hound', { gait: 'trot', speed: 30, frequency: 2, duty: 0.5 });
    const { used } = file.clips[0];
    assert.deepEqual([used.speed, used.frequency, used.stride, used.duty], [30, 2, 15, 0.5]);
    assert.ok(isValid(file), JSON.stringify(validate.errors));
    for (const name of Object.keys(used))
      assert.ok(name in schema.definitions.clip.properties.used.properties, name);
    assert.equal((await check('builtin:hound')).clips[0].used, undefined);
  });

  it('has an error instead of a rig and clips, never as well', () => {
    const error = { code: 'not-found', message: 'There is no such file.' };
    assert.ok(isValid({ source: 'gone.glb', error }));
    assert.ok(!isValid({ ...entryFor(formulaWalk()), error }));
    assert.ok(!isValid({ source: 'gone.glb' }));
  });
});

it('docs/reference/checks.md is up to date', () => {
  assert.equal(read('docs/reference/checks.md'), checksPage(), 'Run `npx tsx scripts/docs/checks.ts`.');
});
