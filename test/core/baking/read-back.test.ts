import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../src/core-node.js';
import { MOTION_OPTION_NAMES, optionOf } from '../../../src/options/table.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid } from '../../support/baked-glb.js';
import { exportedBiped, reopened } from '../../support/exported.js';
import { assertNear, jointOf, readFiles, toBytes } from '../../support/model-files.js';

const turreted = bipedRig({});
turreted.joints.push(jointOf('head', 'y', 0, { name: 'turret', drive: 'caller', min: -1, max: 1 }));
const INPUTS = { 'rig-json': toBytes(turreted), glb: await exportedBiped() };

const NUMBERS = [0, 1e-300, 1e-9, 1e-3, 0.05, 0.5, 0.95, 1, 3, 45, 90, 720, 1e5, 1e9, 1e30, 1e300];
const WORDS = ['forward', 'reverse', 'machine', 'creature', 'bumps', '-z', 'x', 'in-place', 'travel'];
/** Settings whose legal values depend on the rig. All others get whatever their kind accepts. */
const NAMED = {
  clip: ['walk', 'fidget'],
  clipRange: ['0.1 0.6', '0 1e300', '0.5 0.500001', '9 10'],
  clipSrc: ['builtin:strider'],
  clipMap: ['torso:head'],
  gait: ['walk', 'run', 'reactive'],
  joints: ['turret:30', 'turret:1e300', 'a0:-20', 'travel:5'],
  legs: ['a2 b2', '[{"foot":"a2","reach":1e300},{"foot":"b2","bias":1e300}]'],
  body: ['hull', 'head'],
  ignore: ['foot-slide'],
  fix: ['all', 'loop-seam'],
};

function valuesOf(name) {
  const candidates = [...NUMBERS, ...NUMBERS.map((value) => -value), ...WORDS];
  return NAMED[name] ?? candidates.filter((value) => optionOf(name).kind.parse(value) !== undefined);
}

const setting = fc
  .constantFrom(...MOTION_OPTION_NAMES)
  .chain((name) => fc.constantFrom(...valuesOf(name)).map((value) => [name, value]));
const request = fc.record({
  kind: fc.constantFrom(['rig-json', 'rig-json'], ['rig-json', 'glb'], ['glb', 'glb']),
  motion: fc.constantFrom({ gait: 'walk' }, { gait: 'run' }, { gait: 'reactive', duration: 0.2 }, {}),
  settings: fc.array(setting, { minLength: 1, maxLength: 3 }).map(Object.fromEntries),
  timing: fc.constantFrom({}, {}, { cycles: 2 }, { start: 3600 }),
});

test('any legal settings give a file that reads back, or a refusal that names its cause', async () => {
  let written = 0;
  const property = fc.asyncProperty(request, async ({ kind: [from, format], motion, settings, timing }) => {
    const baked = await bake(INPUTS[from], {
      duration: 0.2,
      ...motion,
      ...settings,
      ...timing,
      format,
    }).catch((error) => {
      assert.ok(error.name === 'WalkerError' && !['internal', 'invalid-file'].includes(error.code), error);
    });
    if (!baked) return;
    written++;
    const { error, clips } = await check(reopened(baked.files), { clip: baked.report.name });
    assert.equal(error, undefined);
    assert.ok(clips[0].duration > 0);
    if (format === 'glb') return assertValid(baked.files[0].bytes);
    const text = Buffer.from(baked.files[0].bytes).toString();
    assert.doesNotMatch(text, /null/);
    // The format's own reader holds times in 32 bits.
    assert.ok(JSON.parse(text).animations.every(({ periodMs }) => periodMs < 2 ** 32));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
  assert.ok(written > 20, `only ${written} were written`);
});

test('a joint that is held is written at its value, within its limits', async () => {
  for (const [motion, degrees, radians] of [
    [{ gait: 'walk' }, 30, Math.PI / 6],
    [{ clip: 'walk', cycles: 2 }, -170, -1],
  ]) {
    const { files } = await bake(INPUTS['rig-json'], {
      ...motion,
      joints: { turret: degrees },
      format: 'rig-json',
    });
    const { rig } = await readFiles(files[0].bytes);
    const { keys } = rig.clips.at(-1).tracks.find(({ target }) => rig.joints[target].name === 'turret');
    const values = keys.map(({ value }) => value);
    assertNear((Math.min(...values) + Math.max(...values)) / 2, radians, 0.01);
  }
});
