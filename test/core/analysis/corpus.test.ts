import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { likeliestWalk } from '../../../src/analysis/choose-clip.js';
import { isLocomotion } from '../../../src/analysis/locomotion.js';
import { traceFeet } from '../../../src/analysis/trace.js';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { characterFrom } from '../../../src/character/character.js';
import { readRig } from '../../../src/formats/read.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../support/corpus.js';
import { codesOf, measure, phaseDistance, review } from '../../support/review.js';
import { refilmed, turnedAndScaled } from '../../support/same-motion.js';

const opened = new Map();

async function open(path, clipName) {
  if (!opened.has(path)) {
    const { rig } = await readRig(corpusSource(path));
    opened.set(path, { rig, anatomy: findAnatomy(rig) });
  }
  const walker = opened.get(path);
  return { ...walker, clip: walker.rig.clips.find(({ name }) => name === clipName) };
}

function assertFacts(walker, facts, how, scale = 1) {
  const report = review(walker, walker.rig.format === 'rig-json' ? 'machine' : 'creature');
  const said = `${facts.name}, ${how}: ${report.speed} at ${report.heading}°, ${codesOf(report)}`;
  assert.equal(report.rootMotion, facts.rootMotion, said);
  if (facts.speed) {
    assert.ok(Math.abs(report.speed / scale / facts.speed - 1) < 0.05, said);
    assert.ok(360 * phaseDistance(report.heading / 360, facts.headingDeg / 360) < 5, said);
  }
  const blamed = codesOf(report).filter((code) => code === 'foot-slide' || code === 'no-stance');
  if (facts.stance) assert.equal(blamed.length === 0, facts.stance === 'planted', said);
  if (facts.stance === 'none') assert.ok(blamed.includes('no-stance'), said);
}

describe('third-party clips', needsCorpus, () => {
  for (const { path, clips } of corpusFiles().filter((file) => !file.ambiguous)) {
    const walks = clips.filter((facts) => facts.locomotion);

    it(`${path}: locomotion is told from the rest, with names or without`, async () => {
      const { rig, anatomy } = await open(path);
      for (const rename of [(clip) => clip, (clip) => ({ ...clip, name: '' })]) {
        const found = rig.clips.filter((clip) => isLocomotion(characterFrom(rig, anatomy), rename(clip)));
        assert.deepEqual(found.map(({ name }) => name).sort(), walks.map(({ name }) => name).sort());
      }
      assert.match(
        likeliestWalk(characterFrom(rig, anatomy)).name,
        /(walk|walking|walking_a|march|anim_0)$/i,
      );
      for (const facts of clips.filter(({ locomotion }) => !locomotion)) {
        const { clip } = await open(path, facts.name);
        assert.equal(
          traceFeet(characterFrom(rig, anatomy), clip, 48).rootMotion,
          facts.rootMotion,
          facts.name,
        );
      }
    });

    it(`${path}: root motion, speed, heading and stance are as labelled`, async () => {
      for (const facts of walks) assertFacts(await open(path, facts.name), facts, 'as it is');
    });

    it(`${path}: they stay so when it is turned, scaled, shifted in time, resampled and repeated`, async () => {
      const facts =
        walks.find(({ speed, stance, loopGap }) => (speed || stance) && loopGap < 0.01) ?? walks[0];
      const walker = await open(path, facts.name);
      assertFacts(turnedAndScaled(walker, 250), facts, 'turned and scaled', 250);
      const changed = refilmed(walker, { shift: 0.37, keys: 50, repeats: 2 });
      assertFacts(changed, facts, 'refilmed');
      assert.equal(measure(changed).strides, 2 * measure(walker).strides);
    });
  }

  const reviewRig = async (name, clip) => review(await open(`rig-json/${name}/rig.json`, clip));

  it('bulwark has no error, and its attack is not blamed for standing still', async () => {
    assert.notEqual((await reviewRig('bulwark', 'walk')).verdict, 'fail');
    assert.equal((await reviewRig('bulwark', 'smash')).verdict, 'unjudged');
  });

  it('sentinel and aegis walk backward, and negating cures only aegis', async () => {
    const [sentinel] = (await reviewRig('sentinel', 'walk')).findings;
    const [aegis] = (await reviewRig('aegis', 'march')).findings;
    assert.deepEqual([sentinel.code, aegis.code], ['backward-walk', 'backward-walk']);
    assert.deepEqual(
      [sentinel, aegis].map(({ hint }) => hint.startsWith('Negate')),
      [false, true],
    );
  });

  it('scarab has clamped keys', async () => {
    assert.ok(codesOf(await reviewRig('scarab', 'walk')).includes('joint-limit'));
  });
});
