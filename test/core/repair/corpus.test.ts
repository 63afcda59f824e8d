import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { FIXABLE } from '../../../src/analysis/codes.js';
import { bake, check, fix } from '../../../src/core-node.js';
import { assertValid } from '../../support/baked-glb.js';
import { corpusFolder, needsCorpus } from '../../support/corpus.js';
import { reopened } from '../../support/exported.js';
import { displacementOf, play, seamOf, slideOf } from '../../support/played-walk.js';

/** Leg lengths above its lowest within which the other player takes a foot to be down. */
const BAND = 0.02;

describe('mending the walks of other authors', needsCorpus, () => {
  for (const [path, clip] of [
    ['gltf/fox.glb', 'Walk'],
    ['gltf/quaternius-horse.glb', 'AnimalArmature|Gallop'],
    ['gltf/kenney-platformer/character.glb', 'walk'],
    ['bbmodel/possum.bbmodel', 'walk'],
  ]) {
    it(`plants and closes ${path}, as another player sees it`, async () => {
      const input = join(corpusFolder, path);
      const { rig } = await check(input, { clip });
      const [copied, fixed] = [await bake(input, { clip }), await fix(input, { clip })].map(
        ({ files }) => files[0].bytes,
      );
      await assertValid(fixed);
      const [before, after] = [await play(copied, clip), await play(fixed, clip)];
      assert.ok(slideOf(before, rig, 1, BAND) > 0.02 || seamOf(before) > 0.005 * rig.legLength);
      assert.ok(slideOf(after, rig, 1, BAND) < 0.02);
      assert.ok(seamOf(after) < 0.005 * rig.legLength);
      assert.ok(displacementOf(before, after) < 0.04 * rig.legLength);
    });
  }

  for (const path of [
    'rig-json/sentinel',
    'rig-json/aegis',
    '../wild/rig-json/trooper',
    '../wild/rig-json/lancer',
  ]) {
    it(`leaves none of its faults in ${path}`, async () => {
      const { files } = await fix(join(corpusFolder, path, 'rig.json'), { format: 'rig-json' });
      const [{ findings, legs }] = (await check(reopened(files))).clips;
      assert.deepEqual(
        findings.filter(({ code }) => FIXABLE.includes(code)),
        [],
      );
      assert.ok(legs.every(({ slide }) => slide < 0.02));
    });
  }
});
