import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newMat4, originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { isWithin, orderFromRoots } from '../../../src/rig/rig.js';
import { bindingMatrices, placeVertex } from '../../../src/rig/skinning.js';
import { assertNear } from '../../support/model-files.js';

const QUARTER_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const node = (parent, fields = {}) => ({
  name: '',
  parent,
  translation: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  ...fields,
});
/** The child comes first, and the last node is outside the scene. */
const nodes = [
  node(1, { translation: [1, 0, 0], morphWeights: [0.25] }),
  node(-1, { translation: [0, 5, 0], scale: [2, 2, 2] }),
  node(-1),
];
const arm = { nodes, order: orderFromRoots(nodes, [1]), joints: [] };

function holding(kind, target, values) {
  const track = {
    kind,
    target,
    interpolation: 'linear',
    times: new Float64Array([0]),
    values: new Float64Array(values),
  };
  return { name: kind, duration: 1, looping: true, autoPlay: false, tracks: [track] };
}

test('order lists parents first and leaves out what no root reaches', () => {
  assert.deepEqual(arm.order, [1, 0]);
  assert.deepEqual(
    [isWithin(nodes, 0, 1), isWithin(nodes, 0, 0), isWithin(nodes, 1, 0)],
    [true, true, false],
  );
});

test('a child is scaled, turned and then moved by its parent', () => {
  assertNear(originOf(new Pose(arm).world[0]), [2, 5, 0]);
  assertNear(
    originOf(new Pose(arm).sample(holding('rotation', 1, QUARTER_ABOUT_Z), 0).updateWorld().world[0]),
    [0, 7, 0],
  );
});

test('sampling leaves nothing of the clip before, and never changes the rig', () => {
  const before = structuredClone(arm);
  const pose = new Pose(arm).sample(holding('weights', 0, [1]), 0);
  assert.deepEqual(pose.morphWeights[0], [1]);
  pose.sample(holding('translation', 0, [9, 9, 9]), 0).sample(holding('scale', 1, [3, 3, 3]), 0);
  assert.deepEqual(pose.morphWeights[0], [0.25]);
  assertNear(originOf(pose.updateWorld().world[0]), [3, 5, 0]);
  assert.deepEqual(arm, before);
});

test('a joint keeps the value asked for, and moves only to its limit', () => {
  const slide = {
    name: 'slide',
    node: 1,
    kind: 'translation',
    axis: [0, 1, 0],
    pivot: [0, 0, 0],
    min: 0,
    max: 1,
    rest: 0,
    drive: 'auto',
  };
  const pose = new Pose({ ...arm, joints: [slide] }).sample(holding('joint', 0, [4]), 0).updateWorld();
  assert.equal(pose.jointValues[0], 4);
  assertNear(originOf(pose.world[1]), [0, 7, 0]);
});

test('blending halfway gives half the turn', () => {
  const turned = new Pose(arm).sample(holding('rotation', 1, QUARTER_ABOUT_Z), 0);
  assertNear(originOf(new Pose(arm).blendTowards(turned, 0.5).updateWorld().world[0]), [
    Math.SQRT2,
    5 + Math.SQRT2,
    0,
  ]);
});

test('a skinned vertex lands at the weighted mean of its bindings', () => {
  const lowered = newMat4().with(13, -1);
  const matrices = bindingMatrices(
    [
      { node: 0, inverseBind: lowered },
      { node: 2, inverseBind: newMat4() },
    ],
    new Pose(arm),
  );
  const positions = new Float32Array([9, 9, 9, 0, 1, 1]);
  const skin = {
    bindings: new Uint16Array([0, 0, 0, 0, 0, 1, 7, 7]),
    weights: new Float32Array([1, 0, 0, 0, 0.75, 0.25, 0, 0]),
  };
  assertNear(placeVertex({ positions, binding: 0 }, 1, matrices, [9, 9, 9]), [2, 5, 2]);
  assertNear(placeVertex({ positions, binding: skin }, 1, matrices, [9, 9, 9]), [1.5, 4, 1.75]);
});

test('morph weights that a node has no rest values for go back to 0', () => {
  const pose = new Pose(arm).sample(holding('weights', 1, [0.5, 1]), 0);
  assert.deepEqual(pose.morphWeights[1], [0.5, 1]);
  assert.deepEqual(pose.reset().morphWeights[1], [0, 0]);
});
