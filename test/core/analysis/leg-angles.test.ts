import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { traceLegAngles } from '../../../src/analysis/leg-angles.js';
import { characterFrom } from '../../../src/character/character.js';
import { formulaWalk } from '../../support/formula-walk.js';

const trace = ({ rig, anatomy, clip }) => traceLegAngles(characterFrom(rig, anatomy), clip, 0);
const radians = (degrees) => (degrees * Math.PI) / 180;

describe('traceLegAngles', () => {
  it('gives each joint its own turn, and each part the sum of those above it', () => {
    // The model's thigh points 60° below level and its shin 120°; its joints turn backward.
    const bendLeg = () => ({ hip: radians(-20), knee: radians(30), ankle: radians(5) });
    const firsts = trace(formulaWalk({ bendLeg })).map(({ name, local, world }) => [
      name,
      Math.round(local[0]),
      Math.round(world[0]),
    ]);
    assert.deepEqual(firsts, [
      ['thigh0', 20, -40],
      ['shin0', -30, -130],
      ['foot0', -5, -15],
    ]);
  });

  it('shows a flat foot as a level line while its ankle works', () => {
    const { local, world } = trace(formulaWalk())[2];
    assert.ok(world.every((pitch) => Math.abs(pitch) < 0.01));
    assert.ok(Math.max(...local) - Math.min(...local) > 20);
  });

  it('follows a leg that steps sideways', () => {
    const [hip] = trace(formulaWalk({ heading: 90, clearance: 0.01, bob: 0 }));
    // Its stance alone spans 2·atan(0.248 / 0.9).
    assert.ok(Math.max(...hip.local) - Math.min(...hip.local) > 30);
  });

  it('runs on through a whole turn without a jump', () => {
    const [{ local, world }] = trace(
      formulaWalk({ bendLeg: (_, { phase }) => ({ hip: Math.PI * (2 * phase - 1) }) }),
    );
    for (const angles of [local, world]) {
      assert.ok(angles.slice(1).every((angle, index) => Math.abs(angle - angles[index] + 3) < 0.01));
    }
  });
});
