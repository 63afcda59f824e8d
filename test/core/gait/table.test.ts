import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { gaitTable } from '../../../scripts/docs/gaits.js';
import { beltTravel, footLift, toeCurl } from '../../../src/gait/foot-path.js';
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
  // Legs, the fewest and most feet down, and hertz at the usual speed.
  const known = {
    biped_walk: [2, 1, 2, 0.99],
    biped_run: [2, 0, 1, 1.91],
    walk: [4, 2, 3, 1.5],
    crawl: [4, 3, 4, 1.06],
    trot: [4, 0, 2, 2.37],
    walking_trot: [4, 2, 4, 1.5],
    pace: [4, 0, 2, 2.26],
    canter: [4, 0, 3, 2.42],
    gallop: [4, 0, 2, 2.97],
    gallop_transverse: [4, 0, 2, 2.97],
    bound: [4, 0, 2, 2.53],
    tripod: [6, 3, 6, 3.06],
    wave: [6, 4, 5, 1.79],
    wave_strict: [6, 5, 6, 1.41],
    ripple: [6, 4, 5, 2.2],
    tetrapod: [6, 4, 6, 2.2],
    tetrapod8: [8, 4, 8, 2.41],
    centipede: [42, 16, 17, 1.79],
    millipede: [100, 70, 70, 1.79],
  };
  it('gives each gait its known support and cadence', () => {
    for (const [name, [legs, fewest, most, hertz]] of Object.entries(known)) {
      const gait = resolveGait(name, legs);
      assert.deepEqual(feetDown(gait, legs), [fewest, most], name);
      assert.equal(gait.flies, fewest === 0, name);
      assert.equal(Number((gait.cadence * Math.sqrt(gait.speed)).toFixed(2)), hertz, name);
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
      [-beltTravel(progress, 0.65) / 1.5, 0.12 * footLift(progress, 0.65, 0)].map(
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
    assert.equal(footLift(0.9, 0.5, 1).toFixed(2), '0.87');
    assert.equal(toeCurl(3 / 7, 0).toFixed(9), '1.000000000');
  });
});
