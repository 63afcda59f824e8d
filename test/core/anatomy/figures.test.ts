import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { clipless, nameless, placed, shuffled } from '../../support/figures.js';
import { MENAGERIE } from '../../support/menagerie.js';

const FORWARDS = { 0: '+z', 90: '+x', 180: '-z', 270: '-x' };

/** Legs as `side chain | ankle | foot`, by the names that `rig` has. */
function describeLegs(rig, { legs }) {
  const name = (node) => rig.nodes[node]?.name ?? [];
  return legs.map(({ side, chain, ankle, foot }) =>
    [side, ...chain.map(name), '|', name(ankle), '|', name(foot)].flat().join(' '),
  );
}

function expectedLegs(legs) {
  return legs.flatMap((leg) => [
    `left ${leg.replace(/\w+/g, '$&.L')}`,
    `right ${leg.replace(/\w+/g, '$&.R')}`,
  ]);
}

const sidesAndParts = (legs) => legs.map((leg) => leg.replace(/ .*\|/, '').replace(' group', ''));

for (const [title, { rig, legs, count, legLength, needsClips }] of Object.entries(MENAGERIE)) {
  describe(title, () => {
    const check = (anatomy, forward, { named = rig, simplify = (list) => list } = {}) => {
      if (legs) assert.deepEqual(simplify(describeLegs(named, anatomy)), simplify(expectedLegs(legs)));
      else assert.equal(anatomy.legs.length, count);
      if (count !== 0) assert.equal(anatomy.forward, forward);
      assert.ok(anatomy.legLength > 0 && Number.isFinite(anatomy.legLength + anatomy.ground));
    };

    it('is read as built', () => {
      const anatomy = findAnatomy(rig);
      check(anatomy, '+z');
      if (legLength) assert.ok(Math.abs(anatomy.legLength / legLength - 1) < 0.01, `${anatomy.legLength}`);
    });

    it('needs no clips or names', () => {
      check(findAnatomy(nameless(clipless(rig))), '+z', needsClips && { simplify: sidesAndParts });
    });

    it('does not depend on the order of its nodes', () => {
      const named = shuffled(rig);
      check(findAnatomy(named), '+z', { named });
    });

    it('is the same with no names, turned, scaled and shifted', () => {
      const upright = findAnatomy(rig);
      const coordinate = fc.integer({ min: -20, max: 20 });
      const placing = [fc.constantFrom(0.001, 1, 1000), fc.tuple(coordinate, coordinate, coordinate)];
      for (const turn of [90, 180, 270]) {
        const property = fc.property(...placing, (scale, steps) => {
          const shift = steps.map((step) => step * scale);
          const anatomy = findAnatomy(nameless(placed(rig, { turn, scale, shift })));
          check(anatomy, FORWARDS[turn]);
          if (count === 0) return;
          assert.ok(Math.abs(anatomy.legLength / scale / upright.legLength - 1) < 1e-3);
          assert.ok(Math.abs((anatomy.ground - shift[1]) / scale - upright.ground) < 1e-3);
        });
        fc.assert(property, { seed: turn, numRuns: 2, endOnFailure: true });
      }
    });
  });
}
