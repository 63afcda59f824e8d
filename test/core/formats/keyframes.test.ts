import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { eulerPath } from '../../../src/formats/write/euler.js';
import { editJson } from '../../../src/formats/write/json-text.js';
import { fitKeys } from '../../../src/formats/write/keyframes/fit.js';
import { snappingFor } from '../../../src/formats/write/keyframes/grid.js';
import { assertNear, toBytes } from '../../support/model-files.js';

const RADIANS = Math.PI / 180;
const rotationOf = ([x, y, z]) =>
  quat.rotateX([], quat.rotateY([], quat.setAxisAngle([], [0, 0, 1], z * RADIANS), y * RADIANS), x * RADIANS);
const triple = (most) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -most, max: most })));

test('angles give their rotations, from any start and at gimbal lock', () => {
  const locked = fc.tuple(
    fc.integer({ min: -360, max: 360 }),
    fc.constantFrom(-90, 90, 270),
    fc.integer({ min: -360, max: 360 }),
  );
  const property = fc.property(fc.oneof(triple(400), locked), triple(400), (angles, start) => {
    const [found] = eulerPath([rotationOf(angles)], start);
    assertNear(Math.abs(quat.dot(rotationOf(found), rotationOf(angles))), 1, 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('angles run on through whole turns, and through gimbal lock', () => {
  for (const path of [(at) => [at, 10, -at], (at) => [20, at, 30], (at) => [at, 90, 15]]) {
    const angles = Array.from({ length: 100 }, (_, step) => path(5 * step));
    assertNear(eulerPath(angles.map(rotationOf), angles[0]), angles, 1e-4);
  }
});

function samplesOf(valueAt, tolerance) {
  const times = Array.from({ length: 121 }, (_, at) => at / 120);
  return { times, values: times.map(valueAt), perFrame: 4, tolerances: times.map(() => tolerance) };
}

test('keys go where a curve needs them', () => {
  const timesOf = (valueAt, isCurved) => fitKeys(samplesOf(valueAt, 0.01), isCurved).map(({ time }) => time);
  assert.deepEqual(
    timesOf(() => [1, 2, 3], true),
    [0],
  );
  for (const isCurved of [false, true])
    assert.deepEqual(
      timesOf((time) => [0, 9 * Math.abs(time - 0.3), 0], isCurved),
      [0, 0.3, 1],
    );
  assert.ok(timesOf((time) => [Math.sin(2 * Math.PI * time), 0, 0], true).length <= 6);
});

test('a fitted curve stays within its tolerance', () => {
  const property = fc.property(triple(40), triple(10), (first, second) => {
    const wave = (time) =>
      first.map(
        (size, axis) =>
          size * Math.sin(2 * Math.PI * time + axis) + second[axis] * Math.cos(4 * Math.PI * time),
      );
    const samples = samplesOf(wave, 0.2);
    const keys = fitKeys(samples, true);
    for (const time of samples.times.slice(0, -1)) {
      const index = keys.findLastIndex((key) => key.time <= time);
      const [from, to] = [keys[index], keys[index + 1]];
      const t = to ? (time - from.time) / (to.time - from.time) : 0;
      const value = from.value.map((start, axis) => {
        if (!to) return start;
        const [near, far] = [start + from.right.value[axis], to.value[axis] + to.left.value[axis]];
        return (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * near + t * far) + t ** 3 * to.value[axis];
      });
      assertNear(value, wave(time), 0.2);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a snapping gives nearly whole frames, and is the usual one or a multiple of the old where it can be', () => {
  assert.deepEqual(
    [snappingFor(1, 12), snappingFor(0.8, 12), snappingFor(0.5, 12, 24), snappingFor(0.5, 30, 24)],
    [24, 20, 24, 72],
  );
  const property = fc.property(
    fc.integer({ min: 300, max: 5000 }),
    fc.constantFrom(12, 30, 96),
    (ms, frames) => {
      const snapping = snappingFor(ms / 1000, frames);
      assert.ok(snapping <= 120);
      assertNear(Math.round((snapping * ms) / 1000) / snapping, ms / 1000, ms * 5e-6);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('edited JSON parses to the new value, however it was laid out', () => {
  const layout = fc.constantFrom(undefined, 2, '\t');
  const record = fc.dictionary(fc.constantFrom('a', 'b', '1', '0.5'), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(record, record, layout, (old, changes, indent) => {
    const bytes = toBytes(JSON.stringify(old, null, indent));
    const before = JSON.parse(bytes);
    const after = { ...before, b: undefined, ...changes };
    assert.deepEqual(
      JSON.parse(Buffer.from(editJson(bytes, before, after))),
      JSON.parse(JSON.stringify(after)),
    );
    assert.deepEqual(Buffer.from(editJson(bytes, before, { ...before })), bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
