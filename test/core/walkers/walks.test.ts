import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeClip } from '../../../src/analysis/judge.js';
import { measureClip } from '../../../src/analysis/measure.js';
import { createCharacter } from '../../../src/character/character.js';
import { generateGait } from '../../../src/gait/generate.js';
import { wrapDegrees } from '../../../src/math/core.js';
import { loadWalker, WALKER_NAMES } from '../../../src/walkers/index.js';

for (const walker of WALKER_NAMES) {
  const { rig, walks } = await loadWalker(walker);
  const character = createCharacter(rig);

  describe(`the ${walker}'s gaits`, () => {
    for (const { name, ...recipe } of walks) {
      it(`bakes ${name} as written, and it passes every check for machines`, () => {
        const generated = generateGait(character, { ...recipe, profile: 'machine' });
        const clip = { ...generated.clip, name };
        const report = judgeClip(character, clip, measureClip(character, clip), {
          profile: 'machine',
          generated,
        });
        assert.deepEqual([report.verdict, report.findings, generated.adjustments], ['pass', [], []]);
        assert.ok(Math.abs(report.speed / recipe.speed - 1) < 0.01, `speed ${report.speed}`);
        assert.ok(
          Math.abs(wrapDegrees(report.heading - (recipe.heading ?? 0))) < 1,
          `heading ${report.heading}`,
        );
      });
    }

    it('has the joints and the range to run, strafe and turn', () => {
      const motions = [{ gait: 'run' }, { gait: 'walk', heading: 90 }, { gait: 'walk', speed: 0, turn: 10 }];
      for (const motion of motions) {
        assert.deepEqual(
          generateGait(character, { ...motion, profile: 'machine' }).misses,
          [],
          JSON.stringify(motion),
        );
      }
    });
  });
}
