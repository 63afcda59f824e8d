import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { validatorErrors } from '../../support/baked-glb.js';
import { corpusFolder, needsWild } from '../../support/corpus.js';
import { bakedSlide } from '../../support/lent-walk.js';

for (const [source, model] of [
  ['gltf/quaternius-swat-meshopt.glb', 'gltf/kaykit-mage.glb'],
  ['gltf/fox.glb', 'gltf/quaternius-horse.glb'],
  ['../wild/bvh/cmu-12-03.bvh', '../wild/bbmodel/loy-rana.bbmodel'],
  ['../wild/vrm/liteforms-walk.vrma', '../wild/vrm/cryptovoxels.vrm'],
]) {
  test(`the walk of ${source} is planted on ${model}`, needsWild, async () => {
    const { slide, report, bytes } = await bakedSlide(join(corpusFolder, model), {
      clipSrc: join(corpusFolder, source),
    });
    assert.ok(slide < 0.02, `it slides by ${slide} of a stride`);
    assert.deepEqual([report.verdict, Math.abs(report.heading) < 10], ['pass', true]);
    assert.deepEqual(await validatorErrors(bytes), []);
  });
}
