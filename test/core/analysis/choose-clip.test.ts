import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { likeliestWalk } from '../../../src/analysis/choose-clip.js';
import { isLocomotion } from '../../../src/analysis/locomotion.js';
import { characterFrom } from '../../../src/character/character.js';
import { formulaWalk, pendulum } from '../../support/formula-walk.js';

const { rig, anatomy } = formulaWalk();
const clipOf = (name, changes) => formulaWalk({ ...changes, name }).clip;
const STILL = { stride: 0, clearance: 0 };
const RUN = { duty: 0.35, period: 0.6, stride: 1.1 };
const lunge = (_, { leg, phase }) => [0, 0, leg ? 0 : 0.4 * Math.sin(Math.PI * phase)];

describe('isLocomotion', () => {
  for (const [expected, what, clip] of [
    [true, 'an unnamed walk', clipOf('Take 001')],
    [true, 'a walk that is called an idle', clipOf('idle')],
    [true, 'an unnamed hop', clipOf('a', { touchDowns: [0, 0] })],
    [true, 'an unnamed pendulum', clipOf('a', { bendLeg: pendulum })],
    [true, 'a shuffle that is called a walk', clipOf('mob.walk', { clearance: 0, stride: 0.1 })],
    [true, 'a run with an attack on top', clipOf('RunAttack', RUN)],
    [false, 'a swing of the legs that is called a dance', clipOf('Dance', { bendLeg: pendulum })],
    [false, 'a hop that is called a jump', clipOf('Jump', { touchDowns: [0, 0] })],
    [false, 'an idle that is called a walk', clipOf('walk', STILL)],
    [false, 'a lunge by a creature called a walker', clipOf('walker_stab', { ...STILL, moveFoot: lunge })],
    [false, 'an unnamed lunge', clipOf('a', { ...STILL, moveFoot: lunge })],
    [
      false,
      'an unnamed dodge',
      clipOf('a', { ...STILL, moveBody: (phase) => ({ x: phase ** 2, y: phase * (1 - phase) }) }),
    ],
    [false, 'an unnamed spin', clipOf('a', { moveBody: (phase) => ({ yaw: 2 * Math.PI * phase }) })],
    [false, 'paddling in the air', clipOf('a', { moveBody: () => ({ y: 1 }) })],
  ]) {
    it(`is ${expected} of ${what}`, () =>
      assert.equal(isLocomotion(characterFrom(rig, anatomy), clip), expected));
  }
});

describe('likeliestWalk', () => {
  const choose = (...clips) => likeliestWalk(characterFrom(rig, anatomy), clips)?.name;

  it('prefers the plainest forward walk', () => {
    const others = [clipOf('Run', RUN), clipOf('Walk', { heading: 180 }), clipOf('Walk_Carry_Box')];
    assert.equal(choose(...others, clipOf('Rig|Walk')), 'Rig|Walk');
  });

  it('goes by motion when the names say nothing', () => {
    const clips = [
      clipOf('a', STILL),
      clipOf('b', { heading: 90, stride: 0.3 }),
      clipOf('c', RUN),
      clipOf('d'),
    ];
    assert.equal(choose(...clips), 'd');
    assert.equal(choose(...clips.slice(0, 3)), 'c');
    assert.equal(choose(...clips.slice(0, 2)), 'b');
    assert.equal(choose(clips[0]), undefined);
  });

  it('poses no other clip once a named walk goes forward', () => {
    const unread = {
      name: 'Attack',
      duration: 1,
      get tracks() {
        throw new Error('It was posed.');
      },
    };
    assert.equal(choose(unread, clipOf('Walk')), 'Walk');
  });
});

describe('likeliestWalk with less to go on', () => {
  const nameOfBest = (clips, found = anatomy) => likeliestWalk(characterFrom({ ...rig, clips }, found))?.name;

  it('goes by names when there are no legs', () => {
    const clips = ['Idle', 'Run', 'Walk_Back', 'Walk'].map((name) => clipOf(name));
    const legless = { ...anatomy, legs: [] };
    assert.equal(nameOfBest(clips, legless), 'Walk');
    assert.equal(nameOfBest(clips.slice(0, 3), legless), 'Run');
    assert.equal(nameOfBest(clips.slice(0, 1), legless), undefined);
  });

  it('takes the walk over the run when neither is named', () => {
    assert.equal(nameOfBest([clipOf('a', RUN), clipOf('b'), clipOf('c', RUN)]), 'b');
  });

  it('takes the walk of a rig that stands askew over a swing that shows no heading', () => {
    assert.equal(nameOfBest([clipOf('Run', { bendLeg: pendulum }), clipOf('Walk', { heading: 30 })]), 'Walk');
  });
});
