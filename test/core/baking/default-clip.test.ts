import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openInNode } from '../../../src/cli/open.js';
import { bake, check } from '../../../src/core-node.js';
import { solve } from '../../../src/session/solve.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { jsonOf } from '../../support/baked-glb.js';
import { needsReleased, releasedFolder } from '../../support/corpus.js';
import { exportedBiped, reopened, withJson } from '../../support/exported.js';
import { assertNear, toBytes } from '../../support/model-files.js';

async function playing(input, settings = {}) {
  return (await solve(await openInNode(input), settings)).motion.clip.name;
}

const biped = await exportedBiped();

for (const [format, source] of [
  ['glb', biped],
  ['rig-json', toBytes(bipedRig({}))],
]) {
  test(`the newest bake of a ${format} plays, wherever its place`, async () => {
    let input = source;
    for (const [settings, name] of [
      [{ gait: 'walk' }, 'biped_walk'],
      [{ gait: 'walk', speed: 5 }, 'biped_walk_2'],
      [{ clip: 'fidget' }, 'fidget'],
      [{ gait: 'walk', name: 'biped_walk' }, 'biped_walk'],
      [{}, 'biped_walk'],
    ]) {
      const { files, report } = await bake(input, { ...settings, format });
      input = reopened(files);
      assert.deepEqual([report.name, await playing(input)], [name, name]);
    }
    assert.equal(await playing(input, { heading: 0 }), 'biped_walk');
  });
}

test('a recording plays, and so does a bake that has no record of its own', async () => {
  const [{ bytes }] = (await bake(biped, { gait: 'reactive', duration: 1 })).files;
  assert.equal(await playing(bytes), 'reactive');
  const unmarked = withJson(bytes, ({ animations }) => delete animations.at(-1).extras.walkerPreview);
  assert.equal(await playing(unmarked), 'reactive');
});

test("a clip is not taken for a bake because it has the author's speed and events", async () => {
  const extras = { speed: 1, heading: 0, events: [{ name: 'voice', time: 0 }] };
  assert.equal(await playing(withJson(biped, ({ animations }) => (animations[0].extras = extras))), 'walk');
});

test('what the first release wrote opens with its meaning', needsReleased, async () => {
  const at = (path) => join(releasedFolder, path);
  const names = { 'strafe.glb': 'walk_right', 'recording.glb': 'reactive', 'strider/rig.json': 'run' };
  for (const [path, name] of Object.entries(names)) assert.equal(await playing(at(path)), name);

  const stored = jsonOf(readFileSync(at('strafe.glb'))).animations.at(-1).extras;
  const again = jsonOf((await bake(at('strafe.glb'))).files[0].bytes).animations.at(-1).extras;
  assertNear(
    [again.speed / stored.speed, again.heading / stored.heading, again.events.length],
    [1, 1, 2],
    0.02,
  );
  assert.deepEqual(
    (await check(at('recording.glb'))).clips.map(({ name }) => name),
    ['Walk'],
  );

  const { source, rig, clips } = JSON.parse(readFileSync(at('report.json'), 'utf8')).files[0];
  const now = await check(at(source));
  const verdictsOf = (list) => list.map(({ name, verdict, gait }) => [name, verdict, gait]);
  assert.deepEqual([now.rig, verdictsOf(now.clips)], [rig, verdictsOf(clips)]);
});
