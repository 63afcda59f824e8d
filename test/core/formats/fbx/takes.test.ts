import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { bake, check, fix } from '../../../../src/core-node.js';
import { assertValid, openGlb } from '../../../support/baked-glb.js';
import { bvhTake, PERSON } from '../../../support/bvh-take.js';
import { assertNear } from '../../../support/model-files.js';
import { fbxTake } from './fbx-take.js';

const THERE_AND_BACK = {
  seconds: 16,
  speedAt: (time) => Number(time > 2 && time < 14),
  turnAt: (time) => (time > 7 && time < 9 ? 90 : 0),
};

function assertWalksThereAndBack({ clips }) {
  assert.ok(clips[0].range[1] < 7.5 && clips.at(-1).range[0] > 8.5);
  for (const { speed, heading, verdict, findings } of [clips[0], clips.at(-1)]) {
    assertNear([speed, heading], [100 * PERSON.speed, 0], 1);
    assert.deepEqual([verdict, findings.filter(({ severity }) => severity !== 'info')], ['pass', []]);
  }
}

test('an FBX take that sets out askew and turns back walks forward both ways', async () => {
  assertWalksThereAndBack(await check(fbxTake({ ...THERE_AND_BACK, heading: 130, start: [3, -4] })));
});

test('so does a take in a GLB that does not say that it is one', async () => {
  const { files } = await bake(
    { name: 'take.bvh', bytes: Buffer.from(bvhTake(THERE_AND_BACK)) },
    { gait: 'walk' },
  );
  const gltf = await openGlb(files[0].bytes);
  const [take, gait] = gltf.getRoot().listAnimations();
  take.setExtras({});
  gait.dispose();
  assertWalksThereAndBack(await check(await new NodeIO().writeBinary(gltf)));
});

test('an FBX take is mended into loops that read back at its speed, with a note on its unit', async () => {
  const { files, notes } = await fix(fbxTake({ ...THERE_AND_BACK, heading: 130 }));
  await assertValid(files[0].bytes);
  assert.match(notes.join(), /A scale of 0\.01 gives/);
  const { clips } = await check(files[0].bytes);
  for (const { speed, heading, verdict } of [clips[0], clips.at(-1)]) {
    assertNear([speed, heading], [100 * PERSON.speed, 0], 1);
    assert.equal(verdict, 'pass');
  }
});

test('a loop that lurches for several strides is no take, and is judged whole', async () => {
  const seconds = 6 * PERSON.stride;
  const speedAt = (time) => 1 + 0.3 * Math.sin((2 * Math.PI * time) / seconds);
  const { clips } = await check(fbxTake({ seconds, speedAt }));
  assert.deepEqual(
    clips.map(({ range }) => range),
    [undefined],
  );
});
