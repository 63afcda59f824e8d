import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { samplerOf } from '../../../src/clip/keys.js';
import { reverseClip } from '../../../src/clip/reverse.js';
import { check } from '../../../src/core-node.js';
import { whyUnlike } from '../../../src/repair/likeness.js';
import { envelopeOf } from '../../../src/repair/smooth.js';
import { buildFigure, placed } from '../../support/figures.js';
import { formulaWalk, SOUND } from '../../support/formula-walk.js';
import { human } from '../../support/menagerie.js';
import { mend, originIn, traced } from '../../support/mended.js';
import { assertNear } from '../../support/model-files.js';

describe('root motion', () => {
  it('is put in along an arc, so that a planted foot stands still in the world', () => {
    const { rig, clip, after } = mend(formulaWalk({ turn: 40 }), { fix: [], rootMotion: 'travel' });
    const foot = traced(rig, clip, (pose) => originIn(pose, 3), 20);
    for (const point of foot.slice(1, 12)) assertNear(point, foot[0], 0.004);
    // An arc of 50° that is one stride long, to the walker's right.
    const [angle, end] = [(50 * Math.PI) / 180, traced(rig, clip, (pose) => originIn(pose, 0), 1)[1]];
    assertNear(
      [end[0], end[2]],
      [Math.cos(angle) - 1, Math.sin(angle)].map((part) => (part * SOUND.stride) / angle),
      0.01,
    );
    assert.deepEqual([after.rootMotion, after.verdict], [true, 'pass']);
  });

  it('goes on the top bone of a scaled rig, and comes out again', () => {
    const rig = placed(buildFigure(human()), { turn: 90, scale: 0.01 });
    const out = mend({ rig }, { fix: [], rootMotion: 'travel' });
    const added = out.clip.tracks.filter((track) => !out.original.tracks.includes(track));
    assert.deepEqual(
      added.map(({ kind, target }) => [kind, rig.nodes[target].name]),
      [['translation', 'root']],
    );
    const back = mend({ rig, clip: out.clip }, { fix: [], rootMotion: 'in-place' });
    const [was, is] = [out.original, back.clip].map((clip) =>
      traced(rig, clip, (pose) => pose.world.flat(), 6).flat(),
    );
    assertNear(is, was, 1e-5);
    assertNear(out.after.speed / out.before.speed, 1, 0.002);
  });

  it('that is only a creep is taken out too, when that is asked for by name', () => {
    const creeping = formulaWalk({ moveBody: (phase) => ({ z: 0.07 * phase }) });
    for (const settings of [{ fix: [], rootMotion: 'in-place' }, { fix: ['root-drift'] }]) {
      const { rig, clip, after } = mend(creeping, { ...settings, profile: 'creature' });
      assert.deepEqual(after.fix?.mended, settings.rootMotion ? undefined : ['root-drift']);
      assertNear(
        traced(rig, clip, (pose) => originIn(pose, 0)[2], 2),
        [0, 0, 0],
        1e-6,
      );
    }
  });

  it('is not seen in a fall', () => {
    const fall = formulaWalk({
      stride: 0,
      clearance: 0,
      name: 'die',
      moveBody: (phase) => ({ y: -0.5 * phase }),
    });
    assert.equal(mend(fall, { fix: [], rootMotion: 'in-place' }).clip, fall.clip);
  });

  it('is left alone when the clip is that way already', () => {
    const { original, clip } = mend(formulaWalk(), { fix: [], rootMotion: 'in-place' });
    assert.equal(clip, original);
  });

  it('can be given to a generated gait, and is then no fault', async () => {
    const settings = { gait: 'trot', speed: 30, heading: 90, rootMotion: 'travel' };
    const [{ rootMotion, speed, heading, findings }] = (await check('builtin:hound', settings)).clips;
    assertNear([speed, heading], [30, 90], 0.1);
    assert.ok(rootMotion && !findings.some(({ code }) => code === 'root-drift'));
  });
});

it('a reversed track has each value as long before its end as it was after its start', () => {
  const interpolations = fc.constantFrom('step', 'linear', 'cubic');
  const property = fc.property(
    interpolations,
    fc.integer({ min: 0, max: 99 }),
    (interpolation, hundredth) => {
      const values = new Float64Array(interpolation === 'cubic' ? 12 : 4).map((_, index) =>
        Math.sin(index ** 2),
      );
      const track = {
        kind: 'joint',
        target: 0,
        interpolation,
        times: Float64Array.of(0.2, 0.4, 0.7, 0.9),
        values,
      };
      const clip = { duration: 1, tracks: [track] };
      const time = (hundredth + 0.5) / 100;
      assertNear(samplerOf(reverseClip(clip).tracks[0], clip)(1 - time), samplerOf(track, clip)(time), 0.01);
    },
  );
  fc.assert(property, { seed: 15, numRuns: 150 });
});

it('an envelope covers what is needed, and rises no higher', () => {
  const needs = fc.array(fc.double({ min: -0.3, max: 0.1, noNaN: true }), { minLength: 60, maxLength: 60 });
  const property = fc.property(needs, (values) => {
    const envelope = envelopeOf(Float64Array.from(values), 60, 1);
    assert.ok(values.every((value, frame) => envelope[frame] >= value - 0.0015));
    assert.ok(Math.max(...envelope) <= Math.max(0, ...values) + 1e-9);
  });
  fc.assert(property, { seed: 15, numRuns: 100 });
});

it('a planted walk is unlike its original if a joint pops, or a foot hardly lands', () => {
  const turning = (angles) => ({
    duration: 1,
    tracks: [
      {
        kind: 'rotation',
        target: 0,
        interpolation: 'linear',
        times: Float64Array.of(0, 0.5, 0.5 + 1 / 60, 1),
        values: Float64Array.from(
          angles.flatMap((angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)]),
        ),
      },
    ],
  });
  const down = (duty) => ({ strides: 1, hasStance: true, legs: [{ duty }] });
  const calm = turning([0, 0.5, 0.52, 0]);
  assert.equal(whyUnlike([calm, turning([0, 0.5, 0.7, 0])], [down(0.6), down(0.5)]), undefined);
  assert.match(whyUnlike([calm, turning([0, 0.5, 1.1, 0])], [down(0.6), down(0.6)]), /pop/);
  assert.match(whyUnlike([calm, calm], [down(0.6), down(0.15)]), /only a moment/);
});
