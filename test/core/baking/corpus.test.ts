import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { bake, check } from '../../../src/core-node.js';
import { readRig } from '../../../src/formats/read.js';
import { assertValid } from '../../support/baked-glb.js';
import { corpusFiles, corpusFolder, corpusSource, needsCorpus } from '../../support/corpus.js';
import { assertNear, posedVertices, readFiles } from '../../support/model-files.js';

/** The verdict on the generated walk, where it is not `pass`. These legs are straight at rest. */
const FLAWED = { 'rig-json/sentinel/rig.json': { verdict: 'warn' } };

describe('third-party models', needsCorpus, () => {
  for (const { path, format } of corpusFiles()) {
    test(`${path} bakes to a valid GLB that keeps its shape, clips, legs and pace`, async () => {
      const file = join(corpusFolder, path);
      const { files, report } = await bake(file, { gait: 'walk' });
      const [{ bytes }] = files;
      await assertValid(bytes);

      const [before, after] = [await readRig(corpusSource(path)), await readFiles(bytes)];
      const namesOf = (items) => items.map(({ name }) => name);
      const moving = before.rig.clips.filter(({ tracks }) => tracks.length > 0);
      assert.deepEqual(namesOf(after.rig.nodes), namesOf(before.rig.nodes));
      assert.deepEqual(namesOf(after.rig.clips), [...namesOf(moving), report.name]);

      const [source, again] = [
        await check(file, { gait: 'walk' }),
        await check(bytes, { clip: report.name }),
      ];
      if (format !== 'rig-json') {
        const [moved, original] = [after, before].map(({ rig }) =>
          posedVertices(rig, 0.3).filter((_, vertex) => vertex % 20 === 0),
        );
        assertNear(moved, original, 1e-4 * source.rig.legLength);
      }
      assert.deepEqual([again.rig.legs, again.rig.forward], [source.rig.legs, source.rig.forward]);
      const known = { verdict: 'pass', gait: report.gait, ...FLAWED[path] };
      assert.equal(report.verdict, known.verdict);
      const [{ verdict, gait, speed, heading }] = again.clips;
      assert.deepEqual([verdict, gait], [known.verdict, known.gait]);
      assertNear([speed / report.speed, heading / 100], [1, 0], 0.01);
    });
  }
});
