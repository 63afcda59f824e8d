import assert from 'node:assert/strict';
import { join } from 'node:path';
import { suite, test } from 'node:test';
import { bake, check } from '../../../src/core-node.js';
import { corpusFiles, corpusFolder, needsCorpus } from '../../support/corpus.js';
import { assertSameSpeed } from './blockbench.js';

suite('a gait on a real model reads back at its speed, with a pass', needsCorpus, () => {
  for (const { path, format } of corpusFiles(['bbmodel', 'vox'])) {
    test(path, async (context) => {
      const file = join(corpusFolder, path);
      const { clips } = await check(file, { gait: 'walk' });
      if (!clips) return context.skip('it has no legs');
      for (const output of format === 'vox' ? ['rig-json'] : ['bbmodel', 'bedrock']) {
        const { report } = await bake(file, { gait: 'walk', format: output });
        assert.equal(report.verdict, 'pass', output);
        assertSameSpeed(report.speed, clips[0].speed);
      }
    });
  }
});
