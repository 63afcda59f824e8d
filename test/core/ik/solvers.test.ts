import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { createLegSolver } from '../../../src/ik/create-solver.js';
import { transformPoint, newTransform, pin } from '../../../src/math/rigid-transform.js';
import { RestPose } from '../../../src/rig/rest-pose.js';
import { originOf, toDegrees } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../../src/rig/skinning.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';

/** The left leg of a walker. `reach` moves its foot by an offset and returns the pose that the solver writes. */
function legOf(design, options = {}, layout = {}) {
  const { rig, anatomy } = buildWalker(design, options);
  const [leg] = anatomy.legs;
  const ankle = leg.ankle < 0 ? [] : [leg.ankle];
  const solver = createLegSolver(new RestPose(rig), {
    ...leg,
    ankle,
    poleVector: [0, 0, 1],
    forcePole: false,
    ...layout,
  });
  const reach = (offset, turn = [0, 0, 0, 1]) => {
    const goal = { rotation: turn, translation: [0, 0, 0] };
    pin(goal, solver.effector, vec3.add([], solver.effector, offset));
    const pose = new Pose(rig);
    solver.solve(newTransform(), goal);
    solver.write(pose);
    return Object.assign(pose.updateWorld(), { goal });
  };
  const corners = (pose) =>
    Array.from({ length: leg.sole.positions.length / 3 }, (_, vertex) =>
      placeVertex(leg.sole, vertex, bindingMatrices(leg.sole.bindings, pose), [0, 0, 0]),
    );
  const soleError = (pose) => {
    const wanted = corners(new Pose(rig)).map((corner) => transformPoint([0, 0, 0], pose.goal, corner));
    return Math.max(...corners(pose).map((corner, index) => vec3.distance(corner, wanted[index])));
  };
  return { rig, leg, solver, reach, soleError };
}

const within = (min, max) => fc.double({ min, max, noNaN: true });
const seeded = { seed: 7, numRuns: 60, endOnFailure: true };
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

describe('two bones', () => {
  const equalBones = {
    parts: [
      { at: [0, 1, 0], joints: ['x'] },
      { at: [0, 0.5, 0], joints: ['x'] },
    ],
    tip: [0, 0, 0],
  };

  for (const free of [false, true]) {
    it(`gives the textbook angles for bones of 0.5 and a target at (0.1, -0.8), ${free ? 'free' : 'hinged'}`, () => {
      const { leg, reach } = legOf(equalBones, { free });
      const knee = originOf(reach([0, 0.2, 0.1]).world[leg.chain[1]]);
      const thigh = toDegrees(Math.atan2(knee[1] - 1, knee[2]));
      near(thigh, -46.604, 1e-3);
      near(toDegrees(Math.atan2(0.2 - knee[1], 0.1 - knee[2])) - thigh, -72.542, 1e-3);
    });

    it(`stops at 0.985 of its length and reports the rest, ${free ? 'free' : 'hinged'}`, () => {
      const { solver, reach } = legOf(equalBones, { free });
      reach([0, -0.2, 0]);
      near(solver.result.miss, 0.215, 1e-9);
      assert.equal(solver.result.cause, 'reach');
    });

    it(`keeps a bent knee's direction whatever is asked, ${free ? 'free' : 'hinged'}`, () => {
      const { leg, reach } = legOf(LEGS.reverse, { free }, { forcePole: true });
      assert.ok(originOf(reach([0, 0.3, 0]).world[leg.chain[1]])[2] < -0.3);
    });
  }

  it('bends a straight knee the way its limits allow', () => {
    const [hip, knee] = equalBones.parts;
    const { leg, reach } = legOf({ ...equalBones, parts: [hip, { ...knee, joints: [['x', -90, 5]] }] });
    assert.ok(originOf(reach([0, 0.2, 0]).world[leg.chain[1]])[2] < -0.25);
  });

  it('bends a free knee about one axis, with no twist', () => {
    const { leg, reach } = legOf(LEGS.pitch, { free: true });
    const [, y, z] = reach([0.3, 0.3, -0.4], quat.fromEuler([], 0, 30, 0)).rotations[leg.chain[1]];
    near(Math.hypot(y, z), 0, 1e-9);
  });
});

describe('any chain', () => {
  const hostile = { free: true, skewed: true, rootScale: [-100, 100, 100] };
  const cases = [
    ...['roll', 'rollLast', 'yawRoll', 'rollYaw', 'piston', 'sprawled', 'hock', 'long'].map((name) => [
      name,
      { skewed: true },
    ]),
    ...['pitch', 'straight', 'twisted', 'sprawled', 'hock', 'long'].map((name) => [name, hostile]),
    ['hock', { ...hostile, detached: true }],
  ];
  for (const [name, options] of cases) {
    it(`places a level foot: ${name} ${Object.keys(options)}`, () => {
      const { solver, reach, soleError } = legOf(LEGS[name], options);
      fc.assert(
        fc.property(within(-0.15, 0.15), within(0.1, 0.3), within(-0.25, 0.25), (x, y, z) => {
          // Two ankle hinges leave the foot level but let it swivel with the shin.
          const swivel = name === 'rollLast' ? 0.05 : 0;
          near(soleError(reach([x, y, z])), 0, 1e-3 + swivel);
          near(solver.result.miss, 0, 1e-3);
        }),
        seeded,
      );
    });
  }

  it('never leaves the limits, and reports the miss that the pose really has', () => {
    const limited = structuredClone(LEGS.hock);
    for (const part of limited.parts) part.joints = part.joints.map((axis) => [axis, -20, 25]);
    const { rig, leg, solver, reach } = legOf(limited, { skewed: true });
    fc.assert(
      fc.property(within(-2, 2), within(-2, 2), within(-2, 2), (x, y, z) => {
        const pose = reach([x, y, z]);
        rig.joints.forEach(({ min, max }, joint) =>
          near(pose.jointValues[joint], (min + max) / 2, (max - min) / 2 + 1e-12),
        );
        near(
          vec3.distance(originOf(pose.world[leg.ankle]), vec3.add([], solver.effector, [x, y, z])),
          solver.result.miss,
          1e-9,
        );
      }),
      seeded,
    );
  });

  it('gives the same answer whatever it solved before', () => {
    const { reach } = legOf(LEGS.long);
    const first = reach([0.1, 0.2, 0.3]).jointValues;
    reach([-1, 0.9, -1]);
    assert.deepEqual(reach([0.1, 0.2, 0.3]).jointValues, first);
  });

  it('stays finite with the target on the hip', () => {
    for (const design of Object.values(LEGS)) {
      for (const free of [false, true]) {
        const { solver, reach } = legOf(design, { free });
        assert.ok(
          reach(vec3.subtract([], solver.hip, solver.effector))
            .world.flat()
            .every(Number.isFinite),
        );
      }
    }
  });

  it('names a missing sideways joint and a missing knee', () => {
    const planar = legOf(LEGS.pitch);
    planar.reach([0.2, 0.1, 0.1]);
    near(planar.solver.result.miss, 0.2, 1e-9);
    assert.equal(planar.solver.result.cause, 'no-sideways-joint');
    const peg = legOf(LEGS.kneeless);
    peg.reach([0, 0.1, 0]);
    near(peg.solver.result.miss, 0.1, 1e-9);
    assert.equal(peg.solver.result.cause, 'no-knee');
  });
});
