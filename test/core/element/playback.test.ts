import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { gridAt, advanceGrid } from '../../../src/scene/grid.js';
import { CyclePlayback } from '../../../src/element/playback/cycle.js';
import { phaseAfterFootfalls } from '../../../src/element/playback/frames.js';
import { gridSquareFor } from '../../../src/session/staging.js';

function motionOf({
  speed = 3,
  heading = 0,
  turn = 0,
  duration = 2,
  contacts = [[[0.25, 0.8]], [[0.75, 0.3]]],
} = {}) {
  return {
    clip: { duration },
    legLength: 1,
    gridSquare: gridSquareFor(speed * duration, 6),
    measurement: { belt: { speed, heading, turn }, legs: contacts.map((own) => ({ contacts: own })) },
  };
}

const aroundCircle = (first, second) => Math.abs(((first - second + 1.5) % 1) - 0.5);

function playing(motion) {
  const playback = new CyclePlayback();
  playback.cutTo(motion, 0);
  return playback;
}

test('after twelve hours the grid stands where a seek would put it', () => {
  const motion = motionOf({ speed: 3.37, heading: 60, duration: 0.73 });
  const playback = playing(motion);
  for (let tick = 0; tick < 12 * 3600 * 4; tick++) playback.advance(0.25, 1);
  const { grid } = playback.describe();
  const sought = gridAt(motion, 0, playback.phase);
  for (const axis of ['along', 'across', 'distance'])
    assert.ok(aroundCircle(grid[axis], sought[axis]) < 1e-6, axis);
});

test('a quarter turn on a circle of radius r ends r ahead and r to the right', () => {
  const radius = 0.3;
  const motion = { ...motionOf({ speed: (radius * Math.PI) / 2, turn: 90, duration: 1 }), gridSquare: 1 };
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), (steps) => {
      const grid = gridAt(motion, 0, 0);
      for (let step = 0; step < steps; step++) advanceGrid(grid, motion, 0, 1 / steps);
      assert.ok(Math.hypot(grid.along - radius, grid.across - radius, grid.angle + 90) < 1e-9);
    }),
    { seed: 3 },
  );
});

test('every touch-down gives one step, however time is cut up', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0.001, max: 0.5, noNaN: true }), { minLength: 20 }), (ticks) => {
      const playback = playing(motionOf());
      const events = ticks.map((seconds) => playback.advance(seconds, 1));
      const cycles = ticks.reduce((sum, seconds) => sum + seconds, 0) / 2;
      fc.pre(Math.abs(4 * cycles - Math.round(4 * cycles)) > 1e-6);
      const expected = Array.from({ length: Math.floor(2 * cycles + 0.5) }, (_, step) => step % 2);
      assert.deepEqual(
        events.flatMap(({ steps }) => steps),
        expected,
      );
      assert.equal(events.filter(({ looped }) => looped).length, Math.floor(cycles));
    }),
    { seed: 4 },
  );
});

test('a foot that never lifts never steps', () => {
  assert.deepEqual(playing(motionOf({ contacts: [[[0, 1]]], duration: 0.4 })).advance(0.45, 1), {
    steps: [],
    looped: true,
  });
});

test('stepping by footfall stops only where a step event would fire', () => {
  const playback = playing(motionOf({ contacts: [[[0, 1]], [[0.75, 0.3]], [[0.25, 0.8]]] }));
  playback.seek(0.8);
  assert.deepEqual(
    [1, 2, -1].map((count) => phaseAfterFootfalls({ playback, range: [0, 1] }, count)),
    [0.25, 0.75, 0.75],
  );
});

test('a stepped loop gives the same few frames in every round, each as a seek would give it', () => {
  const motion = motionOf({ speed: 3.37, heading: 60, duration: 0.5 });
  const playback = playing(motion);
  const [indices, starts] = [new Set(), new Set()];
  for (let tick = 0; tick < 500; tick++) {
    playback.advance(0.0173, 1);
    const { layers, grid, cacheKey } = playback.describeStep(1, {});
    const lag = playback.phase - layers[0].phase;
    assert.ok(lag >= 0 && lag < 1 / 15);
    assert.ok(aroundCircle(grid.along, gridAt(motion, 0, cacheKey.index / 15).along) < 1e-9);
    indices.add(cacheKey.index);
    starts.add(cacheKey.gridStart.join());
  }
  assert.deepEqual([indices.size, starts.size], [15, 1]);
});

test('a turn and a standstill are not stepped', () => {
  assert.equal(playing(motionOf({ turn: 20 })).describeStep(1, {}), undefined);
  assert.equal(playing(motionOf()).describeStep(0, {}), undefined);
});
