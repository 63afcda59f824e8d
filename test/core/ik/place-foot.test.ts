import assert from 'node:assert/strict';
import { test } from 'node:test';
import { quat, vec3 } from 'gl-matrix';
import { characterFrom } from '../../../src/character/character.js';
import { Footprint } from '../../../src/ik/footprint.js';
import { createLegSolver } from '../../../src/ik/create-solver.js';
import { FootPlacer } from '../../../src/ik/place-foot.js';
import { RestPose } from '../../../src/rig/rest-pose.js';
import { originOf } from '../../../src/math/core.js';
import { compose, newTransform, transformPoint } from '../../../src/math/rigid-transform.js';
import { Pose } from '../../../src/rig/pose.js';
import { bindingMatrices, placeVertices } from '../../../src/rig/skinning.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** `place` moves the left foot by an offset on ground that is tilted by `ground`, and returns the pose. */
function footOf(design, options = {}, settings = {}) {
  const { rig, anatomy } = buildWalker(design, options);
  const [leg] = characterFrom(rig, anatomy).legs;
  const solver = createLegSolver(new RestPose(rig), {
    ...leg,
    ankle: [leg.ankle],
    poleVector: [0, 0, 1],
    forcePole: false,
  });
  const sole = new Footprint(leg.solePoints, leg.tread, [0, 0, 1]);
  const placer = new FootPlacer(solver, sole, {
    anchor: sole.centre,
    precision: { tolerance: 1e-5, maxSolves: 30 },
    ...settings,
  });
  const place = (offset, ground = newTransform()) => {
    const goal = compose(newTransform(), ground, { rotation: [0, 0, 0, 1], translation: offset });
    placer.place(ground, { goal, up: vec3.transformQuat([], [0, 1, 0], ground.rotation), height: offset[1] });
    const pose = new Pose(rig);
    solver.write(pose);
    return pose.updateWorld();
  };
  return { rig, leg, solver, placer, place };
}

for (const degrees of [0, 70]) {
  test(`a foot that a stiff ankle tilts keeps its centre and touches ground that slopes ${degrees}°`, () => {
    const stiff = structuredClone(LEGS.pitch);
    stiff.parts[2].joints = [['x', -2, 2]];
    const { rig, leg, solver, place } = footOf(stiff);
    const pose = place([0, 0.1, 0.3], {
      rotation: quat.fromEuler([], degrees, 0, 0),
      translation: [0, 0, 0],
    });
    const foot = new RestPose(rig).motionOf(pose, leg.foot, newTransform());
    const heights = placeVertices(leg.sole, bindingMatrices(leg.sole.bindings, pose)).map(
      (vertex) => vertex[1],
    );
    assert.ok(solver.result.ankleShortfall > 0.1);
    near(Math.min(...heights), 0.1, 1e-4);
    near(transformPoint([], foot, leg.tread)[2], leg.tread[2] + 0.3, 1e-4);
  });
}

test('an ankle is kept below the hip, and the rest is a miss', () => {
  const { leg, solver, placer, place } = footOf(LEGS.pitch, { free: true }, { minDepth: 0.4 });
  near(originOf(place([0, 0.8, 0]).world[leg.ankle])[1], 0.6, 1e-9);
  near(solver.result.miss, 0.3, 1e-9);
  near(vec3.length(placer.ankleOffset), 0, 0);
});
