import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, check } from '../../../src/core-node.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid, jsonOf, openGlb, place, poseAt, verticesOf } from '../../support/baked-glb.js';
import {
  assertNear,
  GltfBuilder,
  jointOf,
  partOf,
  posedVertices,
  readFiles,
  toBytes,
} from '../../support/model-files.js';
import { codesOf } from '../../support/review.js';

const key = (tMs, value, interp) => ({ tMs, value, interp });

/** An arm with mounts, a pivot away from its origin, a clamped key and every kind of segment. */
const ARM = {
  parts: [partOf('hand', 'base', [3, 4, 5]), partOf('base')],
  joints: [
    jointOf('base', 'y', 0.3, { pivot: [1, 0, 2] }),
    jointOf('hand', 'x', 0, { pivot: [3, 4, 5], offset: [1, 0, 0], orient: [0.1, 0.2, 0.3], max: 0.8 }),
    jointOf('hand', 'z', 0, { pivot: [0, 4, 0] }),
  ],
  animations: [
    {
      name: 'wave',
      periodMs: 1000,
      looping: true,
      tracks: [
        {
          joint: 'hand_x',
          keyframes: [key(0, 0, 'ease-in'), key(400, 1, 'bezier'), key(700, -0.5, 'linear')],
        },
        { joint: 'hand_z', keyframes: [key(100, 0, 'constant'), key(555, 0.5, 'ease-out')] },
      ],
    },
    { name: 'unwritten', periodMs: 0, looping: true },
  ],
};

async function bakedFrom(doc, sidecars, settings) {
  const { files, notes } = await bake(
    { bytes: toBytes(doc), readSidecar: (path) => sidecars[path] },
    settings,
  );
  await assertValid(files[0].bytes);
  return { notes, bytes: files[0].bytes, gltf: await openGlb(files[0].bytes) };
}

async function assertPlaysAlike(sidecars) {
  const { gltf, notes } = await bakedFrom(ARM, sidecars, { clip: 'wave', cycles: 2 });
  const { rig } = await readFiles(ARM, sidecars);
  const [kept, added] = gltf.getRoot().listAnimations();
  const placed = (pose) => verticesOf(gltf).map((vertex) => place(vertex, pose));
  assertNear(placed(poseAt()), posedVertices(rig), 1e-5);
  for (const phase of [0, 0.13, 0.37, 0.554, 0.556, 0.81, 0.99]) {
    assertNear(placed(poseAt(kept, phase)), posedVertices(rig, phase), 0.02);
    assertNear(placed(poseAt(added, 1 + phase)), posedVertices(rig, phase), 0.02);
  }
  return { gltf, notes };
}

test('parts become nodes at their pivots, and move as their hinges did', async () => {
  const { gltf, notes } = await assertPlaysAlike({ 'meshes/hand.glb': new GltfBuilder().meshNode().glb() });
  const [hand, base] = gltf.getRoot().listNodes();
  assert.deepEqual([hand.getName(), base.getName(), hand.getParentNode()], ['hand', 'base', base]);
  // From the pivot of its parent to its own, and on by the mount's offset.
  assertNear(hand.getTranslation(), [3, 4, 3]);
  assert.match(notes.join(), /no tracks.*"unwritten"/);
});

test('a skinned mesh.glb stays skinned', async () => {
  const file = new GltfBuilder();
  file.json.nodes.push({ name: 'hand' }, { name: 'base' }, { name: 'stray' });
  const shifted = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1];
  file.json.skins = [
    { joints: [0, 1, 2], inverseBindMatrices: file.accessor('MAT4', [shifted, shifted, shifted].flat()) },
  ];
  const JOINTS_0 = file.accessor('VEC4', new Uint16Array([0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0]));
  file.meshNode(
    { JOINTS_0, WEIGHTS_0: file.accessor('VEC4', [1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0]) },
    {},
    { skin: 0 },
  );
  const { gltf } = await assertPlaysAlike({ 'mesh.glb': file.glb() });
  assert.equal(gltf.getRoot().listSkins().length, 1);
});

test('palette colours are written in linear light', async () => {
  const file = new GltfBuilder();
  file.meshNode({
    COLOR_0: file.accessor(
      'VEC3',
      Array(3)
        .fill([1, 128 / 255, 0])
        .flat(),
    ),
  });
  const { gltf } = await bakedFrom(ARM, { 'meshes/hand.glb': file.glb() }, { clip: 'wave' });
  const [primitive] = gltf.getRoot().listMeshes()[0].listPrimitives();
  assertNear(primitive.getAttribute('COLOR_0').getElement(0, []), [1, 0.21586, 0], 1e-5);
  assert.equal(primitive.getMaterial().getMetallicFactor(), 0);
});

test('a rig with no meshes gets a stand-in, and one step event for each landing', async () => {
  const { bytes, gltf, notes } = await bakedFrom(bipedRig({}), {}, { clip: 'walk', cycles: 2, start: 5 });
  assert.ok(verticesOf(gltf).length > 0);
  assert.match(notes.join(), /stand-in/);
  assert.equal((await readFiles(bytes)).forward, '+z');
  const { speed, heading, events } = jsonOf(bytes).animations.at(-1).extras;
  assertNear([speed, heading], [50 / 3, 0], 0.1);
  assert.deepEqual(
    events.map(({ name, leg }) => `${name} ${leg}`),
    ['sfx_step L', 'sfx_step R', 'sfx_step L', 'sfx_step R'],
  );
  assertNear(
    events.map(({ time }) => time),
    [5.1, 5.6, 6.1, 6.6],
    0.03,
  );
});

test('a generated loop closes exactly', async () => {
  const { gltf } = await bakedFrom(bipedRig({}), {}, { gait: 'walk', frequency: 2, cycles: 3 });
  for (const sampler of gltf.getRoot().listAnimations().at(-1).listSamplers()) {
    const output = sampler.getOutput();
    assert.deepEqual(output.getElement(output.getCount() - 1, []), output.getElement(0, []));
    assert.deepEqual([sampler.getInput().getMin([]), sampler.getInput().getMax([])], [[0], [1.5]]);
  }
});

for (const name of ['strider', 'hound', 'fortress', 'spider', 'centipede']) {
  test(`the ${name} bakes to a valid GLB that is judged as it was`, async () => {
    const source = await check(`builtin:${name}`, { gait: 'walk' });
    const { files, report } = await bake(`builtin:${name}`, { gait: 'walk', cycles: 2 });
    await assertValid(files[0].bytes);
    const { rig, clips } = await check(files[0].bytes, { clip: report.name, profile: 'machine' });
    assert.deepEqual([rig.legs, rig.forward], [source.rig.legs, '+z']);
    assert.deepEqual([clips[0].verdict, clips[0].gait, clips[0].strides], ['pass', report.gait, 2]);
    assertNear([clips[0].speed / report.speed, clips[0].heading], [1, 0], 0.01);
  });
}

for (const [settings, name, heading] of [
  [{ heading: 180 }, 'walk_backward', 180],
  [{ heading: 10, aim: 135 }, 'walk_backward_left', -125],
  [{ heading: 90 }, 'walk_right', 90],
  [{ turn: -30 }, 'walk_turn_left', 0],
]) {
  test(`${name} says its direction, and passes when checked again`, async () => {
    const { files } = await bake('builtin:hound', { gait: 'walk', ...settings });
    const { name: written, extras } = jsonOf(files[0].bytes).animations.at(-1);
    assert.deepEqual([written, extras.heading, extras.turn], [name, heading, settings.turn]);
    const [clip] = (await check(files[0].bytes, { clip: name })).clips;
    assert.deepEqual(clip.findings, []);
    assertNear(
      [clip.speed / extras.speed, clip.heading / 100, clip.turn / 100],
      [1, heading / 100, (settings.turn ?? 0) / 100],
      0.02,
    );
  });
}

test('a gait that goes backward or nowhere is judged as it was meant, under any name', async () => {
  for (const settings of [{ heading: 180 }, { speed: 0 }]) {
    const { files } = await bake('builtin:fortress', { gait: 'tripod', name: 'amble', ...settings });
    const report = (await check(files[0].bytes)).clips.find(({ name }) => name === 'amble');
    assert.deepEqual([report.verdict, codesOf(report)], ['pass', []]);
  }
});

test("a built-in's own clip steps aside for a gait of its name", async () => {
  const { files } = await bake('builtin:hound', { gait: 'walk' });
  assert.deepEqual(
    jsonOf(files[0].bytes).animations.map(({ name }) => name),
    ['walk_original', 'walk'],
  );
});
