import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  frameCountOf,
  frameOf,
  phaseAfterFootfalls,
  phaseAfterFrames,
} from '../../../src/element/playback/frames.js';

const at = (phase, { duration = 1, fps = 10, range = [0, 1], landings = [] } = {}) => ({
  playback: { phase, duration, start: 0, touchDowns: () => landings.map((each) => ({ phase: each })) },
  fps,
  range,
});

/** The frames reached by stepping one at a time. */
function visit(phase, count, way, shape) {
  return Array.from({ length: count }, () =>
    frameOf(at((phase = phaseAfterFrames(at(phase, shape), way)), shape)),
  );
}

test('stepping visits each frame once and comes round, even when the last is short', () => {
  fc.assert(
    fc.property(
      fc.double({ min: 0.2, max: 4, noNaN: true }),
      fc.constantFrom(12, 24, 29.97),
      (duration, fps) => {
        const count = frameCountOf(at(0, { duration, fps }));
        const all = [...Array(count).keys()];
        assert.deepEqual(visit(0, count, 1, { duration, fps }), [...all.slice(1), 0]);
        assert.deepEqual(visit(0, count, -1, { duration, fps }), all.toReversed());
      },
    ),
    { seed: 18 },
  );
});

test('from between two frames, the first step is to the nearest that way', () => {
  assert.deepEqual(
    [visit(0.37, 1, 1), visit(0.37, 1, -1), visit(0.97, 1, 1), visit(1, 1, -1)],
    [[4], [3], [0], [9]],
  );
});

test('stepping enters a range and stays in it, also where it wraps', () => {
  assert.deepEqual(visit(0.9, 5, 1, { range: [0.2, 0.45] }), [2, 3, 4, 2, 3]);
  assert.deepEqual(visit(0.9, 4, -1, { range: [0.2, 0.4] }), [4, 3, 2, 4]);
  assert.deepEqual(visit(0.5, 5, 1, { range: [0.8, 0.1] }), [8, 9, 0, 1, 8]);
  assert.equal(phaseAfterFrames(at(0, { range: [0.22, 0.27] }), 1), 0.22);
  const landings = [0.1, 0.4, 0.6, 0.9];
  assert.deepEqual(
    [1, 2, 3].map((count) => phaseAfterFootfalls(at(0.5, { range: [0.85, 0.2], landings }), count)),
    [0.9, 0.1, 0.9],
  );
});

test("a frame survives a link's rounding, and only the very end is past the last", () => {
  const shape = { duration: 1.375, fps: 24 };
  assert.deepEqual(
    [0.1515, 0.9999, 1].map((phase) => frameOf(at(phase, shape))),
    [5, 32, 33],
  );
});
