import assert from 'node:assert/strict';
import { suite, test } from 'node:test';
import { bake, check, fix } from '../../../../src/core-node.js';
import { characterOf, openFile } from '../../../../src/pipeline/open.js';
import { assertValid, openGlb, place, poseAt, verticesOf } from '../../../support/baked-glb.js';
import { bvhTake, PERSON } from '../../../support/bvh-take.js';
import { needsWild, wildFiles } from '../../../support/corpus.js';
import { assertNear, memorySource } from '../../../support/model-files.js';

const named = (text, name = 'take') => ({ name: `${name}.bvh`, bytes: Buffer.from(text) });
const fileOf = (options, name) => named(bvhTake(options), name);

const TAKES = {
  'a plain take': {},
  'z up, in metres, with no names': { isZUp: true, unit: 1, isNameless: true, order: 'YZX' },
  'offsets that form no pose': { isFolded: true, order: 'XYZ', hasTPose: true },
  'a take that sets out askew, far from the origin': { heading: 130, start: [30, -40], order: 'ZYX' },
  'a take at 120 frames a second, in inches': { fps: 120, unit: 39.37, heading: 180, order: 'YXZ' },
};
for (const [name, options] of Object.entries(TAKES)) {
  test(`${name} walks forward at its speed, and passes`, async () => {
    const { rig, clips } = await check(fileOf(options));
    assert.deepEqual([rig.legs.length, rig.forward, clips.length], [2, '+z', 1]);
    const [{ gait, verdict, speed, heading, strides }] = clips;
    assert.deepEqual([gait, verdict], ['biped_walk', 'pass']);
    assertNear([speed / (options.unit ?? 100), heading], [PERSON.speed, 0], 0.02);
    assert.ok(strides >= 4);
  });
}

test('an arm whose offsets lie folded across the chest is still the arm', async () => {
  const walker = await openFile(memorySource(bvhTake({ isMirrored: true })));
  const { rig, upperBody } = characterOf(walker, {});
  assert.deepEqual(
    upperBody.arms.map(({ shoulder }) => rig.nodes[shoulder].name),
    ['LeftArm', 'RightArm'],
  );
});

test('a full circle is judged as arcs', async () => {
  const { clips } = await check(fileOf({ seconds: 15, turnAt: () => 24 }));
  assert.ok(clips.length >= 2);
  for (const { speed, turn, verdict } of clips) {
    assertNear([speed, turn], [100, 24], 0.5);
    assert.equal(verdict, 'pass');
  }
});

test('a take that starts, turns back and stops is judged where it walks, whatever it is called', async () => {
  const options = {
    seconds: 16,
    speedAt: (time) => Number(time > 2 && time < 14),
    turnAt: (time) => (time > 7 && time < 9 ? 90 : 0),
  };
  for (const name of ['07_11', 'start_to_stop']) {
    const { clips } = await check(fileOf(options, name));
    assert.ok(clips.every(({ range, verdict }) => range[0] > 1.9 && range[1] < 14.1 && verdict === 'pass'));
    for (const { speed, heading } of [clips[0], clips.at(-1)]) assertNear([speed, heading], [100, 0], 1);
    assert.ok(clips[0].range[1] < 7.5 && clips.at(-1).range[0] > 8.5);
  }
});

test('a take that only stands has no walk', async () => {
  const { rig, clips } = await check(fileOf({ speedAt: () => 0 }));
  assert.deepEqual([rig.legs.length, clips], [2, []]);
});

test('one stride that closes is judged whole', async () => {
  const { clips } = await check(fileOf({ seconds: PERSON.stride }));
  assert.deepEqual([clips[0].range, clips[0].strides, clips[0].verdict], [undefined, 1, 'pass']);
});

test('feet that skate are still found out', async () => {
  // The hips go half as far again as the feet carry them.
  const text = bvhTake().replace(/^(\S+ 92\.0000) (\S+)/gm, (_, before, z) => `${before} ${1.5 * z}`);
  const { clips } = await check(named(text));
  assert.ok(clips[0].findings.some(({ code }) => code === 'foot-slide'));
});

test('a z-up take bakes to an upright person with a head, and reads back as it was judged', async () => {
  const { files, report } = await bake(fileOf({ isZUp: true, unit: 1, heading: 70 }), { gait: 'walk' });
  const [{ bytes }] = files;
  await assertValid(bytes);
  const vertices = verticesOf(await openGlb(bytes));
  const heightsOf = (name) =>
    vertices.filter(([{ node }]) => node.getName() === name).map((vertex) => place(vertex, poseAt())[1]);
  assertNear([Math.max(...heightsOf('Head'))], [1.85], 0.1);
  assertNear([Math.min(...heightsOf('LeftToe'))], [0], 0.01);
  const [take, gait] = (await check(bytes)).clips;
  assertNear([take.speed, gait.speed], [PERSON.speed, report.speed], 0.01);
  assert.deepEqual([take.verdict, gait.verdict], ['pass', 'pass']);
});

suite("other authors' captures and avatars", needsWild, () => {
  for (const facts of [...wildFiles('bvh'), ...wildFiles('vrm')]) {
    test(facts.path, async () => {
      const { rig, clips } = await check(facts.file);
      assert.deepEqual([rig.legs.length, rig.forward], [facts.legs, facts.forward]);
      await assertValid((await bake(facts.file)).files[0].bytes);
      for (const { speed, roughSpeed } of facts.clips) {
        assert.deepEqual([clips[0].gait, clips[0].verdict === 'fail'], ['biped_walk', false]);
        assertNear([clips[0].heading], [0], 5);
        if (speed ?? roughSpeed)
          assertNear([clips[0].speed / (speed ?? roughSpeed)], [1], speed ? 0.05 : 0.3);
        await assertValid((await fix(facts.file)).files[0].bytes);
      }
    });
  }
});
