import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ghostAt } from '../../../src/element/playback/ghost.js';
import { Pose } from '../../../src/rig/pose.js';
import { solve } from '../../../src/session/solve.js';
import { formulaWalk } from '../../support/formula-walk.js';
import { assertNear } from '../../support/model-files.js';
import { clipOf, framesOf, repeat } from '../../support/timelines.js';

const { rig } = formulaWalk();
const walk = framesOf();
/** Radians: less than a joint of this walk turns in one frame. */
const SAME_POSE = 0.05;

for (const [padding, frames] of Object.entries({
  start: [...repeat(walk[0], 6), ...walk],
  end: [...walk, ...repeat(walk[0], 4)],
})) {
  test(`the ghost stays in step when a held ${padding} is cut off`, async () => {
    const clip = clipOf(frames, { name: 'walk' });
    const walker = { rig: { ...rig, clips: [clip] }, warnings: [], source: 'walker' };
    const solution = await solve(walker, { fix: ['loop-seam'], profile: 'creature' });
    assert.ok(solution.duration < solution.original.motion.clip.duration);
    for (const phase of [0.1, 0.4, 0.65, 0.9]) {
      const ghost = ghostAt(solution, solution.original, phase);
      const mended = new Pose(rig).sample(solution.motion.clip, phase).jointValues;
      const original = new Pose(rig).sample(ghost.motion.clip, ghost.phase).jointValues;
      mended.forEach((value, joint) => assertNear(original[joint], value, SAME_POSE));
    }
  });
}
