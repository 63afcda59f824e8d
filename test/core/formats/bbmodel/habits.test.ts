import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { check } from '../../../../src/core-node.js';
import { toBytes } from '../../../support/model-files.js';
import { animation, cube, group, key, project } from './project.js';

const swing = (sign) => [1, -1, 1].map((way, at) => key('rotation', at / 2, [25 * sign * way, 0, 0]));

function leg(name, x, z, fields = {}) {
  return group(name, [x, 12, z], [cube([x - 2, 0, z - 2], [x + 2, 12, z + 2], fields)], fields);
}

function checkWith(parts, keys, others = []) {
  const trunk = group('trunk', [0, 12, 0], parts);
  return check(toBytes(project([trunk], { animations: [animation('walk', 1, keys), ...others] })));
}

/** As the editor does it: with a group, all that is in it. */
const hide = (part) => ({
  ...part,
  visibility: false,
  ...(part.children && { children: part.children.map(hide) }),
});

describe('a project as animators save it', () => {
  const torso = cube([-4, 12, -2], [4, 30, 2]);
  const biped = [torso, leg('a', 2, 0), leg('b', -2, 0)];
  const steps = { a: swing(1), b: swing(-1) };

  it('shows a project in which everything is hidden', async () => {
    const hidden = hide(group('all', [0, 0, 0], biped));
    const { rig, warnings } = await check(toBytes(project([hidden])));
    assert.equal(rig.legs.length, 2);
    assert.match(warnings.join(), /Everything is hidden/);
  });

  it('shows a leg that was hidden for editing, but not one that no walk moves or that is not exported', async () => {
    const beast = (change) => [
      cube([-5, 12, -12], [5, 20, 12]),
      ...[leg('leg1', 3, -9), leg('leg2', -3, -9), change(leg('leg3', 3, 9)), change(leg('leg4', -3, 9))],
    ];
    const front = { leg1: swing(1), leg2: swing(-1) };
    const all = { ...front, leg3: swing(-1), leg4: swing(1) };
    const shown = await checkWith(beast(hide), all);
    assert.equal(shown.rig.legs.length, 4);
    assert.match(shown.warnings.join(), /hidden in the editor.*"leg3", "leg4"/);
    assert.equal((await checkWith(beast(hide), front)).rig.legs.length, 2);
    assert.equal(
      (
        await checkWith(
          beast((part) => ({ ...part, export: false })),
          all,
        )
      ).rig.legs.length,
      2,
    );
  });

  it('is not blamed for a strip of floor that is keyed to slide under it', async () => {
    const strip = group('strip', [0, 0, 0], [cube([-8, -1, -40], [8, 0, 40])]);
    const slide = [key('position', 0, [0, 0, 0]), key('position', 1, [0, 0, 20])];
    const report = await checkWith([...biped, strip], { ...steps, strip: slide });
    assert.equal(report.clips[0].verdict, 'pass');
    assert.match(report.warnings.join(), /Scenery.*"cube"|Scenery.*"strip"/);
  });

  it('is not turned round by a long weapon at its side', async () => {
    const lance = group(
      'arm',
      [6, 26, 0],
      [cube([4, 16, -2], [8, 28, 2]), ...[3, 8, 13, 18].map((z) => cube([5, 16, z], [9, 36, z + 4]))],
    );
    const arm = group('other', [-6, 26, 0], [cube([-8, 16, -2], [-4, 28, 2])]);
    assert.equal((await checkWith([...biped, lance, arm], { ...steps, arm: swing(-1) })).rig.forward, '-z');
  });

  it('has only its walks judged, beside actions in which the legs move too', async () => {
    const lunge = { a: swing(1).slice(0, 2), b: swing(-1).slice(0, 2) };
    const actions = [
      animation('stomp', 1, steps, { loop: 'once' }),
      ...['sprintjumpup', 'axe_swing_sneak_one'].map((name) => animation(name, 0.5, lunge)),
      animation('sneak', 1, { trunk: [key('rotation', 0, [20, 0, 0])] }),
      animation('crouchwalk', 0.5, lunge),
    ];
    const { clips } = await checkWith(biped, steps, actions);
    assert.deepEqual(
      clips.map(({ name }) => name),
      ['walk', 'crouchwalk'],
    );
  });
});
