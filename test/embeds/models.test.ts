import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { biped } from '../../bench/embeds/biped.js';
import { fox } from '../../bench/embeds/fox.js';
import { glbModel } from '../../bench/embeds/models.js';
import { assertValid, jsonOf, validatorErrors } from '../support/baked-glb.js';
import { corpusFolder, needsCorpus } from '../support/corpus.js';

test('the biped is a valid, skinned GLB, with one texture or for PBR three', async () => {
  for (const isPbr of [false, true]) {
    const glb = await biped({ isPbr });
    await assertValid(glb);
    const { skins, meshes, textures } = jsonOf(glb);
    assert.deepEqual([skins.length, meshes.length, textures.length], [1, 1, isPbr ? 3 : 1]);
  }
});

test('the fox keeps all but its image, and is played by its walk', needsCorpus, async () => {
  const [glb, original] = [fox(), readFileSync(join(corpusFolder, 'gltf/fox.glb'))];
  assert.deepEqual(await validatorErrors(glb), await validatorErrors(new Uint8Array(original)));
  const butLengths = (bytes) => {
    const json = jsonOf(bytes);
    return { ...json, buffers: [], bufferViews: json.bufferViews.slice(0, -1) };
  };
  assert.deepEqual(butLengths(glb), butLengths(original));
  assert.deepEqual(glbModel('fox', glb).clip, { name: 'Walk', index: 1 });
});
