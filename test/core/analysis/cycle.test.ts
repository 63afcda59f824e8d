import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { cutClip } from '../../../src/clip/cut.js';
import { sampleTrack } from '../../../src/rig/track.js';
import { formulaWalk, SOUND } from '../../support/formula-walk.js';
import { assertNear } from '../../support/model-files.js';
import { measure } from '../../support/review.js';
import {
  blend,
  checkClips,
  clipOf,
  FPS,
  framesOf,
  gistOf,
  repeat,
  SPEED,
  STRIDE,
} from '../../support/timelines.js';

const walk = framesOf();
const run = framesOf({ period: 0.75, stride: 1.2, duty: 0.38, clearance: 0.2 });
const RUN_SPEED = 1.2 / 0.75;
const rest = walk[0].map(() => 0);
const idle = repeat(rest, 2 * FPS + 1).map((pose, frame) =>
  pose.with(1, 0.004 * Math.sin((Math.PI * frame) / FPS)),
);

async function onlyReport(clip, settings = {}) {
  const { clips } = await checkClips([clip], settings);
  assert.equal(clips.length, 1);
  return clips[0];
}

function assertSpeed({ speed }, wanted = SPEED, tolerance = 0.02) {
  assertNear(speed / wanted, 1, tolerance);
}

describe('a padded cycle', () => {
  // prettier-ignore
  for (const [how, clip, severity, says, phase] of [
    ['starts a frame late', clipOf(walk, { first: 1 }), 'info', /first key is late/, 0],
    ['starts six frames late', clipOf(walk, { first: 6 }), 'warning', /starting at 0/, 0],
    ['holds its first pose in baked keys', clipOf([...repeat(walk[0], 6), ...walk]), 'warning', /freezes for 0\.25 s/, 0],
    ['holds its end for a frame', clipOf([...walk, walk[0]]), 'info', /held for 0\.0417 s/, 30 / 31],
    ['holds its end for two', clipOf([...walk, walk[0], walk[0]]), 'warning', /frame range/, 30 / 32],
    ['ends in a bind pose', clipOf([...walk, rest]), 'warning', /ends in the bind pose/, 30 / 31],
    ['follows a bind pose', clipOf([rest, ...walk]), 'warning', /bind pose/, 0],
  ]) {
    it(`keeps its speed, and gets only a seam as ${severity}, when it ${how}`, async () => {
      const report = await onlyReport(clip);
      assertSpeed(report);
      assert.deepEqual([gistOf(report), report.range], [[`loop-seam ${severity}`], undefined]);
      assert.match(report.findings[0].message + report.findings[0].hint, says);
      assertNear(report.findings[0].phase, phase, 0.001);
    });
  }

  it('is shown alone when it is mostly padding, and whole when the range says so', async () => {
    const clip = clipOf([...walk, ...repeat(walk[0], 220)]);
    const [found, whole, asked] = await Promise.all(
      [{}, { clipRange: [0, 99] }, { clipRange: [0, 1.25] }].map((settings) => onlyReport(clip, settings)),
    );
    for (const report of [found, whole, asked]) assertSpeed(report);
    assert.deepEqual([found.range, found.duration, gistOf(found)], [[0, 1.25], 1.25, ['loop-seam warning']]);
    assert.deepEqual(
      [whole.range, whole.duration, gistOf(whole)],
      [undefined, 10.417, ['loop-seam warning']],
    );
    assert.deepEqual(gistOf(asked), []);
  });

  it('shows a foot that waits on a moving belt as sliding', () => {
    const clip = clipOf([...walk, ...repeat(walk[0], 10)]);
    const { states } = measure({ ...formulaWalk(), clip }, 'creature').legs[1];
    assert.deepEqual([states[0], states.at(-1)], [1, 2]);
  });

  it('is not padded when it waits as long between its steps', async () => {
    const half = STRIDE / 2;
    const frames = [
      ...walk.slice(0, half),
      ...repeat(walk[half], 4),
      ...walk.slice(half),
      ...repeat(walk[0], 4),
    ];
    const { findings } = await onlyReport(clipOf(frames, { name: 'walk' }));
    assert.ok(!findings.some(({ message }) => /held/.test(message)));
  });
});

describe('stop-motion', () => {
  const every = (count) => walk.filter((_, frame) => frame % count === 0);
  const held = walk.map((_, frame) => walk[frame - (frame % 3)]);
  for (const [how, clip] of Object.entries({
    'in six stepped poses': clipOf(every(5), { fps: FPS / 5, interpolation: 'step' }),
    'baked on threes': clipOf(held),
    'baked with no closing pose': clipOf(held.with(-1, held.at(-2))),
  })) {
    it(`passes ${how}`, async () => {
      const report = await onlyReport(clip);
      assertSpeed(report, SPEED, 0.06);
      assert.deepEqual(gistOf(report), []);
    });
  }
});

describe('several actions on one timeline', () => {
  const cut = clipOf([...idle, ...walk, ...run]);

  it('are found between cuts', async () => {
    const { clips } = await checkClips([cut]);
    assertNear(
      clips.flatMap(({ range }) => range),
      [49, 79, 80, 98].map((frame) => frame / FPS),
      0.001,
    );
    assertSpeed(clips[0]);
    assertSpeed(clips[1], RUN_SPEED);
    assert.deepEqual(
      clips.map(({ verdict }) => verdict),
      ['pass', 'pass'],
    );
  });

  for (const name of ['take', 'walk and run']) {
    it(`are found between blends, in a clip called "${name}"`, async () => {
      const walks = framesOf({ strides: 3 });
      const runs = framesOf({ period: 0.75, stride: 1.2, duty: 0.38, clearance: 0.2, strides: 4 });
      const frames = [
        ...idle,
        ...blend(rest, walk[0], 8),
        ...walks,
        ...blend(walk[0], run[0], 5),
        ...runs,
        ...blend(run[0], rest, 8),
      ];
      const { clips } = await checkClips([clipOf(frames, { name })]);
      assert.deepEqual(
        clips.map(({ strides, verdict }) => [strides, verdict]),
        [
          [3, 'pass'],
          [4, 'pass'],
        ],
      );
      assertSpeed(clips[0]);
      assertSpeed(clips[1], RUN_SPEED);
    });
  }

  it('play the walk when the clip is named, and what clip-range says otherwise', async () => {
    assertSpeed(await onlyReport(cut, { clip: 'take' }));
    const picked = await onlyReport(cut, { clipRange: [3.33, 4.08] });
    assertSpeed(picked, RUN_SPEED);
    assert.deepEqual([picked.range, picked.verdict], [[3.333, 4.083], 'pass']);
    assert.deepEqual(gistOf(await onlyReport(cut, { clipRange: [2.04, 3] }))[0], 'loop-seam error');
    assert.equal((await onlyReport(cut, { clipRange: [0, 2] })).verdict, 'unjudged');
  });

  it('refuse a range after the end', async () => {
    assert.match(
      (await checkClips([cut], { clipRange: [5, 6] })).error.message,
      /starts at 5 s.*ends at 4\.08/,
    );
  });

  it('are not sought in a dance beside a walk that has its own clip', async () => {
    const { clips } = await checkClips([clipOf(walk, { name: 'walk' }), { ...cut, name: 'tango' }]);
    assert.deepEqual(
      clips.map(({ name }) => name),
      ['walk'],
    );
  });
});

describe('a take', () => {
  it('that stops in mid-stride is judged on its whole strides', async () => {
    const report = await onlyReport(
      clipOf(framesOf({ strides: 4 }).slice(0, 3.5 * STRIDE), { name: 'walk' }),
    );
    assertSpeed(report);
    assert.deepEqual([report.strides, gistOf(report)], [3, ['loop-seam warning']]);
    assert.match(report.findings[0].message, /part of the way through a stride/);
  });

  it('that stands, travels and stands again is judged where it walks', async () => {
    const distance = 3 * SOUND.stride;
    const travel = framesOf({ strides: 3, moveBody: (phase) => ({ z: distance * phase }) });
    const frames = [...idle, ...travel, ...idle.map((pose) => pose.with(2, distance))];
    const report = await onlyReport(clipOf(frames));
    assertSpeed(report);
    assert.deepEqual([report.strides, report.verdict, report.rootMotion], [3, 'pass', true]);
  });

  it('of 250 strides is judged as one stride is', async () => {
    const report = await onlyReport(clipOf(framesOf({ strides: 250 })));
    assertSpeed(report);
    assert.deepEqual([report.strides, report.verdict, gistOf(report)], [250, 'pass', []]);
  });

  for (const [turn, strides] of [
    [25, 3],
    [-36, 8],
  ]) {
    it(`that travels ${turn * strides * SOUND.period}° round a curve has its speed, heading and turn`, async () => {
      const [angle, radius] = [
        (turn * strides * SOUND.period * Math.PI) / 180,
        (SPEED * 180) / Math.PI / turn,
      ];
      const moveBody = (phase) => ({
        x: radius * (Math.cos(angle * phase) - 1),
        z: radius * Math.sin(angle * phase),
        yaw: Math.atan2(-Math.sin(angle * phase), Math.cos(angle * phase)),
      });
      const walker = formulaWalk({ turn, strides, moveBody });
      // A hinge would unwind from 180° to -180°, where a node's rotation goes on.
      const [yaw] = walker.clip.tracks.splice(3, 1);
      const values = Float64Array.from(
        [...yaw.values].flatMap((at) => [0, Math.sin(at / 2), 0, Math.cos(at / 2)]),
      );
      const places = Float64Array.from(
        [...yaw.times.keys()].flatMap((key) =>
          walker.clip.tracks.slice(0, 3).map((track, axis) => track.values[key] + Number(axis === 1)),
        ),
      );
      const tracks = [
        ...walker.clip.tracks.slice(3),
        { ...yaw, kind: 'rotation', target: 0, values },
        { ...yaw, kind: 'translation', target: 0, values: places },
      ];
      const report = await onlyReport({ ...walker.clip, tracks });
      assertSpeed(report);
      assertNear([report.heading, report.turn, report.strides], [0, turn, strides], 1);
      assert.deepEqual([report.verdict, report.rootMotion], ['pass', true]);
    });
  }
});

describe('a cut', () => {
  it('has the values of the whole at every time, however it is interpolated', () => {
    const time = fc.double({ min: 0, max: 1, noNaN: true });
    const interpolations = fc.constantFrom('step', 'linear', 'cubic');
    const property = fc.property(interpolations, time, time, time, (interpolation, start, length, at) => {
      const times = Float64Array.of(0.2, 0.3, 0.7, 0.9);
      const values = new Float64Array(interpolation === 'cubic' ? 12 : 4).map((_, index) =>
        Math.sin(index ** 2),
      );
      const track = { kind: 'joint', target: 0, interpolation, times, values };
      const [from, to] = [0.013 + 0.9 * start, 0.051 + 0.9 * (start + (1 - start) * length)];
      const [part] = cutClip({ ...clipOf(walk), duration: 1, tracks: [track] }, [from, to]).tracks;
      assertNear(sampleTrack(part, at * (to - from), []), sampleTrack(track, from + at * (to - from), []));
    });
    fc.assert(property, { seed: 14, numRuns: 300 });
  });
});
