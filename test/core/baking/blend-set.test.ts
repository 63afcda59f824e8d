import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bake, check } from '../../../src/core-node.js';
import { assertValid, jsonOf } from '../../support/baked-glb.js';

const EIGHT = [0, 45, 90, 135, 180, -135, -90, -45];
const namesIn = (bytes: Uint8Array): string[] => jsonOf(bytes).animations.map(({ name }) => name);

describe('a list of headings', () => {
  for (const format of ['glb', 'rig-json'] as const) {
    it(`gives a ${format} clips in step, which pass and are picked before the rig's own`, async () => {
      const heading = EIGHT.toReversed();
      const { files, clips, report } = await bake('builtin:strider', { gait: 'walk', heading, format });
      const [{ bytes }] = files;
      if (format === 'glb') await assertValid(bytes);
      const names = clips.map(({ name }) => name);
      assert.deepEqual(names.map((name) => name.replace('biped_walk', '')).reverse(), [
        '',
        '_forward_right',
        '_right',
        '_backward_right',
        '_backward',
        '_backward_left',
        '_left',
        '_forward_left',
      ]);
      assert.equal(report.name, 'biped_walk');

      const { animations } = format === 'glb' ? jsonOf(bytes) : JSON.parse(new TextDecoder().decode(bytes));
      const extras = names.map((name) => animations.find((other) => other.name === name).extras);
      extras.forEach((own, index) => {
        assert.equal(Math.abs(own.heading - heading[index]) % 360, 0);
        assert.deepEqual(own.events, extras[0].events);
      });

      const input = { bytes, readSidecar: (path) => files.find((file) => file.path === path)?.bytes };
      const picked = [];
      for (const one of heading) picked.push((await check(input, { heading: one + 10 })).clips![0]);
      assert.deepEqual(
        picked.map(({ name, verdict, duration }) => [name, verdict, duration]),
        names.map((name) => [name, 'pass', picked[0].duration]),
      );
      assert.equal((await bake(input)).report.name, 'biped_walk');
    });
  }

  it('takes the highest frequency that a heading needs, unless one is given', async () => {
    const settings = { gait: 'trot', heading: [90, 0] };
    const alone = await Promise.all(
      [90, 0].map((heading) => bake('builtin:hound', { ...settings, heading })),
    );
    const shortest = Math.min(...alone.map(({ report }) => report.duration));
    const durations = async (more) =>
      (await bake('builtin:hound', { ...settings, ...more })).clips.map(({ duration }) => duration);
    assert.deepEqual(await durations({}), [shortest, shortest]);
    assert.deepEqual(await durations({ frequency: 2 }), [0.5, 0.5]);
  });

  it('slows a side step that would hurry the forward clip out of all shape, and says so', async () => {
    const settings = { gait: 'run', speed: 400 };
    const alone = await bake('builtin:strider', settings);
    const { clips, notes } = await bake('builtin:strider', { ...settings, heading: [0, 90] });
    assert.ok(clips[0].duration > 0.79 * alone.report.duration && clips[1].duration === clips[0].duration);
    assert.deepEqual([clips[0].beltSpeed, clips[1].verdict], [400, 'pass']);
    assert.match(notes.join(), new RegExp(`At heading 90 .* is ${clips[1].beltSpeed}`));
  });

  it("replaces an earlier set, and keeps clear of the author's clips", async () => {
    const authored = (await bake('builtin:hound', { clip: 'walk' })).files[0].bytes;
    const settings = { gait: 'walk', heading: '0,90' };
    const once = (await bake(authored, settings)).files[0].bytes;
    const twice = (await bake(once, { ...settings, frequency: 1 })).files[0].bytes;
    assert.deepEqual(namesIn(once), ['walk', 'walk_2', 'walk_2_right']);
    assert.deepEqual(namesIn(twice), namesIn(once));
    const [{ name, duration }] = (await check(twice, { heading: 0 })).clips!;
    assert.deepEqual([name, duration], ['walk_2', 1]);
  });

  it('names headings that share a direction apart, after the name that is given', async () => {
    const { files } = await bake('builtin:hound', {
      gait: 'trot',
      name: 'jog',
      heading: [-10, 0, 30, 45, 100],
    });
    const { bytes } = files[0];
    assert.deepEqual(namesIn(bytes).slice(1), [
      'jog_350deg',
      'jog',
      'jog_forward_right_30deg',
      'jog_forward_right',
      'jog_right',
    ]);
    assert.equal((await check(bytes, { heading: -9 })).clips![0].name, 'jog_350deg');
  });

  it('is refused with the reason when it cannot be baked', async () => {
    for (const [settings, reason] of [
      [{ gait: 'walk', heading: '0,left' }, /must be a number, or a list/],
      [{ gait: 'walk', heading: [] }, /must be a number, or a list/],
      [{ gait: 'walk', heading: Array.from({ length: 33 }, (_, index) => index) }, /up to 32/],
      [{ gait: 'walk', heading: [180, 0, -180] }, /twice, as 180 and -180/],
      [{ heading: [0, 90] }, /needs a gait/],
      [{ gait: 'reactive', heading: [0, 90] }, /needs a gait/],
    ] as const)
      await assert.rejects(bake('builtin:hound', settings), { code: 'invalid-setting', message: reason });
    await assert.rejects(check('builtin:hound', { heading: [0, 90] }), /only bake takes a list/);
  });
});
