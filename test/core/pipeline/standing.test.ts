import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { chooseMotion } from '../../../src/pipeline/motion.js';
import { reviewMotion } from '../../../src/pipeline/review.js';
import { placed } from '../../support/figures.js';
import { MENAGERIE } from '../../support/menagerie.js';

test('a rig that lies down until a clip stands it up still walks a gait', () => {
  const { rig: upright } = MENAGERIE['a humanoid in a T-pose'];
  const [clip] = upright.clips;
  const standUp = {
    kind: 'rotation',
    target: upright.nodes.length,
    interpolation: 'step',
    times: Float32Array.of(0),
    values: Float32Array.of(0, 0, 0, 1),
  };
  const lying = { ...placed(upright, { tilt: 90 }), clips: [{ ...clip, tracks: [...clip.tracks, standUp] }] };
  const settings = { gait: 'walk', speed: 0.8 };
  const anatomy = findAnatomy(lying);
  const { report } = reviewMotion(lying, anatomy, chooseMotion(lying, anatomy, settings), settings);
  assert.deepEqual([anatomy.standingClip, report.verdict, report.gait], [0, 'pass', 'biped_walk']);
  assert.ok(Math.abs(report.speed - 0.8) < 0.01, `speed ${report.speed}`);
});
