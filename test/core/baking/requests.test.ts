import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openInNode } from '../../../src/cli/open.js';
import { bake, check } from '../../../src/core-node.js';
import { bakeWalker } from '../../../src/pipeline/bake.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { exportedBiped } from '../../support/exported.js';
import { jointOf, toBytes } from '../../support/model-files.js';

const biped = await exportedBiped();
const dataUrlOf = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

function turning(radians, options) {
  const rig = bipedRig(options);
  rig.joints.unshift(jointOf('hull', 'y', 0));
  const keyframes = [
    { tMs: 0, value: 0 },
    { tMs: 1000, value: radians },
  ];
  rig.animations[1].tracks.push({ joint: 'hull_y', keyframes });
  return toBytes(rig);
}

test('a clip is repeated only if each cycle can begin where the last one ends', async () => {
  const asGlb = async (input) => (await bake(input, { clip: 'walk' })).files[0].bytes;
  for (const input of [
    turning(0.1, { travel: true }),
    turning(-1.5, {}),
    await asGlb(turning(3.14, { travel: true })),
  ])
    await assert.rejects(bake(input, { clip: 'walk', cycles: 2 }), {
      code: 'unsupported',
      message: /turns the body/,
    });
  const straight = toBytes(bipedRig({ travel: true }));
  await assert.rejects(bake(straight, { cycles: 2, format: 'rig-json' }), { message: /it travels/ });
  const recorded = (await bake(biped, { gait: 'reactive', duration: 1 })).files[0].bytes;
  await assert.rejects(bake(recorded, { cycles: 2 }), { message: /recording/ });

  for (const [input, settings] of [
    [straight, {}],
    [biped, { gait: 'walk', turn: 20 }],
  ]) {
    const { files, report } = await bake(input, { ...settings, cycles: 3 });
    const [{ legs }] = (await check(files[0].bytes, { clip: report.name })).clips;
    assert.ok(legs.every(({ slide, contacts }) => slide < 0.03 && contacts.length === 3));
  }
});

test('a clip that does not go the way that was asked for is refused', async () => {
  for (const [settings, message] of [
    [{ clip: 'walk', heading: 90 }, /heading of 0°, not 90°/],
    [{ clip: 'walk', aim: 20 }, /not -20°/],
    [{ heading: 45 }, /not 45°/],
    [{ clip: 'walk', turn: 30 }, /turns 0° a second, not 30°/],
    [{ clip: 'walk', frequency: 2 }, /another frequency/],
  ])
    await assert.rejects(bake(biped, settings), { code: 'invalid-setting', message });
  assert.equal((await bake(biped, { clip: 'walk', heading: 90, aim: 90 })).report.name, 'walk');
  assert.equal((await bake('builtin:strider', { heading: 80 })).report.name, 'walk_right');
});

test('stride and base-clip are for gaits, and stride gives way to speed with frequency', async () => {
  await assert.rejects(bake('builtin:hound', { stride: 20 }), /another stride/);
  await assert.rejects(bake('builtin:hound', { baseClip: 'none' }), /another base-clip/);
  const { notes } = await bake('builtin:hound', { gait: 'trot', speed: 30, frequency: 2, stride: 20 });
  assert.match(notes.join(), /no effect on this motion: stride/);
});

test('a setting that has no effect is named', async () => {
  const notesOf = async (baking) => (await baking).notes.join(' ');
  assert.match(
    await notesOf(bake(biped, { gait: 'walk', terrain: 'bumps', duration: 5 })),
    /no effect.*terrain, duration/,
  );
  assert.match(
    await notesOf(bakeWalker(await openInNode(biped), { duty: 0.7 }, { format: 'glb' })),
    /no effect.*duty/,
  );
  assert.match(
    await notesOf(bakeWalker(await openInNode(biped), { heading: 45 }, { format: 'glb' })),
    /not 45°/,
  );
  assert.match(await notesOf(bake(toBytes(bipedRig({})), { joints: 'a0:10' })), /not held: "a0"/);
});

test('a borrowed clip that moves no leg is refused, or baked with the notes that check gives', async () => {
  const clipSrc = dataUrlOf(
    await exportedBiped({ travel: true }, (document) => {
      // With no legs to pair, it goes by names.
      for (const node of document.getRoot().listNodes()) {
        if (/^a\d/.test(node.getName())) node.setName(`other ${node.getName()}x`);
        if (/^b\d/.test(node.getName())) node.dispose();
      }
    }),
  );
  const [cause, warning] = (await check(biped, { clipSrc })).warnings;
  assert.match(cause, /^No legs were found/);
  assert.match(warning, /names that this rig lacks/);
  await assert.rejects(bake(biped, { clipSrc }), {
    code: 'unmatched-clips',
    message: /moves no leg.*this rig lacks/,
  });
  const { notes } = await bake(biped, { clipSrc, clip: 'walk' });
  assert.ok(notes.includes(warning));
  assert.match(notes.join(), /moves no leg/);
});

test('a long bake tells how far it has got', async () => {
  const shares = {};
  const onProgress = (step, share) => (shares[step] ??= []).push(share);
  await bakeWalker(
    await openInNode(biped),
    { gait: 'reactive' },
    { format: 'glb', duration: 1 },
    { onProgress },
  );
  assert.deepEqual(Object.keys(shares), ['Recording', 'Writing keys']);
  for (const rising of Object.values(shares))
    assert.deepEqual([rising.toSorted(), rising.at(-1)], [rising, 1]);
  await bakeWalker(await openInNode(biped), {}, { format: 'glb', cycles: 2 }, { onProgress });
  assert.ok(shares['Repeating cycles'].length > 1);
});
