import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findUprighting } from '../../../src/anatomy/bearing.js';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { rotatedRig } from '../../../src/anatomy/rotated.js';
import { buildFigure, clipless, hungFromRoot, nameless, placed } from '../../support/figures.js';
import { both, human, MENAGERIE } from '../../support/menagerie.js';
import { review } from '../../support/review.js';

const BEAST = MENAGERIE['a beast with its tail on the floor'].rig;
const feetOf = (rig, { legs }) => legs.map(({ name, foot }) => `${name} ${rig.nodes[foot].name}`);

describe('a rig that is z up', () => {
  for (const [title, rig] of Object.entries({ biped: buildFigure(human()), beast: BEAST })) {
    it(`is stood up: ${title}`, () => {
      for (const tilt of [90, -90]) {
        const lying = placed(nameless(rig), { tilt });
        const anatomy = findAnatomy(rotatedRig(lying, findUprighting(lying)));
        assert.deepEqual([anatomy.forward, feetOf(rig, anatomy)], ['+z', feetOf(rig, findAnatomy(rig))]);
      }
    });
  }

  it('is not seen in any upright rig, on the origin or off it', () => {
    for (const [title, { rig }] of Object.entries(MENAGERIE)) {
      for (const variant of [rig, clipless(rig), placed(rig, { shift: [0, -0.7, 0] })]) {
        assert.equal(findUprighting(variant), undefined, title);
      }
    }
  });
});

describe('a beast that stands askew', () => {
  for (const [turn, forward] of [
    [30, '+z'],
    [-40, '+z'],
    [60, '+x'],
    [205, '-z'],
  ]) {
    it(`faces ${forward} at ${turn}°, and keeps its sides`, () => {
      const anatomy = findAnatomy(placed(nameless(BEAST), { turn }));
      assert.equal(anatomy.forward, forward);
      assert.deepEqual(feetOf(BEAST, anatomy), ['LF hand.L', 'RF hand.R', 'LH foot.L', 'RH foot.R']);
    });
  }
});

describe('a skeleton with no meshes', () => {
  it('has no legs in its foot controls', () => {
    const controls = both([
      { name: 'toeRoll', parent: 'root', at: [0.1, 0, 0.5], swing: [0.3, 0] },
      { name: 'heelRoll', parent: 'toeRoll', at: [0.1, 0, -0.2] },
      { name: 'target', parent: 'heelRoll', at: [0.1, 0.09, 0] },
    ]);
    const rig = buildFigure(human({ extras: controls }), 'bare');
    assert.deepEqual(feetOf(rig, findAnatomy(rig)), ['L toeEnd.L', 'R toeEnd.R']);
  });

  it('joins feet that hang off the root to shins with no end marker', () => {
    const parts = human().filter(({ name }) => !name.startsWith('toe'));
    const rig = hungFromRoot(buildFigure(parts, 'bare'), /^foot/);
    const anatomy = findAnatomy(rig);
    assert.deepEqual(feetOf(rig, anatomy), ['L foot.L', 'R foot.R']);
    assert.ok(Math.abs(anatomy.ground) < 1e-6 && Math.abs(anatomy.legLength - 0.95) < 1e-6);
  });
});

describe('a flat hierarchy', () => {
  it('gets no warning that the same walk does not get with its bones in chains', () => {
    const chained = buildFigure(human({ hand: [0.3, 0.8, 0] }));
    const [flat, usual] = [hungFromRoot(chained, /\.[LR]|spine|chest|head/), chained].map((rig) =>
      review({ rig, anatomy: findAnatomy(rig), clip: rig.clips[0] }, 'creature')
        .findings.filter(({ severity }) => severity !== 'info')
        .map(({ code }) => code),
    );
    assert.deepEqual(
      flat.filter((code) => !usual.includes(code)),
      [],
    );
  });
});
