import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { contactFrom, touchDownsIn } from '../../../src/clip/contacts.js';
import { resample } from '../../../src/clip/resample.js';
import { closeLoop, tracksOf, worldMatricesOf } from '../../../src/clip/sampled-clip.js';
import { originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { assertNear } from '../../support/model-files.js';

const node = (parent, translation) => ({
  name: '',
  parent,
  translation,
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
});
const rig = { nodes: [node(-1, [1, 0, 0]), node(0, [0, 1, 0])], order: [0, 1], joints: [] };
const rise = {
  kind: 'translation',
  target: 1,
  interpolation: 'linear',
  times: Float32Array.of(0, 2),
  values: Float32Array.of(0, 1, 0, 0, 5, 0),
};
const clip = { name: 'rise', duration: 2, looping: false, autoPlay: false, tracks: [rise] };
const heightsOf = (sampled) => {
  const worldAt = worldMatricesOf(sampled, [1]);
  return Array.from({ length: sampled.steps + 1 }, (_, frame) => originOf(worldAt(frame)[1])[1]);
};

describe('a sampled clip', () => {
  it('has evenly spaced frames', () => {
    assert.deepEqual(heightsOf(resample(rig, clip, 4)), [1, 2, 3, 4, 5]);
  });

  it('ends on its first pose once its loop is closed', () => {
    const sampled = resample(rig, clip, 4);
    closeLoop(sampled);
    assert.deepEqual(heightsOf(sampled), [1, 2, 3, 4, 1]);
  });

  it('gives tracks in which the root follows the root path', () => {
    const rootPath = [
      { rotation: [0, 0, 0, 1], translation: [0, 0, 0] },
      { rotation: [0, 1, 0, 0], translation: [0, 0, 3] },
    ];
    const tracks = tracksOf({ ...resample(rig, clip, 1), rootPath });
    const { world } = new Pose(rig).sample({ ...clip, tracks }, 1).updateWorld();
    assertNear(originOf(world[1]), [-1, 5, 3]);
  });
});

it('lists touch-downs in order of time, and none for a foot that never lifts', () => {
  assert.deepEqual(touchDownsIn([[contactFrom(0.75, 0.5)], [[0, 1]], [contactFrom(0.25, 0.5)]]), [
    { leg: 2, phase: 0.25 },
    { leg: 0, phase: 0.75 },
  ]);
});
