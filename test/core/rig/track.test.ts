import { test } from 'node:test';
import { sampleTrack } from '../../../src/rig/track.js';
import { assertNear } from '../../support/model-files.js';

function sample(kind, interpolation, times, values, at) {
  const track = {
    kind,
    target: 0,
    interpolation,
    times: new Float64Array(times),
    values: new Float64Array(values),
  };
  return at.map((time) => {
    const out = [];
    sampleTrack(track, time, out);
    return out;
  });
}

const turn = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];

test('a step track changes exactly on its key', () => {
  assertNear(sample('weights', 'step', [1, 2, 3], [4, 5, 6], [0, 1.99, 2, 3, 9]), [4, 4, 5, 6, 6]);
});

test('a linear track blends each lane and holds at both ends', () => {
  assertNear(
    sample('translation', 'linear', [1, 3], [0, 2, 4, 4, 2, 0], [0, 1.5, 5]),
    [0, 2, 4, 1, 2, 3, 4, 2, 0],
  );
});

test('two keys at one time make a jump', () => {
  assertNear(sample('weights', 'linear', [0, 1, 1, 2], [0, 1, 5, 7], [0.5, 1, 1.5]), [0.5, 5, 6]);
});

test('rotations turn at an even rate, the short way round', () => {
  const negated = turn(120).map((lane) => -lane);
  assertNear(sample('rotation', 'linear', [0, 1], [...turn(0), ...negated], [0.25]), turn(30));
});

test('a cubic track reproduces t³ from its values and tangents', () => {
  assertNear(sample('weights', 'cubic', [1, 3], [99, 1, 3, 27, 27, 99], [0, 1.5, 2, 4]), [1, 3.375, 8, 27]);
});

test('a cubic track with one key gives the value, not a tangent', () => {
  assertNear(sample('weights', 'cubic', [1], [7, 8, 1, 2, 9, 9], [0, 2]), [1, 2, 1, 2]);
});

test('a cubic rotation has unit length', () => {
  const flat = [0, 0, 0, 0];
  assertNear(
    sample('rotation', 'cubic', [0, 1], [flat, turn(0), flat, flat, turn(90), flat].flat(), [0.5]),
    turn(45),
  );
});
