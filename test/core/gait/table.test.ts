import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { gaitTable } from '../../../scripts/docs/gaits.js';
import { beltTravel, footLift, heavyLift, toeCurl } from '../../../src/gait/foot-path.js';
import { gaitsFor, resolveGait, touchDownsOf } from '../../../src/gait/table.js';
import { fract } from '../../../src/math/core.js';

const placesOf = (length) =>
  Array.from({ length }, (_, leg) => ({ side: leg % 2 ? 'right' : 'left', pair: leg >> 1 }));

function feetDown(gait, legs) {
  const touchDowns = touchDownsOf(gait, placesOf(legs));
  const counts = Array.from(
    { length: 600 },
    (_, step) => touchDowns.filter((phase) => fract((step + 0.5) / 600 - phase) < gait.duty).length,
  );
  return [Math.min(...counts), Math.max(...counts)];
}

describe('the gait table', () => {
  // Legs, and the fewest and most feet down.
  const known = {
    biped_walk: [2, 1, 2],
    biped_run: [2, 0, 1],
    walk: [4, 2, 3],
    crawl: [4, 3, 4],
    trot: [4, 0, 2],
    walking_trot: [4, 2, 4],
    pace: [4, 0, 2],
    canter: [4, 0, 3],
    gallop: [4, 0, 2],
    gallop_transverse: [4, 0, 2],
    bound: [4, 0, 2],
    tripod: [6, 3, 6],
    wave: [6, 4, 5],
    wave_strict: [6, 5, 6],
    ripple: [6, 4, 5],
    tetrapod: [6, 4, 6],
    tetrapod8: [8, 4, 8],
    centipede: [42, 16, 17],
    millipede: [100, 70, 70],
  };
  it('gives each gait its known support', () => {
    for (const [name, [legs, fewest, most]] of Object.entries(known)) {
      const gait = resolveGait(name, legs);
      assert.deepEqual(feetDown(gait, legs), [fewest, most], name);
      assert.equal(gait.flies, fewest === 0, name);
    }
  });

  it("gives a creature on two or four legs a stride within 35% of Alexander's law", () => {
    for (const { name, speed, cadence } of [...gaitsFor(2), ...gaitsFor(4)].filter(
      ({ legs }) => legs[0] === legs[1],
    )) {
      const ratio = Math.sqrt(speed) / cadence / (2.3 * (speed ** 2 / 9.81) ** 0.3);
      assert.ok(ratio > 0.65 && ratio < 1.35, `${name}: ${ratio}`);
    }
  });

  it('resolves walk and run for every leg count', () => {
    const names = (gait) => [2, 4, 6, 8].map((legs) => resolveGait(gait, legs).name);
    assert.deepEqual(names('walk'), ['biped_walk', 'walk', 'tripod', 'tetrapod8']);
    assert.deepEqual(names('run'), ['biped_run', 'gallop', 'tripod', 'tetrapod8']);
    for (let legs = 1; legs < 50; legs++)
      assert.ok(resolveGait('run', legs).speed >= resolveGait('walk', legs).speed);
  });

  it('keeps a walking machine on three feet, or on all but one', () => {
    for (let legs = 2; legs < 50; legs++) {
      assert.ok(
        feetDown(resolveGait('walk', legs, 'machine'), legs)[0] >= Math.min(3, legs - 1),
        `${legs} legs`,
      );
    }
  });

  it('refuses a gait that does not fit, and lists those that do', () => {
    assert.throws(() => resolveGait('trot', 2), {
      code: 'unfit-gait',
      message: /"trot".*2 legs.*biped_walk, biped_run/,
    });
    assert.throws(() => resolveGait('toString', 6), { code: 'unfit-gait', message: /no gait.*tripod/ });
    assert.throws(() => resolveGait('walk', 0), { code: 'no-legs' });
    assert.deepEqual(gaitsFor(0), []);
  });

  it('is the one in the manual', () => {
    const manual = readFileSync(new URL('../../../docs/reference/gaits.md', import.meta.url), 'utf8');
    const squeezed = (text) => text.replace(/[ -]+/g, '');
    assert.ok(
      squeezed(manual).includes(squeezed(gaitTable())),
      `docs/reference/gaits.md should hold:\n${gaitTable()}`,
    );
  });
});

describe('the foot path', () => {
  it('passes through the known points of a walk', () => {
    const at = (progress) =>
      [-beltTravel(progress, 0.65) / 1.5, 0.12 * footLift(progress, 0.65)].map(
        (value) => Number(value.toFixed(4)) + 0,
      );
    assert.deepEqual(
      [at(0), at(0.65), at(0.825)],
      [
        [0.2167, 0],
        [-0.2167, 0],
        [0, 0.1148],
      ],
    );
  });

  it('leaves and rejoins the belt at its speed, overshooting by the known share', () => {
    for (const [duty, overshoot] of [
      [0.65, 0.028],
      [0.42, 0.061],
      [0.28, 0.086],
    ]) {
      for (const end of [duty, 1 - 1e-4]) {
        assert.ok(Math.abs((beltTravel(end + 1e-4, duty) - beltTravel(end, duty)) / 1e-4 - 1) < 1e-4);
      }
      const farthest = Math.max(...Array.from({ length: 1000 }, (_, step) => beltTravel(step / 1000, duty)));
      assert.ok(Math.abs(farthest - duty / 2 - overshoot) < 1e-3);
    }
  });

  it('leaves 87% of a thump to the last fifth of the swing, and peaks the curl at 3/7', () => {
    assert.equal(heavyLift(0.9, 0.5).toFixed(2), '0.87');
    assert.equal(toeCurl(3 / 7, 0).toFixed(9), '1.000000000');
  });
});
