import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { BallJointLegSolver } from '../../../src/ik/ball-joint-leg.js';
import { transformPoint, newTransform, pin } from '../../../src/math/rigid-transform.js';
import { RestPose } from '../../../src/rig/rest-pose.js';
import { Pose } from '../../../src/rig/pose.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';
import { assertNear } from '../../support/model-files.js';

const triple = (most) => fc.array(fc.integer({ min: -most, max: most }), { minLength: 3, maxLength: 3 });
const [hip, , ankle] = LEGS.straight.parts;
const DESIGNS = {
  bent: LEGS.pitch,
  'straight and bowed': { parts: [hip, { at: [0.015, 0.55, 0], joints: [] }, ankle] },
  sprawled: { ...LEGS.sprawled, parts: LEGS.sprawled.parts.slice(1) },
};

function solverOf({
  rig,
  anatomy: {
    legs: [leg],
  },
}) {
  const layout = { ...leg, ankle: leg.ankle < 0 ? [] : [leg.ankle], knee: [0, 0, 1], insists: false };
  return new BallJointLegSolver(new RestPose(rig), layout);
}

for (const [name, design] of Object.entries(DESIGNS)) {
  test(`the short cut poses a ${name} free leg as the general solver does`, () => {
    const walker = buildWalker(design, { free: true, skewed: true, rootScale: [-100, 100, 100] });
    const [quick, general] = [solverOf(walker), Object.assign(solverOf(walker), { pair: undefined })];
    let cuts = 0;
    const property = fc.property(triple(40), triple(180), triple(180), (shift, turn, tilt) => {
      const [carrier, goal] = [newTransform(), newTransform()];
      quat.fromEuler(carrier.rotation, ...tilt);
      vec3.copy(carrier.translation, shift);
      quat.fromEuler(goal.rotation, ...turn);
      pin(goal, quick.tip, transformPoint([0, 0, 0], carrier, vec3.scaleAndAdd([], quick.tip, shift, 0.01)));
      const [actual, expected] = [quick, general].map((solver) => {
        const pose = new Pose(walker.rig);
        solver.solve(carrier, goal);
        solver.write(pose);
        const { shin, foot, miss } = solver.result;
        const moved = [shin, foot].flatMap((motion) => transformPoint([0, 0, 0], motion, [1, 2, 3]));
        return [...pose.updateWorld().world.flat(), ...moved, miss];
      });
      assertNear(actual, expected, 1e-8);
      cuts += Number(quick.wasPair);
    });
    fc.assert(property, { seed: 5 });
    assert.ok(cuts > 25, `only ${cuts} of 100 targets took the short cut`);
  });
}

test('there is no short cut under a parent that is scaled unevenly', () => {
  assert.equal(solverOf(buildWalker(LEGS.pitch, { free: true, rootScale: [1, 1.1, 1] })).pair, undefined);
});
