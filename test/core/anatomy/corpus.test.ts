import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { findUprighting } from '../../../src/anatomy/bearing.js';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { readRig } from '../../../src/formats/read.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../support/corpus.js';
import { clipless, nameless, placed, shuffled } from '../../support/figures.js';

const COMPASS = ['+z', '+x', '-z', '-x'];

/** Hip heights at rest, and the segments of the hindmost legs, read from the files' joints. */
const BUILDS = {
  fox: [49.3, 3],
  'cesium-man': [0.614, 2],
  robot: [1.49, 2],
  kenney: [0.2, 1],
  mage: [0.519, 2],
  spider: [0.92, 3],
  horse: [2.36, 3],
  swat: [0.94, 2],
  kaiju: [0.983, 3],
  godot: [0.724, 1],
  bulwark: [33, 2],
  sentinel: [23, 2],
  scarab: [6, 2],
  aegis: [42, 2],
};

describe('third-party rigs', needsCorpus, () => {
  for (const file of corpusFiles().filter(({ ambiguous }) => !ambiguous)) {
    describe(file.path, () => {
      let rig;
      before(async () => ({ rig } = await readRig(corpusSource(file.path))));
      const check = (variant, quarters = 0, named = rig) => {
        const anatomy = findAnatomy(variant);
        assert.deepEqual(
          anatomy.legs.map(({ foot, side }) => [named.nodes[foot].name, side]),
          file.feet.map((foot, index) => [foot, file.sides[index]]),
        );
        assert.equal(anatomy.forward, COMPASS[(COMPASS.indexOf(file.forward) + quarters) % 4]);
        return anatomy;
      };

      it('has the known feet, sides, forward, leg length and segments', () => {
        const { legs, legLength } = check(rig);
        const [, [length, segments]] = Object.entries(BUILDS).find(([name]) => file.path.includes(name));
        assert.ok(Math.abs(legLength / length - 1) < 0.05, `${legLength}`);
        assert.equal(legs.at(-1).chain.length, segments);
      });

      it('needs no names', () => void check(nameless(rig)));
      it('needs no clips', () => void check(clipless(rig)));
      it('needs neither', () => void check(nameless(clipless(rig))));
      it('does not depend on node order', () => void check(shuffled(rig), 0, shuffled(rig)));

      it('can be at any scale', () => {
        for (const scale of [0.001, 1000]) check(placed(rig, { scale }));
      });

      if (file.format === 'rig-json') return;
      it('keeps its legs with no meshes', () => {
        const { legs, forward } = findAnatomy({ ...rig, meshes: [], bindings: [] });
        assert.deepEqual([forward, ...legs.map(({ side }) => side)], [file.forward, ...file.sides]);
        const hips = (found) => found.map(({ chain }) => rig.nodes[chain[0]].name);
        assert.deepEqual(hips(legs), hips(findAnatomy(rig).legs));
      });

      it('is stood up when it is z up, and never as it is', () => {
        for (const variant of [rig, clipless(rig)]) {
          assert.equal(findUprighting(variant), undefined);
          assert.ok(findUprighting(placed(variant, { tilt: 90 })));
        }
      });

      it('can face any way, anywhere, with no names or with no clips', () => {
        for (const quarters of [1, 2, 3]) {
          const moved = placed(rig, { turn: 90 * quarters, shift: [70, -30, 110] });
          check(nameless(moved), quarters);
          check(clipless(moved), quarters);
        }
      });
    });
  }
});
