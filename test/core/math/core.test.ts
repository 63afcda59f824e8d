import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { directionOf, fract, headingOf, toDegrees, toRadians, wrapDegrees } from '../../../src/math/core.js';
import { assertNear } from '../../support/model-files.js';

test('fract stays below 1, even for the smallest negative values', () => {
  assert.deepEqual([2.25, -0.25, 1, -1e-20].map(fract), [0.25, 0.75, 0, 0]);
});

test('angles wrap into (-180, 180]', () => {
  assertNear([180, -180, 190, -190, 725].map(wrapDegrees), [180, 180, -170, 170, 5]);
  assertNear([toRadians(90), toDegrees(Math.PI)], [Math.PI / 2, 180]);
});

test('the right of a walker that faces +z is -x', () => {
  assertNear(directionOf([0, 0, 1], 90), [-1, 0, 0]);
  assertNear(headingOf([0, 0, 1], [5, 3, 0]), -90);
});

test('headingOf undoes directionOf', () => {
  const degrees = fc.integer({ min: -179, max: 179 });
  const roundTrip = (facing, heading) => {
    const forward = directionOf([0, 0, 1], facing);
    assertNear(headingOf(forward, directionOf(forward, heading)), heading);
  };
  fc.assert(fc.property(degrees, degrees, roundTrip), { seed: 1 });
});
