import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isLocomotion } from '../../../../src/analysis/locomotion.js';
import { findAnatomy } from '../../../../src/anatomy/find-anatomy.js';
import { bakeWalker } from '../../../../src/pipeline/bake.js';
import { checkModel } from '../../../../src/pipeline/check.js';
import { characterOf, openFile } from '../../../../src/pipeline/open.js';
import { assertValid, jsonOf } from '../../../support/baked-glb.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../../support/corpus.js';
import { assertNear, memorySource, posedVertices, readFiles } from '../../../support/model-files.js';
import {
  animation,
  beast,
  boundsOf,
  cube,
  group,
  key,
  person,
  project,
  read,
  texture,
  trotter,
} from './project.js';

const open = (json) => openFile(memorySource(json));
const judge = async (walker, settings = {}) =>
  (await checkModel('', async () => walker, { settings })).clips[0];
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const bake = async (walker, settings) =>
  (await bakeWalker(walker, settings, { format: 'glb' })).files[0].bytes;

describe('a Blockbench walker', () => {
  it('faces -z when nothing shows otherwise, and +z when its head does', async () => {
    assert.equal(characterOf(await open(project(person())), {}).forward, '-z');
    const turned = project([group('all', [0, 0, 0], beast(), { rotation: [0, 180, 0] })]);
    assert.equal(characterOf(await open(turned), {}).forward, '+z');
  });

  it('has knees even when no clip bends them', async () => {
    const walker = await open(project(person()));
    const chains = characterOf(walker, {}).legs.map(({ chain }) =>
      chain.map((node) => walker.rig.nodes[node].name),
    );
    assert.deepEqual(chains, [
      ['hip_a', 'shin_a'],
      ['hip_b', 'shin_b'],
    ]);
  });

  it('bobs its torso along with legs that are filed apart from it', async () => {
    const [torso, ...legs] = person()[0].children;
    const walker = await open(project([group('all', [0, 0, 0], [torso, group('legs', [0, 12, 0], legs)])]));
    assert.equal(walker.rig.nodes[characterOf(walker, {}).body].name, 'all');
  });

  it('is told when its keys are sparse and linear', async () => {
    const swing = (size) =>
      [0, 0.5, 1].map((time) => key('rotation', time, [time === 0.5 ? -size : size, 0, 0]));
    const walk = animation('walk', 1, { a: swing(30), b: swing(-30), c: swing(-30), d: swing(30) });
    assert.ok(
      codesOf(await judge(await open(project(beast(), { animations: [walk] })), {})).includes('linear-keys'),
    );
  });

  it('never passes on a walk that the game completes', async () => {
    const swing = 'math.cos(q.anim_time * 400) * 30';
    const known = await judge(await open(trotter(swing)), {});
    const settings = { ignore: [...codesOf(known), ...known.unjudged] };
    assert.equal((await judge(await open(trotter(swing)), settings)).verdict, 'pass');
    assert.equal((await judge(await open(trotter(`${swing} + v.lean`)), settings)).verdict, 'unjudged');
    assert.equal((await judge(await open(trotter('v.tcos0')), { clip: 'walk' })).verdict, 'unjudged');
  });

  it('bakes to a valid GLB with crisp, cut-out textures and the same motion', async () => {
    const walker = await open(trotter('math.cos(q.anim_time * 400) * 30'));
    const glb = await bake(walker, { clip: 'walk' });
    await assertValid(glb);
    const { materials, samplers, images } = jsonOf(glb);
    assert.deepEqual(
      [materials[0].alphaMode, materials[0].doubleSided, samplers[0].magFilter, images.length],
      ['MASK', true, 9728, 1],
    );
    const { rig, forward } = await readFiles(glb);
    assert.equal(forward, '-z');
    assertNear(posedVertices(rig, 0.3), posedVertices(walker.rig, 0.3), 1e-3);
  });

  it('bakes in grey when its texture is lost', async () => {
    const glb = await bake(await open(project(person(), { textures: [texture(Buffer.from('?'))] })), {
      gait: 'walk',
    });
    await assertValid(glb);
    assert.equal(jsonOf(glb).images, undefined);
  });
});

describe('Blockbench files of the corpus', needsCorpus, () => {
  for (const expected of corpusFiles(['bbmodel'])) {
    it(expected.path, async () => {
      const walker = await openFile(corpusSource(expected.path));
      const { rig } = walker;
      assertNear(boundsOf(rig), [expected.bounds.min, expected.bounds.max], 0.01);
      assert.deepEqual([rig.nodes.length, rig.clips.length], [expected.groupCount, expected.clipCount]);
      const anatomy = characterOf(walker, {});
      assert.equal(anatomy.forward, expected.forward);
      assert.deepEqual(
        anatomy.legs.map(({ foot, side }) => [rig.nodes[foot].name, side]),
        expected.feet.map((foot, leg) => [foot, expected.sides[leg]]),
      );
      // A jointed leg shows by its shape alone.
      if (anatomy.legs.every(({ chain }) => chain.length > 1)) {
        const chainsOf = ({ legs }) => legs.map(({ chain }) => chain);
        assert.deepEqual(chainsOf(findAnatomy({ ...rig, clips: [] })), chainsOf(anatomy));
      }
      for (const { name, duration, locomotion, headingDeg, stance } of expected.clips) {
        const clip = rig.clips.find((other) => other.name === name);
        assertNear(clip.duration, duration, 1e-4);
        assert.deepEqual([isLocomotion(anatomy, clip), clip.isIncomplete], [locomotion, undefined], name);
        if (!locomotion) continue;
        const report = await judge(walker, { clip: name });
        if (report.heading !== null && headingDeg !== null) assertNear(report.heading, headingDeg, 10);
        if (stance === 'none') assert.ok(codesOf(report).includes('no-stance'), name);
      }
      await assertValid(await bake(walker, { gait: 'walk' }));
    });
  }
});

it('finds both legs of a person whose one clip moves the arms and only one of them', async () => {
  const limb = (name, x, top) => group(name, [x, top, 0], [cube([x - 2, top - 12, -2], [x + 2, top, 2])]);
  const torso = group('t', [0, 12, 0], [cube([-4, 12, -2], [4, 24, 2]), limb('c', 6, 24), limb('d', -6, 24)]);
  const lift = [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [40, 0, 0])];
  const animations = [animation('pose', 1, { b: lift, c: lift, d: lift })];
  const { rig } = await read(
    project([group('all', [0, 0, 0], [limb('a', 2, 12), limb('b', -2, 12), torso])], { animations }),
  );
  const feet = findAnatomy(rig).legs.map(({ foot }) => rig.nodes[foot].name);
  assert.deepEqual(feet.sort(), ['a', 'b']);
});
