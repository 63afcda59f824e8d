import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeClip } from '../../../src/analysis/judge.js';
import { measureClip } from '../../../src/analysis/measure.js';
import { createCharacter } from '../../../src/character/character.js';
import { readRig } from '../../../src/formats/read.js';
import { generateGait } from '../../../src/gait/generate.js';
import { loadWalker, WALKER_NAMES } from '../../../src/walkers/index.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../support/corpus.js';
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

/** Rigs whose legs cannot reach their targets: why, and the slide in strides that this leaves in a walk and a run. */
const STIFF = {
  'gltf/blockbench-frog.gltf': { causes: ['no-knee'], walk: 0.64, run: 0.37 },
  'gltf/godot-enemy.glb': { causes: ['no-knee'], walk: 0, run: 0 },
  'rig-json/scarab/rig.json': { causes: ['joint-limit'], walk: 0.036, run: 0.01 },
};

describe('gaits on the corpus', needsCorpus, () => {
  for (const { path } of corpusFiles()) {
    const stiff = STIFF[path];
    it(`${path} ${stiff ? 'misses its targets as it is known to' : 'walks and runs on planted feet'}`, async () => {
      const { rig } = await readRig(corpusSource(path));
      const character = createCharacter(rig);
      const { profile } = rig.conventions;
      for (const gait of ['walk', 'run']) {
        const generated = generateGait(character, { gait, profile });
        const { slide, depth } = probeGait(rig, character, generated);
        assert.deepEqual([...new Set(generated.misses.map(({ cause }) => cause))], stiff?.causes ?? []);
        const leeway = stiff || profile === 'machine' ? 0.01 : 0.03;
        assert.ok(
          Math.abs(slide - (stiff?.[gait] ?? 0)) < leeway && depth < 0.003,
          `${gait}: slide ${slide}, depth ${depth}`,
        );
      }
    });
  }
});
