import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { buildFigure, clipless, hungFromRoot } from '../../support/figures.js';
import { rangeOf, slopeOf, walkFigure } from '../../support/gait-figure.js';
import { block, box, human, humanLeg } from '../../support/menagerie.js';

// Degrees at each tenth of a stride, from a second study: the CGM 2.3 knee, and Schwartz's thigh and ankle.
const KNEE = [7, 21, 19, 11, 10, 18, 41, 64, 54, 18];
const THIGH = [24, 21, 11, -1, -10, -17, -13, 6, 20, 25];
const ANKLE = [-2, -2, 5, 9, 11, 10, -14, -11, 1, 1];

const errorOf = (angles, table) =>
  Math.sqrt(table.reduce((sum, known, at) => sum + (angles[10 * at] - known) ** 2, 0) / 10);
const person = clipless(buildFigure(human()));

function anglesOf({ line }, ankle = 'foot.L') {
  const [thigh, shin] = [line('thigh.L', 'shin.L'), line('shin.L', ankle)].map((lines) => lines.map(slopeOf));
  return { thigh, shin, knee: thigh.map((angle, at) => angle - shin[at]) };
}

function assertStandsTall(knee) {
  assert.ok(knee.filter((angle) => angle < 28).length >= 40, 'straight for 40%');
  assert.ok(
    Math.max(...knee) > 50 && Math.max(...knee) < 80 && Math.min(...knee) > 0,
    `peak ${Math.max(...knee)}`,
  );
}

describe('a person', () => {
  it('follows the published curves of the hip, the knee and the ankle', async () => {
    const walk = await walkFigure(person);
    const { thigh, shin, knee } = anglesOf(walk);
    const feet = walk.line('foot.L', 'toe.L').map(slopeOf);
    const ankle = feet.map((foot, at) => foot - feet[20] - shin[at]);
    assert.deepEqual(walk.faults, []);
    assertStandsTall(knee);
    const errors = [errorOf(thigh, THIGH), errorOf(knee, KNEE), errorOf(ankle, ANKLE)];
    assert.ok(errors[0] < 5 && errors[1] < 7 && errors[2] < 10, errors.join());
    assert.ok(feet[0] - feet[20] > 15, 'a heel strike');
  });

  it('keeps its toes on the ground while the heel rises, and lists towards the swinging leg', async () => {
    const { line, path } = await walkFigure(person);
    const [foot, toe] = [line('foot.L', 'toe.L'), line('toe.L', 'toeEnd.L')].map((lines) =>
      lines.map(slopeOf),
    );
    assert.ok(foot[20] - foot[55] > 30 && toe[20] - toe[55] < 10);
    assert.ok(path('toeEnd.L')[55][1] < 0.03);
    const lists = line('thigh.R', 'thigh.L').map(([, y]) => (Math.asin(y / 0.2) * 180) / Math.PI);
    assert.ok(lists[15] > 4 && lists[15] < 6.5 && lists[65] < -4, `${lists[15]}`);
    assert.ok(rangeOf(line('clavicle.R', 'clavicle.L').map(([, y]) => y)) < 0.002, 'level shoulders');
  });

  it('stands tall whatever its rest pose and its feet', async () => {
    const boots = humanLeg().map((part) =>
      part.name === 'toe'
        ? block('toe', 'foot', [0.1, 0.03, 0.12], box([0.1, 0.04, 0.26], [0.12, 0.08, 0.3]))
        : part,
    );
    for (const rig of [
      buildFigure(human({ leg: humanLeg({ bend: 0.12 }) })),
      buildFigure(human({ leg: boots })),
      hungFromRoot(person, /^foot/),
      hungFromRoot(person, /^(thigh|spine)/),
    ]) {
      const walk = await walkFigure(clipless(rig));
      assert.deepEqual(walk.faults, []);
      assertStandsTall(anglesOf(walk).knee);
    }
  });

  it('stands tall on legs of two blocks, with no ankles', async () => {
    const leg = [
      block('thigh', 'hips', [0.12, 0.9, 0], box([0.12, 0.675, 0], [0.2, 0.45, 0.26])),
      block('shin', 'thigh', [0.12, 0.45, 0], box([0.12, 0.225, 0], [0.2, 0.45, 0.26])),
      { name: 'end', parent: 'shin', at: [0.12, 0, 0] },
    ];
    const walk = await walkFigure(clipless(buildFigure(human({ leg }), 'rigid')));
    assert.deepEqual(walk.faults, []);
    assertStandsTall(anglesOf(walk, 'end.L').knee);
  });

  it('takes a bob and a clearance as given', async () => {
    const { path, faults } = await walkFigure(person, { bob: 0.04, clearance: 0.2, toeRoll: 0 });
    assert.deepEqual(faults, []);
    assert.ok(Math.abs(rangeOf(path('hips').map(([, y]) => y)) - 0.08) < 0.002);
    assert.ok(Math.abs(rangeOf(path('foot.L').map(([, y]) => y)) - 0.2) < 0.005);
  });

  it('moves its steps by a bias, and stays whole when exaggerated', async () => {
    const meanAhead = async (bias) => {
      const { line } = await walkFigure(person, { legs: ['toe.L', 'toe.R'].map((foot) => ({ foot, bias })) });
      return line('hips', 'foot.L').reduce((sum, [, , z]) => sum + z / 100, 0);
    };
    const shift = (await meanAhead(0.08)) - (await meanAhead(0));
    assert.ok(shift > 0.05 && shift < 0.1, `${shift}`);
    const { line } = await walkFigure(person, { exaggerate: 3 });
    assert.ok(line('foot.L', 'toe.L').every((foot) => slopeOf(foot) > -45));
  });

  it('runs faster by staying longer in the air, and auto runs with a long stride', async () => {
    const [usual, fast] = await Promise.all(
      [undefined, 6].map((speed) => walkFigure(person, { gait: 'run', speed })),
    );
    assert.ok(fast.duty < 0.85 * usual.duty && fast.used.stride > 1.15 * usual.used.stride);
    assert.equal((await walkFigure(person, { gait: 'auto', stride: 2.5 })).gait, 'biped_run');
    assert.ok((await walkFigure(person, { stride: 0.01 })).clip.duration < 5);
  });

  it('has planted feet and no snap of the knee at any heading and speed', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: -180, max: 180 }),
      fc.integer({ min: 2, max: 18 }),
      async (heading, tenths) => {
        const { faults, report, line } = await walkFigure(person, { heading, speed: tenths / 10 });
        assert.deepEqual(faults, []);
        assert.ok(report.legs.every(({ slide }) => slide < 0.03));
        const knees = line('thigh.L', 'shin.L');
        const jolts = knees.map((knee, at) =>
          Math.hypot(
            ...knee.map((value, axis) => knees.at(at - 1)[axis] - 2 * value + knees[(at + 1) % 100][axis]),
          ),
        );
        assert.ok(Math.max(...jolts) < 0.04, `${Math.max(...jolts)}`);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 12, examples: [[180, 10]], endOnFailure: true });
  });
});
