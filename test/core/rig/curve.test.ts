import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { rigFromDocument } from '../../../src/formats/rig-json/rig-from-document.js';
import { EASINGS, sampleCurve } from '../../../src/rig/curve.js';
import { Pose } from '../../../src/rig/pose.js';
import { assertNear, jointOf, partOf } from '../../support/model-files.js';

/** Goes by way of a document and a pose, so that the change from milliseconds is tested too. */
function valuesAt(interp, keys, looping, times, periodMs = 1000) {
  const keyframes = keys.map(([tMs, value, handles]) => ({ tMs, value, interp, ...handles }));
  const rig = rigFromDocument({
    parts: [partOf('a')],
    joints: [jointOf('a', 'x', 7)],
    animations: [{ name: 'clip', periodMs, looping, autoPlay: false, tracks: [{ joint: 'a_x', keyframes }] }],
  });
  return times.map((ms) => new Pose(rig).sample(rig.clips[0], ms / (periodMs || 1)).jointValues[0]);
}

const RISE = [
  [0, 0],
  [1000, 1],
];
const QUARTERS = [250, 500, 750];

// prettier-ignore
const CASES = [
  ['linear holds outside its keys', 'linear', [[0, 0], [1000, 2]], false, [-100, 250, 750, 5000], [0, 0.5, 1.5, 2]],
  ['constant jumps at the last key', 'constant', [[0, 0], [1000, 2]], false, [999, 1000], [0, 2]],
  ['a loop returns to its first value', 'linear', [[0, 0], [800, 2]], true, [250, 900, 1250], [0.625, 1, 0.625]],
  ['flat handles are symmetric', 'bezier', [[0, 0, { outHandle: [333, 0] }], [1000, 1, { inHandle: [-333, 0] }]], false, [500], [0.5]],
  ['ease-in', 'ease-in', RISE, false, QUARTERS, [0.093465, 0.315357, 0.621862]],
  ['ease-out', 'ease-out', RISE, false, QUARTERS, [0.378138, 0.684643, 0.906535]],
  ['ease-in-out', 'ease-in-out', RISE, false, QUARTERS, [0.129162, 0.5, 0.870838]],
  ['presets ignore handles', 'ease-in', [[0, 0, { outHandle: [1, 9] }], [1000, 1]], false, [500], [0.315357]],
  ['handles overshoot', 'bezier', [[0, 0, { outHandle: [100, 1] }], [1000, 1, { inHandle: [-500, 0.5] }]], false, [100, 500, 900], [0.556249, 1.171235, 1.08787]],
  ['automatic slopes', 'bezier', [[0, 0], [500, 1], [1000, 0]], false, [125, 250], [0.296875, 0.625]],
  ['automatic slopes are one-sided at a seam', 'bezier', [[0, 0], [500, 1], [1000, 0]], true, [125, 250], [0.296875, 0.625]],
  ['the tail takes its neighbour unshifted', 'bezier', [[0, 0], [250, 1], [500, 0], [750, -1]], true, [125, 625, 875], [0.625, -0.625, -0.375]],
  ['an interior key ends its segment', 'constant', [[0, 0], [500, 1], [1000, 2]], false, [500, 500.001], [0, 1]],
  ['a loop holds before its first key', 'linear', [[200, 1], [600, 3]], true, [100, 800, -100], [1, 2, 1.5]],
  ['no keys give 0, not the rest value', 'linear', [], true, [300], [0]],
  ['one key gives its value', 'bezier', [[400, 3]], true, [0, 900], [3, 3]],
  // Level on leaving, and the chord's slope on arrival: the controls are 1, 1, 1/3 and 0.
  ['a two-key tail falls back to its chord', 'bezier', [[0, 0], [500, 1]], true, [750], [0.625]],
];

for (const [name, interp, keys, looping, times, expected] of CASES) {
  test(`curve: ${name}`, () => assertNear(valuesAt(interp, keys, looping, times), expected));
}

test('a looping clip of period 0 gives its first value', () => {
  assert.deepEqual(
    valuesAt(
      'linear',
      [
        [0, 2],
        [10, 3],
      ],
      true,
      [0.5],
      0,
    ),
    [2],
  );
});

test('any keys, even unsorted or repeated, give a finite value', () => {
  const key = fc.record({
    time: fc.nat(8).map((eighth) => eighth / 8),
    value: fc.integer({ min: -9, max: 9 }),
    easing: fc.constantFrom(...EASINGS),
  });
  const isFinite = (keys, tick, looping) => Number.isFinite(sampleCurve(keys, tick / 16, 1, looping));
  fc.assert(fc.property(fc.array(key), fc.integer({ min: -40, max: 40 }), fc.boolean(), isFinite), {
    seed: 1,
    numRuns: 500,
  });
});
