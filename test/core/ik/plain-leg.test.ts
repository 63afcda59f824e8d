import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { characterFrom } from '../../../src/character/character.js';
import { createControlRig } from '../../../src/gait/control-rig.js';
import { newTransform, pin } from '../../../src/math/rigid-transform.js';
import { Pose } from '../../../src/rig/pose.js';
import { loadWalker } from '../../../src/walkers/index.js';

const triple = (most) => fc.array(fc.integer({ min: -most, max: most }), { minLength: 3, maxLength: 3 });

for (const name of ['hound', 'spider']) {
  test(`the short cut poses the ${name}'s legs as the general solver does`, async () => {
    const { rig } = await loadWalker(name);
    const anatomy = findAnatomy(rig);
    // A limit on reach, however far off, rules the short cut out.
    const legs = anatomy.legs.map(({ foot }) => ({ foot: rig.nodes[foot].name, reach: 1e9 }));
    const figures = [{}, { legs }].map((settings) => createControlRig(characterFrom(rig, anatomy), settings));
    assert.deepEqual(
      figures.map(({ limbs }) => limbs.every(({ solver }) => solver.plain)),
      [true, false],
    );
    const property = fc.property(
      fc.nat(legs.length - 1),
      triple(12),
      triple(40),
      triple(10),
      (leg, shift, turn, tilt) => {
        const [carrier, goal] = [newTransform(), newTransform()];
        const { tread } = anatomy.legs[leg];
        quat.fromEuler(carrier.rotation, ...tilt);
        quat.fromEuler(goal.rotation, ...turn);
        pin(
          goal,
          tread,
          tread.map((value, axis) => value + shift[axis]),
        );
        const [quick, general] = figures.map(({ limbs }) => {
          const { solver } = limbs[leg];
          const pose = new Pose(rig);
          solver.solve(carrier, goal);
          solver.write(pose);
          return [
            ...pose.jointValues,
            ...solver.result.shin.translation,
            ...solver.result.foot.translation,
            solver.result.miss,
          ];
        });
        quick.forEach((value, index) => assert.ok(Math.abs(value - general[index]) < 1e-6));
      },
    );
    fc.assert(property, { seed: 5 });
  });
}
