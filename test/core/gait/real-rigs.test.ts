import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { judgeClip } from '../../../src/analysis/judge.js';
import { measureClip } from '../../../src/analysis/measure.js';
import { createCharacter } from '../../../src/character/character.js';
import { check } from '../../../src/core-node.js';
import { readRig } from '../../../src/formats/read.js';
import { generateGait } from '../../../src/gait/generate.js';
import { loadWalker, WALKER_NAMES } from '../../../src/walkers/index.js';
import { corpusFiles, corpusFolder, corpusSource, needsCorpus } from '../../support/corpus.js';
import { probeGait } from '../../support/gait-probe.js';

describe('gaits on the built-in walkers', () => {
  for (const name of WALKER_NAMES) {
    it(`${name} walks and runs with nothing to warn of`, async () => {
      const { rig } = await loadWalker(name);
      const character = createCharacter(rig);
      for (const gait of ['walk', 'run']) {
        const generated = generateGait(character, { gait, profile: 'machine' });
        const measurement = measureClip(character, generated.clip, generated);
        const { findings, legs } = judgeClip(character, generated.clip, measurement, {
          generated,
          declared: generated,
        });
        assert.deepEqual(
          findings.filter(({ severity }) => severity !== 'info'),
          [],
        );
        assert.ok(legs.every(({ slide }) => slide < 0.01));
      }
    });
  }

  it('plants the strider at every heading', async () => {
    const { rig } = await loadWalker('strider');
    const character = createCharacter(rig);
    for (let heading = -150; heading <= 180; heading += 30) {
      const { slide, depth } = probeGait(
        rig,
        character,
        generateGait(character, { gait: 'walk', heading, profile: 'machine' }),
      );
      assert.ok(slide < 0.01 && depth < 0.002, `${heading}°: slide ${slide}, depth ${depth}`);
    }
  });
});

describe('gaits on the corpus', needsCorpus, () => {
  for (const { path } of corpusFiles(['glb', 'gltf', 'rig-json', 'bbmodel'])) {
    it(`${path} walks and runs on planted feet`, async () => {
      const { rig } = await readRig(corpusSource(path));
      const character = createCharacter(rig);
      const { profile } = rig.conventions;
      for (const gait of ['walk', 'run']) {
        const generated = generateGait(character, { gait, profile });
        const { slide, depth } = probeGait(rig, character, generated);
        assert.deepEqual(generated.misses, []);
        assert.ok(
          slide < (profile === 'machine' ? 0.01 : 0.03) && depth < 0.003,
          `${gait}: slide ${slide}, depth ${depth}`,
        );
        assert.ok(generated.clip.duration > 0.25);
      }
    });
  }

  for (const { path } of corpusFiles(['rig-json', 'bbmodel'])) {
    it(`${path} is given a walk that ${path.endsWith('.json') ? 'does not fail' : 'passes'}`, async () => {
      const [{ verdict }] = (await check(join(corpusFolder, path), { gait: 'walk' })).clips;
      assert.ok(verdict === 'pass' || (verdict === 'warn' && path.endsWith('.json')), verdict);
    });
  }

  it('lets a fox and a horse stride out', async () => {
    for (const name of ['fox', 'quaternius-horse']) {
      for (const [gait, least] of [
        ['walk', 1.1],
        ['gallop', 2.2],
      ] as const) {
        const { rig, clips } = await check(join(corpusFolder, `gltf/${name}.glb`), { gait });
        assert.ok(clips[0].verdict === 'pass' && clips[0].stride / rig.legLength > least, `${name} ${gait}`);
      }
    }
  });
});
