import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { describe, test } from 'node:test';
import { bake, check } from '../../../../src/core-node.js';
import { assertValid } from '../../../support/baked-glb.js';
import { needsWild, wildFiles } from '../../../support/corpus.js';
import { assertNear, readFiles } from '../../../support/model-files.js';

describe("other authors' FBX files", needsWild, () => {
  for (const { path, file, legs, forward, clips } of wildFiles('fbx')) {
    test(`${path} has its legs, facing, clips and speeds, and bakes and mends to a valid GLB`, async () => {
      const read = (await readFiles(await readFile(file))).rig.clips;
      assert.deepEqual(read.map(({ name }) => name).sort(), clips.map(({ name }) => name).sort());
      for (const { name, duration } of clips)
        assertNear(read.find((clip) => clip.name === name).duration, duration, 1e-4);

      const report = await check(file);
      assert.deepEqual([report.rig.legs.length, report.rig.forward], [legs, forward]);
      for (const { name, speed } of clips.filter(({ speed }) => speed))
        assertNear(report.clips.find((clip) => clip.name === name).speed / speed, 1, 0.01);
      if (legs === 0) return;

      for (const options of [{ gait: 'walk' }, { fix: 'all' }]) {
        const [{ bytes }] = (await bake(file, options)).files;
        await assertValid(bytes);
        assert.deepEqual((await check(bytes, { gait: 'walk' })).rig, { ...report.rig, format: 'glb' });
      }
    });
  }
});
