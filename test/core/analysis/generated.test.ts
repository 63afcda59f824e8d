import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { characterFrom } from '../../../src/character/character.js';
import { generateGait } from '../../../src/gait/generate.js';
import { gaitsFor } from '../../../src/gait/table.js';
import { formulaWalk } from '../../support/formula-walk.js';
import { phaseDistance, review } from '../../support/review.js';

function assertMeasuresAsMade({ rig, anatomy }, settings) {
  const generated = generateGait(characterFrom(rig, anatomy), { profile: 'machine', ...settings });
  const { clip, speed, heading, turn, touchDowns, duty } = generated;
  const report = review({ rig, anatomy, clip, generated, declared: { speed, heading, turn } });
  const said = JSON.stringify([settings, report]);
  assert.equal(report.verdict, 'pass', said);
  assert.ok(Math.abs(report.speed - speed) <= 0.01 * speed, said);
  report.legs.forEach(({ contacts: [[down, up]] }, leg) => {
    assert.ok(
      phaseDistance(down, touchDowns[leg]) < 0.02 && phaseDistance(up, touchDowns[leg] + duty) < 0.02,
      said,
    );
  });
  return report;
}

describe('generated gaits', () => {
  for (const legs of [2, 4, 6, 8, 24]) {
    it(`are named, and measure as they were made, on ${legs} legs`, () => {
      const walker = formulaWalk({ legs, keysPerStride: 12 });
      for (const { name } of gaitsFor(legs)) {
        // On six legs these two rows are one gait.
        const expected = legs === 6 && name === 'metachronal' ? 'ripple' : name;
        assert.equal(assertMeasuresAsMade(walker, { gait: name }).gait, expected);
      }
    });
  }

  it('have their slide put down to a missed target', () => {
    const { rig: free, anatomy } = formulaWalk();
    const joints = free.joints.map((joint) =>
      joint.name.endsWith('roll') ? { ...joint, min: 0, max: 0 } : joint,
    );
    const rig = { ...free, joints };
    const generated = generateGait(characterFrom(rig, anatomy), {
      profile: 'machine',
      gait: 'walk',
      heading: 45,
    });
    const [cause, ...echoes] = review({
      rig,
      anatomy,
      clip: generated.clip,
      generated,
      declared: generated,
    }).findings;
    assert.equal(cause.code, 'ik-miss');
    assert.match(echoes.find(({ code }) => code === 'foot-slide').hint, /follows from `ik-miss`/);
  });

  it('are planted in any direction, in a turn and on the spot', () => {
    const walker = formulaWalk({ legs: 4 });
    for (const settings of [
      { heading: 180 },
      { heading: -90 },
      { turn: 30 },
      { turn: 30, speed: 0 },
      { speed: 0 },
      { weight: 1 },
    ]) {
      assertMeasuresAsMade(walker, { gait: 'walk', ...settings });
    }
  });
});
