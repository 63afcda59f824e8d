import { it } from 'node:test';
import { carryOnBelt, velocityOverBelt } from '../../../src/math/belt.js';
import { assertNear } from '../../support/model-files.js';

// Facing +z, the right is -x: this walker circles the point (-1, 0, 0) once in four seconds.
const belt = { speed: Math.PI / 2, direction: [0, 0, 1], turn: 90, centre: [0, 0, 0] };

it('leaves the centre of a turn where it is, and carries other points round it', () => {
  assertNear(velocityOverBelt(belt, -1, 0), [0, 0, 0]);
  assertNear(carryOnBelt([], belt, [-1, 0, 0], 0.7), [-1, 0, 0]);
  assertNear(carryOnBelt([], belt, [0, 0, 0], 1), [-1, 0, -1]);
});

it('carries points straight back when there is no turn', () => {
  assertNear(carryOnBelt([], { ...belt, turn: 0 }, [1, 0, 0], 2), [1, 0, -Math.PI]);
});
