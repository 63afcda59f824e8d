import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { buildFigure } from '../../support/figures.js';
import { both, MENAGERIE, run } from '../../support/menagerie.js';

const man = MENAGERIE['twist bones beside the chain, and IK bones'].rig;
const beast = MENAGERIE['a beast with its tail on the floor'].rig;

/** Legs as `name hip foot`. */
function legsOf(rig, legs, others = {}) {
  const hints = legs?.map((leg) => (typeof leg === 'string' ? { foot: leg } : leg));
  return findAnatomy(rig, { legs: hints, ...others }).legs.map(
    ({ name, chain, foot }) => `${name} ${rig.nodes[chain[0]].name} ${rig.nodes[foot].name}`,
  );
}

describe('hinted legs', () => {
  it('are put in order, whatever order they came in', () => {
    assert.deepEqual(legsOf(beast, ['foot.R', 'hand.L', 'foot.L', 'hand.R']), [
      'LF arm.L hand.L',
      'RF arm.R hand.R',
      'LH thigh.L foot.L',
      'RH thigh.R foot.R',
    ]);
  });

  it('replace those that would be found', () => {
    assert.deepEqual(legsOf(beast, ['foot.R', 'foot.L']), ['L thigh.L foot.L', 'R thigh.R foot.R']);
  });

  for (const part of ['foot', 'toe', 'toeEnd', 'ikFoot', 'shin', 'thigh']) {
    it(`can be named by their ${part}`, () => {
      assert.deepEqual(legsOf(man, [`${part}.L`, `${part}.R`]), ['L thigh.L toe.L', 'R thigh.R toe.R']);
    });
  }

  it('count a foot that is named twice once', () => {
    assert.equal(legsOf(man, ['foot.L', 'toe.L', 'foot.R']).length, 2);
  });

  it('can be limbs that would be refused', () => {
    const ape = MENAGERIE['arms that hang to the floor'].rig;
    assert.deepEqual(legsOf(ape, ['hand.L', 'hand.R', 'foot.L', 'foot.R']).slice(2), [
      'LH arm.L hand.L',
      'RH arm.R hand.R',
    ]);
    assert.equal(legsOf(beast, ['tail3', 'foot.L', 'foot.R']).at(-1), 'LH tail tail3');
  });

  it('find the chain of a foot that hangs off the root', () => {
    const { rig } = MENAGERIE['feet that hang off the root'];
    assert.deepEqual(legsOf(rig, ['foot.R']), ['R thigh.R toe.R']);
  });

  it('start at the hip that is given', () => {
    const legs = [
      { foot: 'hand.L', hip: 'scapula.L' },
      { foot: 'hand.R', hip: 'forearm.R' },
    ];
    assert.deepEqual(legsOf(beast, legs), ['L scapula.L hand.L', 'R forearm.R hand.R']);
  });

  it('take a stated side and end over their position', () => {
    const legs = [
      { foot: 'hand.L', side: 'right', end: 'hind' },
      { foot: 'hand.R', side: 'left', end: 'hind' },
      { foot: 'foot.L', side: 'right' },
      { foot: 'foot.R', side: 'left' },
    ];
    assert.deepEqual(legsOf(beast, legs), [
      'LF thigh.R foot.R',
      'RF thigh.L foot.L',
      'LH arm.R hand.R',
      'RH arm.L hand.L',
    ]);
  });

  it('keep a stated end that has no leg opposite', () => {
    const legs = ['hand.L', 'foot.L', { foot: 'hand.R', end: 'hind' }];
    assert.deepEqual(legsOf(beast, legs), ['LF arm.L hand.L', 'LH thigh.L foot.L', 'RH arm.R hand.R']);
  });

  it('take side and end from their names only where position does not tell', () => {
    const post = (name) => run('root', { [name]: [0, 1, 0] }, [0, 0, 0]);
    const names = ['leg_RH', 'frontLeft', 'LH', 'R1'];
    const stacked = buildFigure([{ name: 'root', at: [0, 0, 0] }, ...names.flatMap(post)]);
    assert.deepEqual(legsOf(stacked, names), [
      'LF frontLeft frontLeft',
      'RF R1 R1',
      'LH LH LH',
      'RH leg_RH leg_RH',
    ]);

    const swapped = buildFigure([
      { name: 'root', at: [0, 0, 0] },
      ...both(run('root', { leg: [-0.2, 1, 0] }, [-0.2, 0, 0])),
    ]);
    assert.deepEqual(legsOf(swapped, ['leg.L', 'leg.R'], { forward: '+z' }), [
      'L leg.R leg.R',
      'R leg.L leg.L',
    ]);
  });
});

describe('other hints', () => {
  it('forward turns the sides and ends with it', () => {
    assert.equal(legsOf(beast, undefined, { forward: '-z' })[0], 'LF thigh.R foot.R');
  });

  it('body replaces the carrier of the hips', () => {
    assert.equal(beast.nodes[findAnatomy(beast).body].name, 'hips');
    assert.equal(beast.nodes[findAnatomy(beast, { body: 'root' }).body].name, 'root');
  });
});

describe('a hint that does not fit the rig', () => {
  it('is refused with the nearest names', () => {
    for (const hints of [
      { legs: [{ foot: 'Foot_L' }] },
      { body: 'Foot_L' },
      { legs: [{ foot: 'toe.L', hip: 'Foot_L' }] },
    ]) {
      assert.throws(() => findAnatomy(man, hints), {
        code: 'unknown-node',
        message: /"Foot_L".* are "foot\.L", /,
      });
    }
  });

  it('is refused when the hip is on another leg', () => {
    assert.throws(() => legsOf(man, [{ foot: 'foot.L', hip: 'thigh.R' }]), {
      code: 'unknown-node',
      message: /not above/,
    });
  });
});
