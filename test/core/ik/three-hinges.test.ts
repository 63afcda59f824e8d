import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HINGES_SIZE, ThreeHinges } from '../../../src/ik/three-hinges.js';
import { assertNear } from '../../support/model-files.js';

const hingesWithin = (max) =>
  new ThreeHinges(
    [0, 1, 2].map((joint) => ({ joint, min: -max, max, rest: 0 })),
    HINGES_SIZE,
  );

test('angles come back from their sines and cosines to the last digits, all round the circle', () => {
  const hinges = hingesWithin(4);
  const pose = { jointValues: new Float64Array(3) };
  const lengths = [1e-9, 1, 1e9];
  for (let step = -1000; step <= 1000; step++) {
    const angle = (Math.PI * step) / 1000;
    const [sines, cosines] = [Math.sin, Math.cos].map((part) =>
      lengths.map((length) => length * part(angle)),
    );
    assert.ok(hinges.accept(sines, cosines));
    hinges.write(pose);
    assertNear([...pose.jointValues], [angle, angle, angle], 1e-15);
  }
});

test('an angle past its limit, or with no direction, is refused', () => {
  const hinges = hingesWithin(1);
  const accepts = (sine, cosine) => hinges.accept([0, 0, sine], [1, 1, cosine]);
  assert.deepEqual(
    [accepts(1, 1), accepts(-2, 1), accepts(0, 0), accepts(NaN, 1)],
    [true, false, false, false],
  );
});
