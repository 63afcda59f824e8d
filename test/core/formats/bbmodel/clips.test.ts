import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { Pose } from '../../../../src/rig/pose.js';
import { assertNear } from '../../../support/model-files.js';
import { animation, cube, group, key, project, read } from './project.js';

const tree = (fields) => [
  group('top', [0, 0, 0], [group('Bone', [0, 0, 0], [cube([0, 0, 0], [1, 1, 1])], fields)]),
];

async function play(keys, { length = 1, clip = {}, bone = {}, ...file } = {}) {
  const animations = [animation('move', length, { Bone: keys }, clip)];
  const { rig, warnings } = await read(project(tree(bone), { animations, ...file }));
  const [played] = rig.clips;
  const at = (time) => new Pose(rig).sample(played, time / played.duration || 0).updateWorld();
  return { clip: played, warnings, at, heightAt: (time) => at(time).translations[1][1] };
}

const height = (time, y, interpolation = 'linear', fields = {}) =>
  key('position', time, [0, y, 0], { interpolation, ...fields });
const turn = (x, y, z) => {
  const radians = (degrees) => (degrees * Math.PI) / 180;
  return quat.rotateX(
    [],
    quat.rotateY([], quat.rotateZ([], [0, 0, 0, 1], radians(z)), radians(y)),
    radians(x),
  );
};
const degreesBetween = (first, second) =>
  (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(quat.dot(first, second))));

describe('Blockbench keys', () => {
  const all = [
    key('position', 0, [1, 2, 3]),
    key('rotation', 0, ['10', ' 20\n', 30]),
    key('scale', 0, [2, 0, '']),
  ];

  it('add to the rest angles and the rest position, and multiply the scale', async () => {
    const pose = (await play(all, { bone: { origin: [0, 5, 0], rotation: [5, 5, 5] } })).at(0);
    assertNear(pose.translations[1], [1, 7, 3]);
    assertNear(pose.rotations[1], turn(15, 25, 35));
    assertNear(pose.scales[1], [2, 1e-5, 1e-5], 1e-9);
  });

  it('have other signs before 5.0', async () => {
    const pose = (await play(all, { version: '4.10', bone: { rotation: [5, 5, 5] } })).at(0);
    assertNear(pose.translations[1], [-1, 2, 3]);
    assertNear(pose.rotations[1], turn(-5, -15, 35));
  });

  it('may hold their values themselves, as in early 3.x', async () => {
    assertNear(
      (await play([{ channel: 'position', time: 0, x: 0, y: '4', z: 0 }], { version: '3.2' })).heightAt(0),
      4,
    );
  });

  it('are sorted, and hold before the first and after the last', async () => {
    const { heightAt } = await play([height(0.75, 6), height(0.25, 2)]);
    assertNear([0, 0.5, 1].map(heightAt), [2, 4, 6]);
  });

  it('are cut off at the length, and give the length when it is 0', async () => {
    assertNear((await play([height(0, 0), height(2, 8)])).heightAt(1), 4);
    assert.equal((await play([height(0, 0), height(2, 8)], { length: 0 })).clip.duration, 2);
  });

  it('jump sharply at a step, and at a key with two sides', async () => {
    const stepped = await play([height(0, 1, 'step'), height(0.5, 5), height(1, 7)]);
    assertNear([0.499, 0.5, 0.75].map(stepped.heightAt), [1, 5, 6]);
    const cut = { data_points: [{ y: 2 }, { y: 10 }] };
    const sided = await play([height(0, 0), height(0.5, 0, 'linear', cut), height(1, 0)]);
    assertNear([0.25, 0.499, 0.5, 0.75].map(sided.heightAt), [1, 1.996, 10, 5], 1e-3);
    const frames = await play([height(0, 1, 'step'), height(0.3, 2, 'step'), height(0.6, 3, 'step')]);
    assert.equal(frames.clip.tracks[0].interpolation, 'step');
    assertNear([0.29, 0.3, 1].map(frames.heightAt), [1, 2, 3]);
  });

  it('follow a uniform Catmull-Rom spline, across the seam only in a loop', async () => {
    const keys = [height(0, 0, 'catmullrom'), height(0.2, 8), height(0.6, -16, 'catmullrom'), height(1, 0)];
    // Midway the spline is (9·(b + c) - a - d) / 16.
    assertNear([0.1, 0.4, 0.8].map((await play(keys)).heightAt), [6.5, -4.5, -10], 0.01);
    assertNear([0.1, 0.8].map((await play(keys, { clip: { loop: 'once' } })).heightAt), [5.5, -9.5], 0.01);
  });

  it('follow a Bézier solved for time, with handles kept within the gap', async () => {
    const handles = { bezier_right_time: [0, 5, 0], bezier_right_value: [0, 8, 0] };
    const keys = [height(0, 0, 'bezier', handles), height(1, 8, 'linear', { bezier_left_time: [0, 0, 0] })];
    // Control times 0, 1, 1, 1 and values 0, 8, 8, 8 are one curve: a straight line.
    assertNear([0.25, 0.875].map((await play(keys)).heightAt), [2, 7], 0.01);
    const eased = [
      height(0, 0, 'bezier', { bezier_right_time: [0, 1 / 3, 0] }),
      height(1, 32, 'bezier', { bezier_left_time: [0, -1 / 3, 0] }),
    ];
    assertNear((await play(eased)).heightAt(0.25), 5, 0.01);
  });

  it('blend angles one by one, however far they turn', () => {
    const angles = fc.array(fc.integer({ min: -400, max: 400 }), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(
      angles,
      angles,
      fc.integer({ min: 0, max: 97 }),
      async (from, to, step) => {
        const { at } = await play([key('rotation', 0, from), key('rotation', 1, to)]);
        const blended = from.map((angle, axis) => angle + ((to[axis] - angle) * step) / 97);
        assert.ok(degreesBetween(at(step / 97).rotations[1], turn(...blended)) < 0.3);
      },
    );
    return fc.assert(property, { seed: 6, numRuns: 60 });
  });

  it('stay sparse when they swing about one axis', async () => {
    const { clip } = await play(
      [0, 0.5, 1].map((time) => key('rotation', time, [time === 0.5 ? 40 : -40, 10, 0])),
    );
    assert.deepEqual([...clip.tracks[0].times], [0, 0.5, 1]);
  });

  it('are scaled by a blend weight', async () => {
    assertNear((await play([height(0, 8)], { clip: { blend_weight: '0.25' } })).heightAt(0), 2);
    assertNear((await play([height(0, 8)], { clip: { blend_weight: 'q.anim_time' } })).heightAt(0.75), 6);
    const unknown = await play([height(0, 8)], { clip: { blend_weight: 'q.ground_speed' } });
    assert.deepEqual([unknown.heightAt(0), unknown.clip.isIncomplete], [8, true]);
  });

  it('play at the pace of a steady clock, and say when they do not', async () => {
    const paced = (clock) => play([height(0, 0), height(1, 8)], { clip: { anim_time_update: clock } });
    const double = await paced('q.anim_time + q.delta_time * 2');
    assertNear([double.clip.duration, double.heightAt(0.25), double.warnings.length], [0.5, 4, 0]);
    const { clip, warnings } = await paced('q.modified_distance_moved');
    assert.deepEqual([clip.duration, clip.isIncomplete], [1, undefined]);
    assert.match(warnings.join(), /^The pace .* is not played.*"move"/);
  });
});

describe('Blockbench animators', () => {
  const playing = (animators, fields) => play([], { clip: { animators }, ...fields });

  it('are matched by name, in any case, when their key is no uuid of a group', async () => {
    assertNear((await playing({ bONE: { keyframes: [height(0, 3)] } })).heightAt(0), 3);
    assertNear((await playing({ gone: { name: 'bone', keyframes: [height(0, 3)] } })).heightAt(0), 3);
    const both = { 'id-Bone': { keyframes: [height(0, 1)] }, bone: { keyframes: [height(0, 3)] } };
    assertNear((await playing(both)).heightAt(0), 1);
  });

  it('are reported when their group is gone, unless they are effects or empty', async () => {
    const keyframes = [height(0, 3)];
    const { warnings } = await playing({
      x1: { name: 'tail', keyframes },
      x2: { name: 'ear' },
      effects: { keyframes },
    });
    assert.deepEqual(warnings, [
      'Keys for groups that the model does not have are ignored: "tail" in clip "move".',
    ]);
  });

  it('take the short way with quaternion interpolation', async () => {
    const keyframes = [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [0, 270, 0])];
    const { at } = await playing({ 'id-Bone': { keyframes, quaternion_interpolation: true } });
    assert.ok(degreesBetween(at(0.5).rotations[1], turn(0, -45, 0)) < 0.1);
  });

  it("cancel their parents' rotation when it is global", async () => {
    const { at } = await playing({
      'id-top': { keyframes: [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [70, 50, 0])] },
      'id-Bone': { keyframes: [key('rotation', 0, [0, 0, 90])], rotation_global: true },
    });
    assertNear(at(0.37).world[1].slice(0, 7), [0, 1, 0, 0, -1, 0, 0], 1e-3);
  });

  it("take GeckoLib's easings", async () => {
    const { heightAt, warnings } = await play([
      height(0, 0),
      height(1, 1, 'linear', { easing: 'easeInQuad' }),
    ]);
    assertNear(heightAt(0.5), 0.25);
    assert.deepEqual(warnings, []);
  });

  it('mark a clip incomplete when their easing is unknown', async () => {
    const eased = await play([height(0, 0), height(1, 1, 'linear', { easing: 'wobble' })]);
    assert.equal(eased.clip.isIncomplete, true);
    assert.match(eased.warnings.join(), /easing is played as linear in: "move"/);
  });

  it('may be bare lists of keys, under `bones` too, as version 3 saved them', async () => {
    const keys = { Bone: [{ channel: 'position', time: 0, x: 0, y: 3, z: 0 }] };
    for (const clip of [{ animators: keys }, { animators: undefined, bones: keys }])
      assertNear((await play([], { clip, version: '3.0' })).heightAt(0), 3);
  });
});

describe('Molang', () => {
  const scripted = (expression, file) => play([height(0, expression)], file);

  for (const [expression, value] of [
    ['Math.Sin(Q.anim_time * 60) * 8', 4],
    ['query.life_time > 0.25 ? 3 : 1', 3],
    ['.5 * 4f + 1e-1 * 10 + this', 3],
    ['t.a = 0; loop(4, { t.a = t.a + 2; }); return t.a;', 8],
    ['math.random(2, 4) + math.die_roll(1000000000, 0, 0)', 3],
  ]) {
    it(`gives ${value} for ${expression}`, async () => {
      const { heightAt, warnings, clip } = await scripted(expression);
      assertNear(heightAt(0.5), value);
      assert.deepEqual([warnings, clip.isIncomplete], [[], undefined]);
    });
  }

  it('is negated as a whole before 5.0', async () => {
    const { at } = await play([key('position', 0, ['1 + q.anim_time', 0, 0])], { version: '4.5' });
    assertNear(at(1).translations[1][0], -2);
  });

  it('takes placeholders, through each other and from saved sliders', async () => {
    const { heightAt, warnings } = await scripted('variable.lift + degrees', {
      variable_placeholders:
        "v.lift = q.speed * q.anim_time\r\nquery.speed=slider('pace', 1, 0, 9)\ndegrees=180",
      variable_placeholder_buttons: [{ id: 'pace', value: 6 }],
    });
    assert.deepEqual([heightAt(0.5), warnings], [183, []]);
  });

  it("has the editor's own values, and placeholders with arguments or text", async () => {
    const variable_placeholders = "q.property('a') = 3\nq.property('b') = 4\nv.mode = 'walk'";
    for (const [expression, value] of [
      ['q.state_time * 16 * q.model_scale', 0.525],
      ['q.time_stamp', 0.5],
      ["q.property('a') * q.property('b')", 12],
      ["(v.mode == 'walk') + 2 * (v.mode == 'run')", 1],
    ]) {
      const { heightAt, warnings } = await scripted(expression, { variable_placeholders });
      assertNear([heightAt(0.525), warnings.length], [value, 0], 1e-4);
    }
  });

  it('names the clip and what only the game knows', async () => {
    const { warnings, clip } = await scripted("v.tcos0 + q.property('a:b')", {
      clip: { blend_weight: 'q.walk_distance' },
    });
    assert.match(
      warnings[0],
      /^Clip "move" .*only the game knows.*: query.walk_distance, variable.tcos0, query.property\. They count as 0/,
    );
    assert.equal(clip.isIncomplete, true);
  });

  for (const [expression, cause] of [
    ['math.sin(3', 'its brackets do not match'],
    ['2 *', 'an operator lacks a value'],
    ['2 ^ 3', '"^" is not Molang'],
    ['NaN', 'it is not a number'],
    ['math.tan(3)', 'there is no function "math.tan"'],
    ['math.exp(9999)', 'it gives no finite number'],
    ['loop(1024, {loop(1024, {t.a = 1;});});', 'it loops too many times'],
    ['v.ping', 'its placeholders refer to each other in a circle'],
  ]) {
    it(`says where and why ${expression} is broken`, async () => {
      const { warnings, clip } = await scripted(expression, {
        variable_placeholders: 'v.ping=v.pong\nv.pong=v.ping',
      });
      const place = `"${expression}" in the position of "Bone" at 0 s`;
      assert.deepEqual(warnings, [`Clip "move" has broken Molang, taken as 0: ${place} (${cause}).`]);
      assert.equal(clip.isIncomplete, true);
    });
  }

  it('admits as many operators as the stack holds, and no more', async () => {
    const negated = (count) => `${'!'.repeat(count)}1`;
    assert.equal((await scripted(negated(500))).heightAt(0), 1);
    const { warnings } = await scripted(`${negated(400)} + v.a`, {
      variable_placeholders: `v.a=${negated(400)}`,
    });
    assert.match(warnings[0], /it has over 500 operators/);
  });
});

describe('the period of a clip of length 0', () => {
  const wave = (rate, size = 30) => `math.sin(q.anim_time * ${rate}) * ${size}`;
  const periodOf = (angles) => play([key('rotation', 0, angles)], { length: 0, clip: { loop: 'once' } });

  for (const [name, angles, period] of [
    ['a stride and a bob of twice the rate', [wave(500), `math.abs(${wave(500)})`, 0], 0.72],
    ['two rhythms that meet', [wave(360), wave(240), 0], 3],
    ['a walk timed by distance', ['math.cos(q.anim_time * 38.17) * 80', 0, 0], 360 / 38.17],
    ['a sum within one value', [`${wave(720, 40)} + ${wave(360, 4)}`, 0, 0], 1],
    ['a wheel', ['q.anim_time * 450', 0, 0], 0.8],
    ['a square wave', [`${wave(360)} > 1 ? 20 : -20`, 0, 0], 1],
    ['a constant', ['3 * 4', 0, 0], 0],
  ]) {
    it(`is found for ${name}`, async () => {
      const { clip, warnings } = await periodOf(angles);
      assertNear(clip.duration, period, 1e-4);
      assert.deepEqual([clip.looping, warnings], [period > 0, []]);
    });
  }

  it('is found for any rate', () => {
    const property = fc.asyncProperty(fc.integer({ min: 31, max: 3000 }), async (rate) =>
      assertNear((await periodOf([wave(rate), 0, 0])).clip.duration, 360 / rate, 1e-5),
    );
    return fc.assert(property, { seed: 6, numRuns: 25 });
  });

  it('is that of the strongest motion, with a warning, when the rest never meets it', async () => {
    const { clip, warnings } = await periodOf([wave(400, 40), wave(97.3, 3), 0]);
    assertNear(clip.duration, 0.9, 1e-4);
    assert.match(warnings[0], /^Not all of the motion repeats.*"move"/);
  });
});
