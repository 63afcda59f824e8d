import assert from 'node:assert/strict';
import { test } from 'node:test';
import { vec3 } from 'gl-matrix';
import { bake, check } from '../../../src/core-node.js';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { openInNode } from '../../../src/cli/open.js';
import { characterOf } from '../../../src/pipeline/open.js';
import { setUp } from '../../../src/pipeline/reactive/setup.js';
import { newMat4, originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { assertValid, jsonOf } from '../../support/baked-glb.js';
import { corpusFolder, needsCorpus } from '../../support/corpus.js';
import { probeRun } from '../../support/reactive-probe.js';
import { builtIn, start } from '../../support/reactive-scenes.js';

const SECONDS = 8;

/** The file, read back and played, puts every node where the simulation had it. */
async function assertRecorded(source, terrain) {
  const settings = { gait: 'reactive', terrain };
  const [{ bytes }] = (await bake(source, { ...settings, duration: SECONDS })).files;
  await assertValid(bytes);
  const { rig } = await openInNode(bytes);
  const clip = rig.clips.at(-1);
  assert.deepEqual([clip.name, clip.duration], ['reactive', SECONDS]);

  const walker = await openInNode(source);
  const character = characterOf(walker, settings);
  const { simulation } = await setUp(walker, character, settings);
  const played = new Pose(rig);
  const landings = [];
  for (let step = 1; step <= SECONDS * 60; step++) {
    const wasPlanted = simulation.feet.map(({ isPlanted }) => isPlanted);
    simulation.step();
    character.legs.forEach(
      ({ name }, leg) => simulation.feet[leg].isPlanted && !wasPlanted[leg] && landings.push([name, step]),
    );
    if (step % 37 !== 0) continue;
    played.sample(clip, step / (SECONDS * 60)).updateWorld();
    for (const node of simulation.pose.updateWorld().skeleton.order) {
      const expected = vec3.transformMat4([], originOf(simulation.pose.world[node]), simulation.placement);
      const miss = vec3.distance(expected, originOf(played.world[node])) / character.legLength;
      assert.ok(miss < 2e-4, `${rig.nodes[node].name} is ${miss} leg lengths off at step ${step}`);
    }
  }
  assert.ok(vec3.length(originOf(simulation.placement)) > character.legLength, 'it went somewhere');

  const { events } = jsonOf(bytes).animations.at(-1).extras;
  assert.deepEqual(
    events.map(({ leg, time }) => [leg, Math.round(time * 60)]),
    landings,
  );
}

test('a hinged walker is recorded over a corner', () => assertRecorded('builtin:spider', 'walls'));
test('a long body is recorded', () => assertRecorded('builtin:centipede', 'walls'));
test('a skinned walker is recorded', needsCorpus, () =>
  assertRecorded(`${corpusFolder}/gltf/quaternius-spider.glb`, 'bumps'),
);

test('a recording says how long it is, and how to choose', async () => {
  const { notes } = await bake('builtin:strider', { gait: 'reactive' });
  assert.match(notes.join(), /first 10 s .* Give a duration/);
});

for (const name of ['hound', 'strider']) {
  test(`the ${name}'s feet are still in a recording of walls`, async () => {
    const seconds = 62;
    const { files } = await bake(`builtin:${name}`, {
      gait: 'reactive',
      terrain: 'walls',
      duration: seconds,
    });
    const { rig } = await openInNode(files[0].bytes);
    const anatomy = findAnatomy(rig);
    const { terrain } = start(await builtIn(name), 'walls');
    const playback = {
      time: 0,
      pose: new Pose(rig).sample(rig.clips.at(-1), 0),
      placement: newMat4(),
      step() {
        this.time += 1 / 60;
        this.pose.sample(rig.clips.at(-1), this.time / seconds);
      },
    };
    const found = probeRun(rig, anatomy, terrain, playback, seconds - 1, { skinEvery: 997 });
    assert.ok(found.slide < 0.01 && found.depth < 0.003 && found.steps[0] > 20, JSON.stringify(found));
  });
}

test('check passes over a recording', async () => {
  const [{ bytes }] = (await bake('builtin:hound', { gait: 'reactive', terrain: 'bumps', duration: 5 }))
    .files;
  assert.deepEqual(
    (await check(bytes)).clips.map(({ name }) => name),
    ['walk'],
  );
  assert.equal((await check(bytes, { clip: 'reactive' })).clips[0].verdict, 'unjudged');
});

test('what cannot be recorded is refused', async () => {
  const refused = (settings, message) =>
    assert.rejects(bake('builtin:spider', { gait: 'reactive', ...settings }), { message });
  await refused({ format: 'rig-json' }, /bake it to \.glb/);
  await refused({ cycles: 2 }, /duration/);
  await refused({ duration: 0 }, /duration must be/);
  await refused({ terrain: 'lava' }, /flat, bumps, stairs, walls/);
});
