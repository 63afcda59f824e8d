import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertNear } from '../../../support/model-files.js';
import { boundsOf } from '../bbmodel/project.js';
import { entity, play, trot } from './pack.js';

const lifted = (position, fields) => play({ lift: { bones: { BODY: { position } }, ...fields } });
const heightAt = ({ placeAt }, time) => placeAt('body', time)[1] - 18;
const up = (y) => [0, y, 0];
const pitched = (name, angle, fields) => ({
  loop: true,
  bones: { [name]: { rotation: [angle, 0, 0] } },
  ...fields,
});
const BY_DISTANCE = { anim_time_update: 'query.modified_distance_moved' };

/** Plays `animations` under an entity that knows each by its own name. */
function staged(animations, scripts, { controllers = {}, ...description } = {}, beside = {}) {
  const names = [...Object.keys(animations), ...Object.keys(controllers)];
  return play(animations, {
    'yak.entity.json': entity({
      animations: Object.fromEntries(names.map((name) => [name, name])),
      scripts,
      ...description,
    }),
    'yak.animation_controllers.json': { animation_controllers: controllers },
    ...beside,
  });
}

describe('Bedrock keys', () => {
  it('may be a list, a number, or a vector, with or without times', async () => {
    assertNear((await lifted([1, 2, 3])).placeAt('body', 0), [-1, 20, 3]);
    assertNear((await lifted(2)).placeAt('body', 0), [-2, 20, 2]);
    assertNear(heightAt(await lifted({ vector: up('1 + 2') }), 0), 3);
    assertNear(heightAt(await lifted({ '1.0': { vector: up(8) }, 0: up(0) }), 0.25), 2);
  });

  it('jump from pre to post, and curve through catmullrom', async () => {
    const cut = await lifted({ 0: up(0), 1: { pre: up(2), post: { vector: up(10) } }, 2: up(0) });
    assertNear([heightAt(cut, 0.5), heightAt(cut, 1.5)], [1, 5], 1e-2);
    const smooth = (y) => ({ post: up(y), lerp_mode: 'catmullrom' });
    // Midway the spline weighs its four keys -1, 9, 9 and -1 sixteenths.
    assertNear(heightAt(await lifted({ 0: smooth(0), 1: smooth(16), 2: smooth(16), 3: smooth(0) }), 1.5), 18);
  });

  const EASED = [
    ['easeInQuad', 0.5, 1 / 4],
    ['easeOutCubic', 0.5, 7 / 8],
    ['easeInOutQuart', 0.75, 31 / 32],
    ['easeInQuint', 0.5, 1 / 32],
    ['easeOutSine', 1 / 3, 1 / 2],
    ['easeInExpo', 0.8, 1 / 4],
    ['easeInCirc', 0.6, 1 / 5],
    ['easeInBack', 0.5, -0.0877],
    ['easeInBack', 0.5, 1 / 8, 0],
    ['easeInElastic', 0.5, 1 + Math.SQRT2 / 4, 2],
    ['easeInBounce', 6 / 11, 1 / 2],
    ['easeInBounce', 9 / 11, 0.96, 0.2],
    ['step', 0.6, 1 / 2],
    ['step', 0.3, 1 / 4, 4],
  ];
  for (const [easing, time, wanted, ...easingArgs] of EASED) {
    it(`ease towards a key by ${easing}(${easingArgs})`, async () => {
      const played = await lifted({
        0: { vector: up(0), easing: 'easeInCirc' },
        1: { vector: up(1), easing, easingArgs },
      });
      assertNear(heightAt(played, time), wanted, 1e-3);
      assert.equal(played.notes, '');
    });
  }

  it('last as long as animation_length, loop only when told to, and take their blend_weight', async () => {
    const keys = { 0: up(0), 1: up(8) };
    const held = await lifted(keys, { animation_length: 2, loop: 'hold_on_last_frame', blend_weight: '0.5' });
    assert.deepEqual([held.clip.duration, held.clip.looping, heightAt(held, 1.5)], [2, false, 4]);
    assert.equal((await lifted(keys, { loop: true })).clip.looping, true);
  });

  it('free a rotation from its parents with relative_to', async () => {
    const bones = {
      body: { rotation: [30, 0, 0] },
      head: { rotation: [5, 0, 0], relative_to: { rotation: 'entity' } },
    };
    assertNear((await play({ nod: { bones } })).pitchAt('head', 0), -25, 1e-3);
  });

  it('keep sounds, particles and the timeline as events, at the pace of the clock', async () => {
    const { clip } = await lifted(
      { 0: up(0), 4: up(1) },
      {
        anim_time_update: 'q.anim_time + 2 * q.delta_time',
        sound_effects: { 1: { effect: 'thud' } },
        particle_effects: { 2: [{ effect: 'dust', locator: 'hoof' }] },
        timeline: { 3: 'v.step = 1;' },
      },
    );
    assert.deepEqual(
      clip.extras.events.map(({ name, time, locator, script }) => [name, time, locator ?? script]),
      [
        ['thud', 0.5, undefined],
        ['dust', 1, 'hoof'],
        ['timeline', 1.5, 'v.step = 1;'],
      ],
    );
  });

  const UNPLAYED = [
    [pitched('head', 1, { loop_delay: 2 }), /loop_delay are not played, in: "odd"/],
    [pitched('horn', 1), /does not have are ignored: "horn"/],
    [
      pitched('head', 1, { anim_time_update: 'q.life_time * q.life_time' }),
      /anim_time_update sets is not played/,
    ],
    [trot('v.swing'), /nothing here sets are taken as 0: variable.swing/, true],
    [trot('(1 +'), /Broken Molang is taken as 0: "\(1 \+" in "odd"/, true],
    [trot('math.cos(q.life_time * 360) + q.target_x_rotation'), /taken as 0: query.target_x_rotation/],
    [{ bones: { head: { scale: { 1: { vector: 1, easing: 'wobble' } } } } }, /unknown easing/, true],
    [
      { bones: { head: { scale: [1, 2] } } },
      /left out: the key at 0 s in the scale of "head" in clip "odd" must have 1 or 3/,
    ],
  ];
  for (const [odd, note, isIncomplete] of UNPLAYED) {
    it(`get a note: ${note.source}`, async () => {
      const { notes, clip } = await play({ odd });
      assert.match(notes, note);
      assert.equal(clip?.isIncomplete, isIncomplete);
    });
  }
});

describe('a walk that is clocked by distance', () => {
  it('lasts one period, at 8 units of distance a second', async () => {
    const { clip, pitchAt, notes } = await play({
      walk: trot('math.cos(q.anim_time * 30) * 20', BY_DISTANCE),
    });
    assertNear([clip.duration, pitchAt('leg0', 0), pitchAt('leg0', 0.25)], [1.5, 20, 10], 1e-3);
    assert.match(notes, /Distance is taken to grow by 8 a second.*"walk"/);
  });

  it('is scaled by the move speed where the entity says so, or where it would swing wildly', async () => {
    const walk = (swing) => ({ walk: trot(`math.cos(q.anim_time * 45) * ${swing}`, BY_DISTANCE) });
    assertNear(
      (await staged(walk(50), { animate: [{ walk: 'q.modified_move_speed' }] })).pitchAt('leg0', 0),
      20,
      1e-3,
    );
    assertNear((await staged(walk(80), { animate: ['walk'] })).pitchAt('leg0', 0), 80, 1e-3);
    const alone = await play(walk(80));
    assertNear(alone.pitchAt('leg0', 0), 32, 1e-3);
    assert.match(alone.notes, /move speed of 0.4 is taken to scale: "walk"/);
  });

  it("reads the entity's variables, even those that build up from frame to frame", async () => {
    const { clip, pitchAt } = await staged(
      { walk: trot('math.sin(v.phase) * v.reach') },
      {
        initialize: ['v.reach = 0; v.most = 30;'],
        pre_animation: [
          'q.is_moving ? {',
          'v.reach = math.lerp(v.reach, v.most, 0.2);',
          '};',
          'v.phase = q.modified_distance_moved * 45;',
        ],
        animate: ['walk'],
      },
    );
    assertNear([clip.duration, pitchAt('leg0', 0.25)], [1, 30], 1e-2);
  });

  it('follows a clock that a script works out', async () => {
    const lift = { anim_time_update: 'v.clock', bones: { body: { position: { 0: up(0), 3: up(1) } } } };
    const { clip } = await staged({ lift }, { pre_animation: ['v.clock = q.anim_time + 3 * q.delta_time;'] });
    assertNear(clip.duration, 1);
  });
});

describe('layers', () => {
  const walk = trot('math.cos(q.anim_time * 360) * 20');

  it('that always play are the rest pose, and lie under every clip once', async () => {
    const { rig, pitchAt } = await staged(
      { splay: pitched('leg0', 15), walk },
      { animate: ['splay', { walk: 'q.is_moving' }] },
    );
    assert.deepEqual(
      rig.clips.map(({ name }) => name),
      ['walk', 'splay'],
    );
    assertNear([pitchAt('leg0'), pitchAt('leg0', 0), pitchAt('leg0', 0, rig.clips[1])], [15, 35, 15], 1e-3);
  });

  it('are guessed by name where there is no entity', async () => {
    const { pitchAt, notes } = await play({
      'animation.yak.default_leg_pose': pitched('leg0', 15),
      sit: pitched('leg1', 90),
    });
    assertNear([pitchAt('leg0'), pitchAt('leg1')], [15, 0], 1e-3);
    assert.match(notes, /taken as the rest pose: "animation.yak.default_leg_pose"\./);
  });

  it("read what lies under them as `this`, and a top bone's height from 24 units up", async () => {
    const setup = {
      loop: true,
      bones: { body: { position: up('-4 - this') }, head: { position: up('5 - this') } },
    };
    const limit = pitched('leg0', 'math.clamp(this, -10, 10) - this');
    const { pitchAt, placeAt, notes } = await staged(
      { setup, walk, limit },
      { animate: ['setup', 'walk', 'limit'] },
    );
    assertNear(
      [placeAt('body')[1], placeAt('head')[1], pitchAt('leg0', 0), pitchAt('leg1', 0)],
      [20, 5, 10, -20],
      1e-3,
    );
    assert.match(notes, /"walk" plays together with: "limit"/);
  });

  it('are those of the state that a controller reaches by walking', async () => {
    const states = {
      default: { animations: ['wake'], transitions: [{ standing: 'q.all_animations_finished' }] },
      standing: {
        animations: ['graze'],
        transitions: [{ sitting: 'q.is_sitting' }, { going: 'q.ground_speed > 0.1' }],
      },
      sitting: { animations: ['graze'] },
      going: { animations: ['walk', 'alert'], transitions: [{ standing: '!q.is_moving' }] },
    };
    const { pitchAt } = await staged(
      { walk, wake: pitched('head', 1), graze: pitched('head', 50), alert: pitched('head', -10) },
      {},
      {
        controllers: { 'controller.animation.move': { states } },
        animation_controllers: [{ move: 'controller.animation.move' }],
      },
    );
    assertNear([pitchAt('head'), pitchAt('head', 0)], [0, -10], 1e-3);
  });

  it('leave a keyed walk at full weight, and apart from what does not loop with it', async () => {
    const keyed = (name, length) => ({
      loop: true,
      bones: { [name]: { rotation: { 0: [20, 0, 0], [length]: [0, 0, 0] } } },
    });
    const animate = [{ walk: 'q.modified_move_speed' }, { nod: 'q.is_moving' }];
    const { pitchAt, notes } = await staged({ walk: keyed('leg0', 1), nod: keyed('head', 3) }, { animate });
    assertNear([pitchAt('leg0', 0), pitchAt('head', 0)], [20, 0], 1e-3);
    assert.match(notes, /played in full, as they are keyed: "walk"[^]*clips of their own: "nod"/);
  });

  it('hide a bone by a scale of 0, as a render controller does by part_visibility', async () => {
    const frontOf = ({ rig }) => boundsOf(rig)[2];
    const hiding = (condition) =>
      staged(
        {},
        {},
        { render_controllers: ['controller.render.yak'] },
        {
          'yak.render_controllers.json': {
            render_controllers: {
              'controller.render.yak': { part_visibility: [{ '*': true }, { 'He*': condition }] },
            },
          },
        },
      );
    const shrunk = await staged(
      { bare: { loop: true, bones: { head: { scale: 0 } } } },
      { animate: ['bare'] },
    );
    assertNear([await hiding('q.is_on_ground'), await hiding('q.is_saddled')].map(frontOf), [-14, -8]);
    assert.ok(!shrunk.rig.meshes.some(({ node }) => node === shrunk.nodeOf('head')));
  });
});
