import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createCharacter } from '../../../src/character/character.js';
import { createControlRig } from '../../../src/gait/control-rig.js';
import { generateGait } from '../../../src/gait/generate.js';
import { chooseMotion } from '../../../src/pipeline/motion.js';
import { reviewMotion } from '../../../src/pipeline/review.js';
import { placed } from '../../support/figures.js';
import { MENAGERIE } from '../../support/menagerie.js';

const { rig: human } = MENAGERIE['a humanoid in a T-pose'];

async function reportOn(rig, settings) {
  const character = createCharacter(rig);
  return reviewMotion(character, await chooseMotion(character, settings), settings).report;
}

describe('a rig that lies down until a clip stands it up', () => {
  const [clip] = human.clips;
  const standUp = {
    kind: 'rotation',
    target: human.nodes.length,
    interpolation: 'step',
    times: Float32Array.of(0),
    values: Float32Array.of(0, 0, 0, 1),
  };
  const lying = { ...placed(human, { tilt: 90 }), clips: [{ ...clip, tracks: [...clip.tracks, standUp] }] };

  it('walks a gait', async () => {
    const { verdict, gait, speed } = await reportOn(lying, { gait: 'walk', speed: 0.8 });
    assert.deepEqual([verdict, gait], ['pass', 'biped_walk']);
    assert.ok(Math.abs(speed - 0.8) < 0.01, `speed ${speed}`);
  });

  it('is judged in its standing pose, just as if it stood at rest', async () => {
    const settings = { gait: 'walk', profile: 'machine' };
    const faultsOf = ({ findings }) => findings.map(({ code, leg }) => `${code} ${leg}`);
    const stoodUp = { ...lying, clips: [{ ...clip, tracks: [standUp] }] };
    assert.ok(createCharacter(stoodUp).standing);
    assert.deepEqual(
      faultsOf(await reportOn(stoodUp, settings)),
      faultsOf(await reportOn({ ...human, clips: [] }, settings)),
    );
  });
});

describe('a character', () => {
  it('names the knee, the toe, the arms and the back', () => {
    const { legs, upperBody } = createCharacter(human);
    const nameOf = (node) => human.nodes[node].name;
    const [{ knee, ankle, toe }] = legs;
    assert.deepEqual([knee[0].node, knee[1].node, ankle, toe].map(nameOf), [
      'thigh.L',
      'shin.L',
      'foot.L',
      'toe.L',
    ]);
    assert.deepEqual(
      upperBody.arms.map(({ shoulder }) => nameOf(shoulder)),
      ['arm.L', 'arm.R'],
    );
    assert.equal(nameOf(upperBody.back[0]), 'spine');
  });

  it('is left as it was by the jobs that move it, which share no state', () => {
    const character = createCharacter(human);
    const before = structuredClone(character);
    generateGait(character, { gait: 'run', heading: 40, profile: 'creature' });
    assert.deepEqual(structuredClone(character), before);
    const [first, second] = [createControlRig(character, {}), createControlRig(character, {})];
    assert.notEqual(first.pose, second.pose);
    assert.notEqual(first.limbs[0].solver, second.limbs[0].solver);
  });
});
