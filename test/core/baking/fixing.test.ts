import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ClipSamples } from '../../../src/anatomy/clip-samples.js';
import { openInNode } from '../../../src/cli/open.js';
import { bake, check, fix } from '../../../src/core-node.js';
import { sampleCurve } from '../../../src/rig/curve.js';
import { solve } from '../../../src/session/solve.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid, jsonOf, measureGlb, openGlb, poseAt } from '../../support/baked-glb.js';
import { exportedBiped, reopened, withJson } from '../../support/exported.js';
import { assertNear, readFiles, toBytes } from '../../support/model-files.js';
import { NOD, slidingGlb, slidingRig, timelineGlb } from '../../support/sliding-walks.js';

const glb = await slidingGlb();
const NAMES = ['fidget', 'walk', 'march', 'stroll'];

/** Per animation, each channel's interpolation and keys by its target. */
async function keysOf(bytes) {
  const animations = (await openGlb(bytes)).getRoot().listAnimations();
  return animations.map((animation) =>
    Object.fromEntries(
      animation.listChannels().map((channel) => {
        const sampler = channel.getSampler();
        return [
          `${channel.getTargetNode()?.getName()} ${channel.getTargetPath()}`,
          [
            sampler.getInterpolation(),
            [...sampler.getInput().getArray()],
            [...sampler.getOutput().getArray()],
          ],
        ];
      }),
    ),
  );
}

const namesOf = (bytes) => jsonOf(bytes).animations.map(({ name }) => name);
const documentOf = ({ files }) => JSON.parse(Buffer.from(files[0].bytes).toString());
const opening = async (input) => (await solve(await openInNode(input), {})).motion.clip.name;
const slideOf = ({ legs }) => Math.max(...legs.map(({ slide }) => slide));

function unusedAccessorsOf(bytes) {
  const { accessors, meshes, skins = [], animations } = jsonOf(bytes);
  const used = new Set([
    ...meshes.flatMap(({ primitives }) =>
      primitives.flatMap((each) => [each.indices, ...Object.values(each.attributes)]),
    ),
    ...skins.map(({ inverseBindMatrices }) => inverseBindMatrices),
    ...animations.flatMap(({ samplers }) => samplers.flatMap(({ input, output }) => [input, output])),
  ]);
  return [...accessors.keys()].filter((index) => !used.has(index));
}

async function assertAgrees({ files, clips }) {
  const checked = (await check(reopened(files))).clips;
  for (const clip of clips) {
    const again = checked.find(({ name }) => name === clip.name);
    assert.equal(again.verdict, clip.verdict);
    assertNear(slideOf(again), clip.fix.slide.after, 0.003);
  }
}

test('a baked fix plants the feet at its extras.speed, as another player sees it', async () => {
  const input = await exportedBiped({ slide: true });
  const slideWith = async (settings) => {
    const [{ bytes }] = (await bake(input, settings)).files;
    await assertValid(bytes);
    assert.deepEqual(namesOf(bytes), ['fidget', 'walk']);
    return (await measureGlb(bytes, (name) => /^[ab]2$/.test(name))).slide;
  };
  assert.ok((await slideWith({})) > 0.04);
  assert.ok((await slideWith({ fix: 'all' })) < 0.02);
  assert.ok((await slideWith({ fix: ['foot-slide'], speed: 19 })) < 0.02);
});

test('every walk is mended in its place, and all else keeps its keys', async () => {
  const fixed = await fix(glb);
  const [{ bytes }] = fixed.files;
  await assertValid(bytes);
  assert.deepEqual([namesOf(bytes), unusedAccessorsOf(bytes)], [NAMES, []]);
  assert.deepEqual(
    fixed.clips.map(({ name, fix }) => [name, fix.mended.includes('foot-slide')]),
    [
      ['walk', true],
      ['march', true],
      ['stroll', false],
    ],
  );
  assert.deepEqual(
    jsonOf(bytes).animations.map(({ extras }) => extras?.speed > 0),
    [false, true, true, true],
  );
  const [before, after] = [await keysOf(glb), await keysOf(bytes)];
  assert.deepEqual([after[0], after[3]], [before[0], before[3]]);
  for (const target of ['head rotation', 'head scale', 'hull scale'])
    assert.deepEqual(after[1][target], before[1][target] ?? assert.fail(target));
  assert.notDeepEqual(after[1]['a1 rotation'], before[1]['a1 rotation']);
  await assertAgrees(fixed);
  assert.deepEqual(await keysOf((await fix(bytes)).files[0].bytes), after);
});

test('a named clip is the only one that changes, and keeps having no name', async () => {
  const unnamed = withJson(glb, ({ animations }) => animations.forEach((each) => delete each.name));
  const [{ bytes }] = (await fix(unnamed, { clip: 'Anim_2' })).files;
  const [before, after] = [await keysOf(glb), await keysOf(bytes)];
  assert.notDeepEqual(after[2], before[2]);
  assert.deepEqual(after.toSpliced(2, 1), before.toSpliced(2, 1));
  assert.deepEqual(
    namesOf(bytes),
    NAMES.map(() => undefined),
  );
});

test('channels that move no node, extensions and events stay with a mended clip', async () => {
  const target = {
    path: 'pointer',
    extensions: { KHR_animation_pointer: { pointer: '/materials/0/emissiveFactor' } },
  };
  const event = { name: 'dust', time: 0.25 };
  const input = withJson(glb, (json) => {
    const walk = json.animations[1];
    walk.channels.unshift({ sampler: walk.samplers.length - 1, target });
    Object.assign(walk, { extensions: { EXT_game: { layer: 'legs' } }, extras: { events: [event] } });
    json.extensionsUsed = ['KHR_animation_pointer', 'EXT_game'];
  });
  const { files, report } = await bake(input, { clip: 'walk', fix: 'all' });
  const { channels, samplers, extensions, extras } = jsonOf(files[0].bytes).animations[1];
  assert.ok(report.fix.mended.length > 0);
  assert.deepEqual(
    [channels[0].target, samplers[channels[0].sampler].interpolation, extensions],
    [target, 'STEP', { EXT_game: { layer: 'legs' } }],
  );
  assert.deepEqual(
    extras.events.filter(({ name }) => name === 'dust'),
    [event],
  );
});

test('a model with z up keeps the keys of its root', async () => {
  const lying = await slidingGlb((document) => {
    const [scene] = document.getRoot().listScenes();
    const [hull] = scene.listChildren();
    const turn = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
    const root = document.createNode('root').setRotation(turn).addChild(hull);
    scene.addChild(root);
    const [walk, [buffer]] = [document.getRoot().listAnimations()[1], document.getRoot().listBuffers()];
    const keys = document.createAccessor().setType('VEC4').setBuffer(buffer);
    const sampler = walk.listSamplers().at(-1).clone();
    sampler.setOutput(keys.setArray(new Float32Array([...turn, ...turn, ...turn])));
    const channel = document.createAnimationChannel().setTargetNode(root).setTargetPath('rotation');
    walk.addSampler(sampler).addChannel(channel.setSampler(sampler));
    document.getRoot().getAsset().extras = {};
  });
  assert.match((await check(lying)).warnings.join(), /z up/);
  const fixed = await fix(lying, { clip: 'walk' });
  const [before, after] = [await keysOf(lying), await keysOf(fixed.files[0].bytes)];
  assert.deepEqual(after[1]['root rotation'], before[1]['root rotation']);
  assert.ok(fixed.clips[0].fix.slide.after < 0.02);
  await assertAgrees(fixed);
});

test('a rig.json keeps its other curves as written, and the mended ones stay within limits', async () => {
  const rig = slidingRig();
  // The knees straighten this far, and no further.
  const knees = rig.joints.filter(({ name }) => /^[ab]1$/.test(name));
  const keyed = rig.animations[1].tracks.find(({ joint }) => joint === 'a1').keyframes;
  for (const knee of knees) knee.max = Math.max(...keyed.map(({ value }) => value));
  const fixed = await fix(toBytes(rig), { format: 'rig-json', speed: 18 });
  const { animations } = documentOf(fixed);
  assert.deepEqual(
    animations.map(({ name }) => name),
    NAMES,
  );
  assert.deepEqual([animations[0], animations[1].tracks[0]], [rig.animations[0], NOD]);
  assert.equal(animations[1].extras.speed, 18);
  for (const { fix } of fixed.clips) assert.ok(fix.slide.after < 0.02);
  await assertAgrees(fixed);

  const written = (await readFiles(fixed.files[0].bytes)).rig;
  for (const { target, keys } of written.clips[1].tracks) {
    const values = Array.from({ length: 1000 }, (_, ms) => sampleCurve(keys, ms / 1000, 1, true));
    assert.ok(Math.max(...values) <= written.joints[target].max + 1e-6);
  }
  const again = documentOf(await fix(reopened(fixed.files), { format: 'rig-json' })).animations;
  assert.deepEqual(
    again.map(({ tracks }) => tracks),
    animations.map(({ tracks }) => tracks),
  );
});

test('the file opens on the same clip afterwards', async () => {
  const chosen = (await bake(glb, { clip: 'march' })).files[0].bytes;
  const rig = slidingRig();
  // Once it is turned round, this walk has the likelier name.
  for (const track of rig.animations[1].tracks.slice(1))
    track.keyframes = track.keyframes.map((key) => ({ ...key, tMs: 1000 - key.tMs })).reverse();
  for (const input of [glb, chosen, toBytes(rig)]) {
    const { files } = await fix(input);
    assert.equal(await opening(files[0].bytes), await opening(input));
  }
});

test('a padded walk is written as the cycle that was mended', async () => {
  const rig = bipedRig({ slide: true });
  rig.animations[1].periodMs = 5000;
  for (const write of [bake, fix]) {
    const { files } = await write(toBytes(rig), { fix: 'all' });
    const { animations, accessors } = jsonOf(files[0].bytes);
    assert.deepEqual(namesOf(files[0].bytes), ['fidget', 'walk']);
    assertNear(accessors[animations[1].samplers[0].input].max[0], 1, 0.01);
  }
});

test('walks on a timeline are added once, and the timeline stays', async () => {
  const input = await timelineGlb();
  const fixed = await fix(input);
  const [{ bytes }] = fixed.files;
  assert.deepEqual(namesOf(bytes), ['fidget', 'take', 'take_cycle', 'take_cycle_2']);
  assert.deepEqual((await keysOf(bytes)).slice(0, 2), await keysOf(input));
  await assertAgrees(fixed);
  for (const settings of [{}, { clip: 'take' }])
    assert.deepEqual(await keysOf((await fix(bytes, settings)).files[0].bytes), await keysOf(bytes));
});

test('a range takes the name and place of its clip, and the whole take is kept', async () => {
  const input = await timelineGlb();
  const { files, notes } = await fix(input, { clip: 'take', clipRange: [1, 2] });
  const [{ bytes }] = files;
  await assertValid(bytes);
  assert.deepEqual(namesOf(bytes), ['fidget', 'take', 'take_whole']);
  const [before, after] = [await keysOf(input), await keysOf(bytes)];
  assert.deepEqual([after[2], after[1]['a0 rotation'][1].at(-1)], [before[1], 1]);
  assert.match(notes.join(), /kept as "take_whole"/);

  const rig = bipedRig({ slide: true, timeline: true, clip: 'take' });
  const cut = await fix(toBytes(rig), { clip: 'take', clipRange: [1, 2], format: 'rig-json' });
  const { animations } = documentOf(cut);
  assert.deepEqual(
    [animations[1].periodMs, animations[2]],
    [1000, { ...rig.animations[1], name: 'take_whole' }],
  );
});

test('travel is put into a clip in its place, adds up over cycles, and is taken out again', async () => {
  const travelOf = async ({ files, report }) => {
    const root = (await openGlb(files[0].bytes)).getRoot();
    const animation = root.listAnimations().find((each) => each.getName() === report.name);
    const hull = root.listNodes().find((node) => node.getName() === 'hull');
    const end = Math.max(...animation.listSamplers().map((sampler) => sampler.getInput().getMax([])[0]));
    const [from, to] = [0, end].map((time) => poseAt(animation, time)(hull)[14]);
    return (to - from) / (animation.getExtras().speed * end);
  };
  const once = await bake(glb, { clip: 'stroll', rootMotion: 'travel' });
  assert.deepEqual(namesOf(once.files[0].bytes), NAMES);
  assertNear(await travelOf(once), 1, 0.01);
  for (const motion of [{ clip: 'stroll' }, { gait: 'walk' }])
    assertNear(await travelOf(await bake(glb, { ...motion, rootMotion: 'travel', cycles: 3 })), 1, 0.01);
  assertNear(await travelOf(await bake(once.files[0].bytes, { rootMotion: 'in-place' })), 0, 0.01);
});

test('what cannot be done is refused or noted', async () => {
  const rig = toBytes(slidingRig());
  for (const write of [bake, fix])
    await assert.rejects(write(rig, { rootMotion: 'travel', format: 'rig-json' }), /can only key joints/);
  await assert.rejects(
    bake(rig, { gait: 'walk', turn: 30, rootMotion: 'travel', cycles: 2 }),
    /turns do not add up/,
  );
  await assert.rejects(fix(rig, { gait: 'walk' }), /does not take "gait"/);
  await assert.rejects(fix(toBytes({ ...slidingRig(), animations: [] })), /no walk to mend. It has no clips/);
  const notesOf = async (settings) => (await bake(rig, { fix: 'all', ...settings })).notes.join();
  assert.match(await notesOf({ gait: 'walk', rootMotion: 'travel' }), /no effect on this motion: fix\./);
  assert.match(
    await notesOf({ gait: 'reactive', duration: 0.2, rootMotion: 'travel' }),
    /: fix, root-motion\./,
  );
});

test('a clip that is baked in its own place still helps to find the legs, as a gait never does', async () => {
  let input = glb;
  for (const settings of [
    { clip: 'walk', fix: 'all' },
    { clip: 'walk' },
    { gait: 'walk' },
    { clip: 'biped_walk' },
  ])
    input = (await bake(input, settings)).files[0].bytes;
  const { windows } = new ClipSamples((await readFiles(input)).rig);
  assert.deepEqual([...new Set(windows.map(({ clip }) => clip.name))].sort(), NAMES.toSorted());
});

test('a mended curve that fitting would round off keeps its keys', async () => {
  const rig = bipedRig({});
  // With so few keys the feet meet the ground at a slant.
  for (const track of rig.animations[1].tracks)
    track.keyframes = track.keyframes.filter((_, key) => key % 8 === 0);
  const easings = new Set();
  for (const speed of [12, 16, 20]) {
    const [mended] = (await check(toBytes(rig), { fix: 'all', speed })).clips;
    const fixed = await fix(toBytes(rig), { format: 'rig-json', speed });
    const [{ keyframes }] = documentOf(fixed).animations[1].tracks;
    easings.add(keyframes[0].interp);
    assertNear(fixed.clips[0].fix.slide.after, mended.fix.slide.after, 0.003);
  }
  assert.ok(easings.has('linear'));
});

test('a speed that the feet cannot be mended to is not written as theirs', async () => {
  const { files, clips } = await fix(glb, { clip: 'stroll', speed: 500 });
  assertNear(jsonOf(files[0].bytes).animations[3].extras.speed, clips[0].speed, 0.01);
  assert.deepEqual([clips[0].verdict, clips[0].beltSpeed], ['fail', 500]);
});

test('cubic keys that only start late are moved, and stay cubic', async () => {
  const late = await slidingGlb((document) => {
    const inputs = document
      .getRoot()
      .listAnimations()[1]
      .listSamplers()
      .map((sampler) => sampler.getInput());
    const moved = new Map(
      inputs.map((input) => [input, input.clone().setArray(input.getArray().map((time) => time + 0.25))]),
    );
    for (const sampler of document.getRoot().listAnimations()[1].listSamplers())
      sampler.setInput(moved.get(sampler.getInput()));
  });
  const [{ bytes }] = (await fix(late, { clip: 'walk' })).files;
  await assertValid(bytes);
  const [before, after] = [await keysOf(glb), await keysOf(bytes)].map((clips) => clips[1]['head scale']);
  assert.deepEqual([after[0], after[2]], ['CUBICSPLINE', before[2]]);
  assertNear(after[1], before[1], 1e-6);
});
