import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake, check, fix } from '../../../src/core-node.js';
import { assertNear, toBytes } from '../../support/model-files.js';
import { animation, beast, key, project } from '../formats/bbmodel/project.js';
import { assertSameSpeed, jsonIn, roughWalk, saved, slideOf, textOf, valueAt, walker } from './blockbench.js';

const format = 'bbmodel';
const keysOf = ({ animators }) => Object.values(animators).flatMap(({ keyframes }) => keyframes);
const reread = async (baked, clip) => (await check(baked.files[0].bytes, { clip })).clips[0];

/** Turns a point about x, then y, then z, by the right-hand rule. */
function turned(point, degrees) {
  return degrees.reduce((at, angle, axis) => {
    const [u, v, cos, sin] = [
      (axis + 1) % 3,
      (axis + 2) % 3,
      ...[Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180)),
    ];
    return at.with(u, at[u] * cos - at[v] * sin).with(v, at[u] * sin + at[v] * cos);
  }, point);
}

for (const [version, turnSigns, shiftSigns] of [
  ['5.0', [1, 1, 1], [1, 1, 1]],
  ['4.10', [-1, -1, 1], [-1, 1, 1]],
  ['3.6', [-1, -1, 1], [-1, 1, 1]],
]) {
  test(`played by the rules of ${version}, a planted foot keeps pace with the ground`, async () => {
    const baked = await bake(saved({ version }), { format, gait: 'walk', heading: 45, speed: 8, toeRoll: 0 });
    const { animators, length, markers } = jsonIn(baked).animations[0];
    const chain = [
      ['foot_l', [0, -5, 0]],
      ['shin_l', [0, -5, 0]],
      ['thigh_l', [-2, 0, 0]],
      ['body', [0, 12, 0]],
      ['all', [0, 0, 0]],
    ];
    const soleAt = (time) =>
      chain.reduce(
        (point, [name, offset]) => {
          const [turn, shift] = ['rotation', 'position'].map((channel) =>
            valueAt(animators[`id-${name}`], channel, time % length),
          );
          const moved = turned(
            point,
            turn.map((angle, axis) => angle * turnSigns[axis]),
          );
          return moved.map((at, axis) => at + offset[axis] + shift[axis] * shiftSigns[axis]);
        },
        [0, -2, 0],
      );
    const landing = markers.find(
      ({ name }) => name === 'sfx_step L, speed 8' || /^sfx_step L, speed (7\.99|8\.00)/.test(name),
    ).time;
    const [from, to] = [0.15, 0.4].map((phase) => soleAt(landing + phase * length));
    // It goes ahead, to -z, and to its right, which is +x. So the ground goes the other way.
    const step = 8 * 0.25 * length * Math.SQRT1_2;
    assertNear([to[0] - from[0], from[1], to[1], to[2] - from[2]], [-step, 0, 0, step], 0.1);
  });
}

test('a gait is added to the text of a project, which is otherwise as it was', async () => {
  const before = JSON.stringify(
    { ...project(walker(), { animations: [roughWalk()] }), plugin: { 2: 'b' }, last: 7 },
    null,
    '\t',
  )
    .replace('"2": "b"', '"2": 1.50, "1": "\\u00e9"')
    .replaceAll('\n', '\r\n');
  const baked = await bake(toBytes(`\ufeff${before}\r\n`), { format, gait: 'run' });
  const cut = before.lastIndexOf('\r\n\t],');
  const text = textOf(baked);
  assert.ok(text.startsWith(`\ufeff${before.slice(0, cut)},\r\n\t\t{\r\n\t\t\t"uuid": `));
  assert.ok(text.endsWith(`\r\n\t\t}${before.slice(cut)}\r\n`));
});

test('a gait has few smooth keys on the frames, and reads back with the verdict that was given', async () => {
  const baked = await bake(saved(), { format, gait: 'walk', speed: 12 });
  const [walk] = jsonIn(baked).animations;
  const keys = keysOf(walk);
  const onFrames = [...keys, ...walk.markers, { time: walk.length }].map(({ time }) => time * walk.snapping);
  assertNear(onFrames, onFrames.map(Math.round), 1e-3);
  assert.ok(walk.snapping >= 20 && walk.snapping <= 120);
  for (const { name, keyframes } of Object.values(walk.animators))
    assert.ok(keyframes.filter(({ channel }) => channel === 'rotation').length <= 16, name);
  assert.ok(keys.filter((each) => each.bezier_linked).length > keys.length / 2);
  assert.equal(new Set(keys.map(({ uuid }) => uuid)).size, keys.length);
  assert.deepEqual(
    walk.markers.map(({ name }) => name.split(',')[0]),
    ['sfx_step L', 'sfx_step R'],
  );

  const { used, ...printed } = baked.report;
  assert.deepEqual([await reread(baked), used.speed], [printed, 12]);
  // Blockbench drops the record when it saves.
  const [bare] = (await check(saved({ animations: [{ ...walk, extras: undefined }] }))).clips;
  assert.equal(bare.verdict, 'pass');
  assertSameSpeed(bare.speed, 12, 0.02);
});

test('groups that lie side by side at the top each get the motion of the body', async () => {
  const baked = await bake(saved({}, beast()), { format, gait: 'trot' });
  const { animators } = jsonIn(baked).animations[0];
  assert.deepEqual(
    Object.keys(animators),
    ['body', 'head', 'a', 'b', 'c', 'd'].map((name) => `id-${name}`),
  );
  assert.ok(animators['id-head'].keyframes.some(({ data_points: [{ y }] }) => y < -0.05));
  assert.equal((await reread(baked)).verdict, 'pass');
});

test('a project for a game that has no Béziers gets straight keys', async () => {
  for (const kind of ['modded_entity', 'geckolib_model', 'hytale_character']) {
    const hips = {
      body: { rotation: [0, 0, 0] },
      thigh_l: { rotation: [0, 10, 0] },
      thigh_r: { rotation: [0, -10, 0] },
    };
    const baked = await bake(saved({ meta: { model_format: kind } }, walker({ hips })), {
      format,
      gait: 'walk',
    });
    const kinds = new Set(keysOf(jsonIn(baked).animations[0]).map(({ interpolation }) => interpolation));
    assert.deepEqual([[...kinds], baked.report.verdict], [['linear'], 'pass'], kind);
    assert.ok(slideOf(baked.report) < 0.02, kind);
  }
});

test('a mended walk keeps its place, its settings and all that needed nothing', async () => {
  const head = [key('rotation', 0, ['math.sin(q.anim_time * 360) * 5', 0, 0])];
  const walk = roughWalk(
    {
      override: true,
      blend_weight: '0.8',
      anim_time_update: 'q.anim_time + q.delta_time * 2',
      markers: [{ color: 3, time: 0.5 }],
      saved: true,
    },
    { head },
  );
  walk.animators.effects = {
    type: 'effect',
    keyframes: [{ channel: 'sound', time: 0.25, data_points: [{ effect: 'thud', file: 'a.ogg' }] }],
  };
  const idle = animation('idle', 1, { head });
  const bytes = saved({ animations: [walk, idle] });
  const [meant] = (await fix(bytes)).clips;
  const fixed = await fix(bytes, { format });
  const [after, ...others] = jsonIn(fixed).animations;

  const changed = Object.keys(after).filter(
    (name) => JSON.stringify(after[name]) !== JSON.stringify(walk[name]),
  );
  assert.deepEqual(changed.filter((name) => name !== 'snapping').sort(), [
    'animators',
    'extras',
    'markers',
    'saved',
  ]);
  assert.deepEqual(
    [others, after.animators['id-head'], after.animators.effects, after.markers[0], after.snapping % 24],
    [[idle], walk.animators['id-head'], walk.animators.effects, walk.markers[0], 0],
  );
  const again = await reread(fixed, 'walk');
  assert.ok(meant.fix.slide.before > 0.04 && slideOf(again) < 0.015);
  assert.deepEqual([again.verdict, again.duration], ['pass', 0.5]);
  assertSameSpeed(again.speed, meant.speed);

  const twice = jsonIn(await fix(fixed.files[0].bytes, { format })).animations[0];
  assert.deepEqual([twice.animators, twice.markers.length], [after.animators, 3]);
});

test('the effects of a walk that is reversed move with its keys', async () => {
  const walk = roughWalk();
  for (const each of keysOf(walk)) each.time = 1 - each.time;
  walk.animators.effects = {
    keyframes: [{ channel: 'sound', time: 0.25, data_points: [{ effect: 'thud' }] }],
  };
  const fixed = await fix(saved({ animations: [walk] }), { format, forward: '-z', fix: ['backward-walk'] });
  assert.equal(jsonIn(fixed).animations[0].animators.effects.keyframes[0].time, 0.75);
});

test('Molang with no length becomes a loop of keys, and a note says so', async () => {
  const swing = (sign) => [key('rotation', 0, [`${sign}25 * math.sin(q.anim_time * 450)`, 0, 0])];
  const walk = animation('walk', 0, { thigh_l: swing(''), thigh_r: swing('-') }, { loop: 'once' });
  const fixed = await fix(saved({ animations: [walk] }), { format });
  const { loop, length } = jsonIn(fixed).animations[0];
  assertNear(length, 0.8, 1e-3);
  assert.deepEqual([loop, fixed.clips[0].verdict], ['loop', 'pass']);
  assert.match(fixed.notes.join(), /keys take the place of Molang for: "thigh_l", "thigh_r"/);
});

test('stop-motion stays in steps, in the layout of a version 3 file', async () => {
  const { animators, ...walk } = roughWalk({}, {}, 'step');
  const bones = Object.fromEntries(Object.values(animators).map(({ name, keyframes }) => [name, keyframes]));
  const fixed = await fix(saved({ version: '3.0', animations: [{ ...walk, bones }] }), {
    format,
    forward: '+z',
  });
  const [after] = jsonIn(fixed).animations;
  assert.notDeepEqual(after.bones.thigh_l, bones.thigh_l);
  assert.deepEqual([...new Set(after.bones.thigh_l.map(({ interpolation }) => interpolation))], ['step']);
  assert.deepEqual([after.animators, after.bones['id-thigh_l']], [undefined, undefined]);
});

test('legs that IK would hold still are moved by their controls', async () => {
  const json = project(walker());
  for (const [side, x] of [
    ['l', -2],
    ['r', 2],
  ]) {
    const ends = { ik_source: `id-thigh_${side}`, ik_target: `id-foot_${side}` };
    json.elements.push({
      uuid: `ik-${side}`,
      name: `ik_${side}`,
      type: 'null_object',
      position: [x, 2, 0],
      ...ends,
    });
    json.outliner.push(`ik-${side}`);
  }
  // The solver starts from the rest pose, and only a well bent knee stays on its side.
  for (const each of json.groups) if (each.name.startsWith('shin')) each.origin[2] = -3;
  const baked = await bake(toBytes(json), { format, gait: 'walk', speed: 10 });
  const { type, keyframes } = jsonIn(baked).animations[0].animators['ik-l'];
  assert.deepEqual([type, keyframes[0].channel, baked.report.verdict], ['null_object', 'position', 'pass']);
  assertSameSpeed((await reread(baked)).speed, 10, 0.02);
});

test("a set replaces an earlier set, and never the animator's clip", async () => {
  const own = { ...roughWalk(), name: 'biped_walk' };
  const settings = { format, gait: 'walk', heading: [0, 180] };
  const first = await bake(saved({ animations: [own] }), settings);
  const second = await bake(first.files[0].bytes, { ...settings, speed: 6 });
  const [before, after] = [first, second].map((baked) => jsonIn(baked).animations);
  assert.deepEqual(
    after.map(({ name }) => name),
    ['biped_walk', 'biped_walk_2', 'biped_walk_2_backward'],
  );
  assert.deepEqual([after[0], after.map(({ uuid }) => uuid)], [own, before.map(({ uuid }) => uuid)]);
  for (const { speed } of second.clips) assertSameSpeed(speed, 6, 0.02);
});

test('travel adds up over cycles, with effects in each', async () => {
  const walk = roughWalk();
  walk.animators.effects = {
    keyframes: [{ uuid: 'e', channel: 'sound', time: 0.25, data_points: [{ effect: 'thud' }] }],
  };
  const settings = { format, fix: ['all'], rootMotion: 'travel', cycles: 3, start: 1, name: 'march' };
  const baked = await bake(saved({ animations: [walk] }), settings);
  const [kept, march] = jsonIn(baked).animations;
  const zAt = (time) =>
    ['all', 'body'].reduce(
      (sum, name) => sum + valueAt(march.animators[`id-${name}`], 'position', time)[2],
      0,
    );
  assertSameSpeed(zAt(1) - zAt(4), 3 * baked.report.speed, 0.02);
  const effects = march.animators.effects.keyframes;
  assert.deepEqual([kept, march.length, march.markers.length], [walk, 4, 6]);
  assert.deepEqual(
    [effects.map(({ time }) => time), new Set(effects.map(({ uuid }) => uuid)).size],
    [[1.25, 2.25, 3.25], 3],
  );
});

test('a reactive run is recorded, and does not loop', async () => {
  const baked = await bake(saved(), { format, gait: 'reactive', speed: 10, duration: 2 });
  const { loop, length, animators } = jsonIn(baked).animations[0];
  const [from, to] = [1, 2].map((time) => valueAt(animators['id-all'], 'position', time));
  assert.deepEqual([loop, length], ['once', 2]);
  assertSameSpeed(Math.hypot(to[0] - from[0], to[2] - from[2]), 10, 0.1);
});
