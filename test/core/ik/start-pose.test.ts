import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { createLegSolver } from '../../../src/ik/create-solver.js';
import { RestPose } from '../../../src/rig/rest-pose.js';
import { originOf, toRadians } from '../../../src/math/core.js';
import { newTransform, pin, transformPoint } from '../../../src/math/rigid-transform.js';
import { Pose } from '../../../src/rig/pose.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';

const within = (min, max) => fc.double({ min, max, noNaN: true });
const vectors = (most) => fc.tuple(within(-most, most), within(-most, most), within(-most, most));
/** Enough values from -1 to 1 to animate any of the walkers. */
const amounts = fc.array(
  fc.integer({ min: -100, max: 100 }).map((value) => value / 100),
  { minLength: 61, maxLength: 61 },
);
const seeded = { seed: 11, numRuns: 40, endOnFailure: true };

function near(actual, expected, tolerance) {
  const gaps = [actual].flat(2).map((value, at) => Math.abs(value - [expected].flat(2)[at]));
  assert.ok(Math.max(...gaps) <= tolerance, `off by ${Math.max(...gaps)}`);
}

/** The left leg of a walker, whose hip is at (0.25, 1, 0). */
function legOf(design, options = {}, layout = {}) {
  const { rig, anatomy } = buildWalker(design, options);
  const [leg] = anatomy.legs;
  const rest = new RestPose(rig);
  const ankle = leg.ankle < 0 ? [] : [leg.ankle];
  const solver = createLegSolver(rest, { ...leg, ankle, poleVector: [0, 0, 1], forcePole: false, ...layout });
  const footIn = (pose) => rest.motionOf(pose, leg.foot, newTransform());
  return {
    rig,
    leg,
    solver,
    footIn,
    effectorIn: (pose) => transformPoint([], footIn(pose), solver.effector),
    kneeIn: (pose) => originOf(pose.world[leg.chain[1]]),
    /** Every joint or node of the walker, moved by up to `most` degrees. */
    animated(values, most = 25) {
      const pose = new Pose(rig);
      let count = 0;
      const next = () => most * values[count++ % values.length];
      rig.joints.forEach(({ kind, min, max }, joint) => {
        const value = pose.jointValues[joint] + toRadians(next()) * (kind === 'rotation' ? 1 : 0.2);
        pose.jointValues[joint] = Math.min(Math.max(value, min), max);
      });
      for (const rotation of rig.joints.length > 0 ? [] : pose.rotations.slice(1))
        quat.multiply(rotation, quat.fromEuler([], next(), next(), next()), rotation);
      return pose.updateWorld();
    },
    /** The start pose, solved for its own foot moved by `offset` and rotated by `rotation`. */
    solve(start, offset, { rotation = [0, 0, 0, 1], ...options } = {}) {
      const goal = footIn(start);
      const effector = transformPoint([], goal, solver.effector);
      quat.multiply(goal.rotation, rotation, goal.rotation);
      pin(goal, solver.effector, vec3.add([], effector, offset));
      solver.solve(rest.motionOf(start, solver.parentNode, newTransform()), goal, { start, ...options });
      const pose = new Pose(rig).blendTowards(start, 1).updateWorld();
      solver.write(pose);
      return pose.updateWorld();
    },
  };
}

const EQUAL_BONES = {
  parts: [
    { at: [0, 1, 0], joints: ['y', 'x'] },
    { at: [0, 0.5, 0], joints: ['x'] },
  ],
  tip: [0, 0, 0],
};

/** Bones of 0.5 that span 0.8 straight down, with the knee 0.3 behind: against the layout's direction. */
function bentBack(free) {
  const subject = legOf(EQUAL_BONES, { free });
  const start = new Pose(subject.rig);
  const angle = Math.atan2(3, 4);
  subject.leg.chain.forEach((node, index) => {
    const value = index === 0 ? angle : -2 * angle;
    if (free) quat.setAxisAngle(start.rotations[node], [1, 0, 0], value);
    else start.jointValues[subject.rig.joints.findLastIndex((joint) => joint.node === node)] = value;
  });
  return { ...subject, start: start.updateWorld() };
}

for (const free of [true, false]) {
  describe(`a 3-4-5 leg of ${free ? 'ball joints' : 'hinges'}`, () => {
    const { start, solve, kneeIn, effectorIn } = bentBack(free);

    it("keeps the start pose's knee direction", () => {
      near(kneeIn(start), [0.25, 0.6, -0.3], 1e-12);
      near(kneeIn(solve(start, [0, 0.2, 0])), [0.25, 0.7, -0.4], 1e-9);
    });

    it('turns the knee to the pole', () => {
      near(kneeIn(solve(start, [0, 0.2, 0], { pole: [3, 1, 0] })), [0.65, 0.7, 0], 1e-9);
    });

    it('goes half-way to the goal and the pole at half weight', () => {
      const pose = solve(start, [0, 0.4, 0], { pole: [1, 0, 0], weight: 0.5 });
      near(effectorIn(pose), [0.25, 0.4, 0], 1e-9);
      near(kneeIn(pose), [0.25 + 0.4 * Math.SQRT1_2, 0.7, -0.4 * Math.SQRT1_2], 1e-9);
    });

    it('ignores a pole in line with the target, and one of no length', () => {
      for (const pole of [
        [0, -1, 0],
        [0, 1, 0],
        [1e-7, 1, 0],
        [0, 0, 0],
      ])
        near(kneeIn(solve(start, [0, 0.2, 0], { pole })), [0.25, 0.7, -0.4], 1e-6);
    });

    it('leaves a straight start straight, and bends it the usual way when it must', () => {
      const { rig, solve, kneeIn } = legOf(EQUAL_BONES, { free });
      near(kneeIn(solve(new Pose(rig), [0, 0, 0])), [0.25, 0.5, 0], 1e-7);
      near(kneeIn(solve(new Pose(rig), [0, 0.2, 0])), [0.25, 0.6, 0.3], 1e-9);
    });
  });
}

describe('ball joints', () => {
  it("keeps the animator's twist of thigh and shin", () => {
    const { start, leg, solve } = bentBack(true);
    const plain = solve(start, [0.1, 0.1, 0.2]);
    const [thigh, shin] = leg.chain.map((node) => start.rotations[node]);
    quat.rotateY(thigh, thigh, 0.5);
    quat.rotateY(shin, quat.multiply(shin, quat.setAxisAngle([], [0, 1, 0], -0.5), shin), -0.3);
    const twisted = solve(start.updateWorld(), [0.1, 0.1, 0.2]);
    [0.5, -0.3].forEach((angle, bone) =>
      near(twisted.world[leg.chain[bone]], mat4.rotateY([], plain.world[leg.chain[bone]], angle), 1e-9),
    );
  });

  it('bends a knee that is a degree off to the side forwards', () => {
    const { rig, leg, solve, kneeIn } = legOf(EQUAL_BONES, { free: true });
    const start = new Pose(rig);
    quat.fromEuler(start.rotations[leg.chain[1]], 0, 0, 1);
    near(kneeIn(solve(start.updateWorld(), [0, 0.2, 0])), [0.25, 0.6, 0.3], 0.015);
  });

  it('stays finite with a bone, or a whole leg, of no length', () => {
    for (const name of ['pitch', 'hock', 'long']) {
      const { rig, leg, solve } = legOf(LEGS[name], { free: true });
      const start = new Pose(rig);
      for (const node of [...leg.chain.slice(1), leg.ankle]) {
        vec3.zero(start.translations[node]);
        near(solve(start.updateWorld(), [0, 0, 0]).world, start.world, 1e-6);
        assert.ok(
          solve(start, [0.1, 0.1, 0], { pole: [0, 0, 1] })
            .world.flat()
            .every(Number.isFinite),
        );
      }
    }
  });
});

const free = { free: true, skewed: true, rootScale: [-100, 100, 100] };
const CASES = [
  ...Object.keys(LEGS).map((name) => [`${name} on hinges`, name, { skewed: true }]),
  ...['pitch', 'straight', 'twisted', 'sprawled', 'hock', 'long', 'kneeless'].map((name) => [
    `${name} on ball joints`,
    name,
    free,
  ]),
  ['a detached foot', 'hock', { ...free, detached: true }],
  ['a sliding hip', 'straight', free, { hipSlides: true }],
  ['a floating foot', 'kneeless', free, { isFloating: true }],
];

for (const [title, name, options, layout] of CASES) {
  describe(`any start pose: ${title}`, () => {
    const { rig, solver, animated, solve, effectorIn, footIn } = legOf(LEGS[name], options, layout);
    /** World matrices, without the root's scale. */
    const shapeOf = ({ world }) =>
      world.map((matrix) => matrix.map((value, at) => (at < 12 && options.free ? value / 100 : value)));

    it('is left alone by a goal that it meets, and by a weight of 0', () => {
      fc.assert(
        fc.property(amounts, vectors(1), vectors(1), (values, offset, pole) => {
          const start = animated(values, 50);
          near(shapeOf(solve(start, [0, 0, 0])), shapeOf(start), 1e-6);
          near(solver.result.miss, 0, 1e-6);
          const rotation = quat.fromEuler([], 20, 50, -30);
          near(shapeOf(solve(start, offset, { rotation, pole, weight: 0 })), shapeOf(start), 1e-6);
        }),
        seeded,
      );
    });

    it('reports where the foot really is, and keeps within its limits', () => {
      fc.assert(
        fc.property(amounts, vectors(1), vectors(1), (values, offset, pole) => {
          const pose = solve(animated(values), offset, { pole, rotation: quat.fromEuler([], 10, 20, 0) });
          near(effectorIn(pose), transformPoint([], solver.result.foot, solver.effector), 1e-6);
          near(Math.abs(quat.dot(footIn(pose).rotation, solver.result.foot.rotation)), 1, 1e-9);
          rig.joints.forEach(({ min, max }, joint) =>
            near(pose.jointValues[joint], (min + max) / 2, (max - min) / 2 + 1e-12),
          );
        }),
        seeded,
      );
    });

    it('changes a little when the goal does', () => {
      fc.assert(
        fc.property(amounts, vectors(0.1), (values, offset) => {
          const start = animated(values);
          // A straight knee moves as the square root of the change.
          for (const from of [[0, 0, 0], offset])
            near(
              shapeOf(solve(start, vec3.add([], from, [1e-5, 1e-5, -1e-5]))),
              shapeOf(solve(start, from)),
              0.03,
            );
        }),
        seeded,
      );
    });

    if (solver.planeNormal || !solver.hasKnee || name === 'straight') return;
    it('reaches a nearby goal', () => {
      fc.assert(
        fc.property(amounts, vectors(0.02), (values, [x, y, z]) => {
          const start = animated(values, 12);
          const offset = [x, y + 0.06, z];
          near(effectorIn(solve(start, offset)), vec3.add([], effectorIn(start), offset), 1e-3);
        }),
        seeded,
      );
    });
  });
}
