import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, check, fix } from '../../../src/core-node.js';
import { openFile } from '../../../src/pipeline/open.js';
import { toBytes } from '../../support/model-files.js';
import { animation, cube, group, key } from '../formats/bbmodel/project.js';
import { assertSameSpeed, jsonIn, saved, slideOf, textOf, walker } from './blockbench.js';
import { COW, cowWith, trot } from './cow.js';

const format = 'bedrock';

test("keys get the game's signs, whichever version saved the project", async () => {
  const head = [0, 1].flatMap((time) => [
    key('rotation', time, [10 * time, 20 * time, 30 * time]),
    key('position', time, [time, 2 * time, 3 * time]),
  ]);
  for (const [version, rotation, position] of [
    ['5.0', [-10, -20, 30], [-1, 2, 3]],
    ['4.10', [10, 20, 30], [1, 2, 3]],
  ]) {
    const bytes = saved({ version, name: 'Old Tom', animations: [animation('Nod Off', 1, { head })] });
    const { format_version: written, animations } = jsonIn(await bake(bytes, { format }));
    const { bones, loop, animation_length: length } = animations['animation.old_tom.nod_off'];
    assert.deepEqual([written, loop, length, Object.keys(bones)], ['1.8.0', true, 1, ['head']]);
    assert.deepEqual([bones.head.rotation['1.0'], bones.head.position['1.0']], [rotation, position]);
  }
});

test('a gait reads back beside its geometry, with its steps and speed as Molang', async () => {
  const baked = await bake(cowWith(), { format, gait: 'trot', speed: 20 });
  const [[name, trotting]] = Object.entries(jsonIn(baked).animations);
  assert.deepEqual(
    [name, Object.keys(trotting)],
    ['animation.cow.trot', ['loop', 'animation_length', 'bones', 'timeline']],
  );
  const scripts = Object.entries(trotting.timeline);
  for (const [, line] of scripts)
    assert.match(line, /^((variable|temp)\.\w+ = ([\d.]+|query\.life_time); ?)+$/);
  assertSameSpeed(Number(/walker_speed = ([\d.]+)/.exec(scripts[0][1])[1]), 20, 0.002);
  // In the game, a leg that reaches ahead has a negative angle, and the left one is at +x.
  const [landing] = scripts.find(([, line]) => line.includes('sfx_step_lf'));
  const nearest = Object.entries(trotting.bones.left_front.rotation).sort(
    ([a], [b]) => Math.abs(a - landing) - Math.abs(b - landing),
  );
  assert.ok(nearest[0][1][0] < -10);

  const [again] = (await check(cowWith({ 'cow.animation.json': baked.files[0].bytes }))).clips;
  assert.deepEqual([again.verdict, again.speed], ['pass', baked.report.speed]);
  assertSameSpeed(again.speed, 20, 0.02);
});

test('keys are what must be added to the pose that the game always plays', async () => {
  const bones = {
    left_front: { rotation: [0, 0, -15], position: [0, 0, 1] },
    right_front: { rotation: [0, 0, 15], position: [0, 0, 1] },
  };
  const file = { animations: { 'animation.cow.setup': { loop: true, bones } } };
  const baked = await bake(cowWith({ 'cow.animation.json': file }), { format, gait: 'walk' });
  const keys = Object.values(jsonIn(baked).animations['animation.cow.walk'].bones.left_front.rotation);
  assert.ok(keys.every(([, , z]) => Math.abs(z) < 7));
  const [again] = (await check(cowWith({ 'cow.animation.json': baked.files[0].bytes }))).clips;
  assert.ok(again.verdict === 'pass' && slideOf(again) < 0.02);
});

test("a fix changes only the walk in the user's file, and keeps it on its clock", async () => {
  const look = { rotation: ['query.target_x_rotation', 0, 0] };
  const thud = { effect: 'dust', bind_to_actor: false };
  const walk = { ...trot({ head: look }), particle_effects: { 1.5: thud }, timeline: { 0: 'v.go = 1;' } };
  const opening =
    '{\n  // Ours\n  "animations": {\n    "animation.cow.eat": { "bones": { "head": { "scale": "1 +\n 0.50" } } },\n';
  const text = `${opening}    "animation.cow.walk": ${JSON.stringify(walk)}\n  }\n}\n`;
  const input = cowWith({ 'cow.animation.json': text });
  const fixed = await fix(input, { format, speed: 14 });
  assert.ok(textOf(fixed).startsWith(opening));
  const after = JSON.parse(`{"animations":{${textOf(fixed).slice(opening.length)}`).animations[
    'animation.cow.walk'
  ];
  assert.deepEqual(
    [
      after.anim_time_update,
      after.animation_length,
      after.bones.head.rotation,
      after.particle_effects,
      after.timeline[0],
    ],
    [walk.anim_time_update, 8, look.rotation, { 1.5: thud }, 'v.go = 1;'],
  );

  const mended = cowWith({ 'cow.animation.json': fixed.files[0].bytes });
  const [again] = (await check(mended)).clips;
  assert.equal(again.verdict, 'pass');
  assertSameSpeed(again.speed, 14, 0.02);
  assert.equal(textOf(await fix(mended, { format })).match(/walker_speed/g).length, 1);
});

test('GeckoLib names stay plain, and groups that share a name are told apart', async () => {
  const input = cowWith({ 'cow.animation.json': { animations: { amble: trot() } } });
  assert.deepEqual(Object.keys(jsonIn(await bake(input, { format, gait: 'trot' })).animations), [
    'amble',
    'trot',
  ]);

  const twin = { ...group('Shin_l', [0, 20, 3], [cube([0, 20, 2], [1, 21, 3])]), uuid: 'twin' };
  const [all] = walker();
  all.children[0].children.unshift(twin);
  const baked = await bake(saved({}, [all]), { format, gait: 'walk' });
  assert.ok(Object.values(jsonIn(baked).animations)[0].bones.shin_l2.rotation);
  assert.match(baked.notes.join(), /must be renamed.*"shin_l2"/);
});

test('a geometry is no project', async () => {
  await assert.rejects(bake(toBytes(COW), { format: 'bbmodel' }), { code: 'unsupported' });
});

test("a gait that was added is no evidence of the legs, and the author's mended walk still is", async () => {
  const input = cowWith({ 'cow.animation.json': { animations: { 'animation.cow.walk': trot() } } });
  const added = await bake(input, { format, gait: 'trot' });
  const mended = await fix(input, { format, speed: 14 });
  const derivedIn = async ({ files }) => {
    const { bytes, ...source } = cowWith({ 'cow.animation.json': files[0].bytes });
    const { rig } = await openFile({ ...source, readMain: async () => bytes }, source.name);
    return rig.clips.filter(({ isDerived }) => isDerived).map(({ name }) => name);
  };
  assert.deepEqual([await derivedIn(added), await derivedIn(mended)], [['animation.cow.trot'], []]);
});
