import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { FIXABLE } from '../../../src/analysis/codes.js';
import { BROKEN_WALKS } from '../../support/broken-walks.js';
import { formulaWalk, SOUND } from '../../support/formula-walk.js';
import { mend, originIn, traced } from '../../support/mended.js';
import { assertNear } from '../../support/model-files.js';
import { codesOf } from '../../support/review.js';
import { checkClips, clipOf, framesOf, gistOf, repeat, SPEED, STRIDE } from '../../support/timelines.js';

const RANKS = { info: 0, warning: 1, error: 2 };
const rankOf = ({ findings }, wanted) =>
  Math.max(0, ...findings.filter(({ code }) => code === wanted).map(({ severity }) => RANKS[severity]));
const skates = ([x, y, z], { leg }) => [x, y, leg ? 0.7 * z : z];

describe('a walk broken in one way', () => {
  for (const [code, how, make] of BROKEN_WALKS.filter(([code]) => FIXABLE.includes(code))) {
    it(`loses ${code} when ${how}`, () => {
      const { before, after, slide } = mend(make(), { profile: 'machine' });
      assert.ok(codesOf(before).includes(code));
      assert.deepEqual(
        codesOf(after).filter((left) => FIXABLE.includes(left)),
        [],
      );
      assert.ok(after.fix.mended.includes(code));
      assert.ok(slide < 0.015, `It slides by ${slide}.`);
    });
  }
});

describe('a sound walk', () => {
  for (const [how, changes] of Object.entries({
    'on two legs': {},
    'on six': { legs: 6 },
    'in a turn': { turn: 25 },
  })) {
    it(`comes back as the very same clip ${how}`, () => {
      const { original, clip, after } = mend(formulaWalk(changes));
      assert.equal(clip, original);
      assert.deepEqual(
        [after.fix.mended, after.fix.moved, after.fixable],
        [[], { mean: 0, most: 0 }, undefined],
      );
    });
  }
});

describe('what is asked for', () => {
  const moveBody = (phase) => ({ x: phase === 0.4 ? 0.2 : 0 });
  const walker = formulaWalk({ keysPerStride: 30, moveFoot: skates, moveBody });

  it('is mended, and the rest is left', () => {
    assert.deepEqual(mend(walker).after.fix.mended, ['spike', 'foot-slide']);
    const { after } = mend(walker, { fix: ['spike'] });
    assert.deepEqual([after.fix.mended, after.fixable], [['spike'], ['foot-slide']]);
  });

  it('can be the height of a foot alone', () => {
    const moveFoot = ([x, y, z], { leg }) => [x, leg ? y : y - 0.12, leg ? 0.7 * z : z];
    const { before, after } = mend(formulaWalk({ moveFoot, kneeAhead: 0.4 }), {
      fix: ['ground-penetration'],
    });
    assert.deepEqual(after.fix.mended, ['ground-penetration']);
    assertNear(after.legs[1].slide, before.legs[1].slide, 0.02);
  });

  it('leaves a creature its root motion, and plants its feet in the world', () => {
    const travelling = formulaWalk({ moveFoot: skates, moveBody: (phase) => ({ z: SOUND.stride * phase }) });
    const { rig, clip, after, slide } = mend(travelling, { profile: 'creature' });
    const path = traced(rig, clip, (pose) => originIn(pose, 0)[2], 4);
    assertNear(path, [0, 0.2, 0.4, 0.6, 0.8], 0.001);
    assert.deepEqual([after.rootMotion, slide < 0.01], [true, true]);
  });
});

describe('a foot', () => {
  it('that is held up on purpose stays up, and the finding says why', () => {
    const moveFoot = (offset, { leg }) => (leg ? offset : [0, 0.45, offset[2]]);
    const { original, clip, after } = mend(formulaWalk({ legs: 6, moveFoot }), { profile: 'creature' });
    assert.equal(clip, original);
    assert.match(after.findings.find(({ code }) => code === 'foot-float').hint, /held too high/);
  });

  it('that dips in mid-stance is planted for the whole of its stance', () => {
    const dip = ([x, y, z], { leg, progress }) => [
      x,
      y - (leg || progress > 0.6 ? 0 : 0.12 * Math.sin((Math.PI * progress) / 0.6) ** 2),
      z,
    ];
    const { before, after } = mend(formulaWalk({ moveFoot: dip, kneeAhead: 0.4 }), { profile: 'creature' });
    assert.ok(before.legs[0].duty < 0.4);
    assertNear([after.legs[0].duty, after.findings.length], [SOUND.duty, 0], 0.06);
  });
});

describe("the game's speed", () => {
  for (const factor of [0.5, 1.3]) {
    it(`is met at ${factor} times the walk's own, in the same time`, () => {
      const { before, after, slide } = mend({ ...formulaWalk(), declared: { speed: factor * SPEED } });
      assertNear([after.speed / SPEED, after.duration, slide], [factor, SOUND.period, 0], 0.01);
      assertNear(after.legs[1].contacts[0], before.legs[1].contacts[0], 0.04);
      assert.equal(after.verdict, 'pass');
    });
  }

  it('that no leg could reach leaves the clip as it is, and says why', () => {
    const { original, clip, after } = mend({ ...formulaWalk(), declared: { speed: 8 * SPEED } });
    assert.equal(clip, original);
    assert.match(
      after.findings[0].hint,
      /could not be mended: the legs are too short.*speed 0\.6[34].*8(\.0\d)? times/,
    );
    assert.equal(after.fixable, undefined);
  });
});

describe('a timeline', () => {
  const walk = framesOf();
  const rest = walk[0].map(() => 0);
  const fixed = async (clip, settings) => (await checkClips([clip], { fix: ['all'], ...settings })).clips[0];

  for (const [how, clip] of Object.entries({
    'a late first key': clipOf(walk, { first: 6 }),
    'a held end': clipOf([...walk, ...repeat(walk[0], 8)]),
    'a wait longer than the walk': clipOf([...walk, ...repeat(walk[0], 200)]),
    'a bind pose first': clipOf([rest, ...walk]),
    'a bind pose last': clipOf([...walk, rest]),
    'no closing key': clipOf(walk.slice(0, -1)),
  })) {
    it(`is one clean cycle again after ${how}`, async () => {
      const report = await fixed(clip);
      assert.deepEqual([report.duration, report.range, gistOf(report)], [SOUND.period, undefined, []]);
      assert.ok(report.fix.moved.most < 0.001);
    });
  }

  it('gives whole strides from a range that was picked roughly', async () => {
    const take = clipOf(framesOf({ strides: 8 }), { name: 'walk' });
    for (const [clipRange, strides] of [
      [[1.1, 2.9], 1],
      [[1.3, 2.65], 1],
      [[1.3, 2.4], 1],
      [[0.4, 4.1], 3],
    ]) {
      const report = await fixed(take, { clipRange });
      assertNear([report.duration, report.strides], [strides * SOUND.period, strides], 0.01);
      assert.deepEqual(gistOf(report), []);
    }
  });

  it("takes the author's events along when it is cut and turned round", () => {
    const backward = clipOf(framesOf({ heading: 180 }), { name: 'walk', first: 6 });
    const extras = { events: [{ name: 'dust', time: 0.5 }], layer: 'legs' };
    const { clip, after } = mend({ ...formulaWalk(), clip: { ...backward, extras } });
    assertNear([clip.extras.events[0].time, after.heading], [1, 0], 0.001);
    assert.equal(clip.extras.layer, 'legs');
  });

  it('of held poses stays so', () => {
    const frames = framesOf({ moveFoot: skates }).filter((_, frame) => frame % 2 === 0);
    const { clip, before, slide } = mend(
      { ...formulaWalk(), clip: clipOf(frames, { name: 'walk', fps: 12, interpolation: 'step' }) },
      { profile: 'creature' },
    );
    assert.ok(slide < before.legs[0].slide / 3);
    assert.ok(
      clip.tracks.every(
        ({ interpolation, times }) => interpolation === 'step' && times.length === STRIDE / 2 + 1,
      ),
    );
  });
});

it('never hands back a worse clip, and mends most', () => {
  const amount = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const faults = fc.record({
    legs: fc.constantFrom(2, 4),
    profile: fc.constantFrom('machine', 'creature'),
    kneeAhead: fc.constantFrom(0.1, 0.26),
    stroke: amount(0.5),
    level: amount(0.12),
    gap: amount(0.3),
    drift: amount(0.1),
    pace: amount(0.6),
  });
  let clean = 0;
  const property = fc.property(faults, ({ legs, profile, kneeAhead, stroke, level, gap, drift, pace }) => {
    const walker = formulaWalk({
      legs,
      kneeAhead,
      keysPerStride: 24,
      moveFoot: ([x, y, z], { leg }) => (leg ? [x, y, z] : [x, y + level, z * (1 + stroke)]),
      bendLeg: ({ hip }, { leg, phase }) => ({ hip: hip + (leg === 1 ? gap * phase ** 4 : 0) }),
      moveBody: (phase) => ({ x: drift * phase }),
    });
    const { before, after } = mend({ ...walker, declared: { speed: SPEED * (1 + pace) } }, { profile });
    for (const code of codesOf(after).filter((found) => !before.unjudged.includes(found)))
      assert.ok(rankOf(after, code) <= rankOf(before, code), code);
    for (const { code, hint } of after.findings.filter(
      (finding) => FIXABLE.includes(finding.code) && finding.severity !== 'info',
    ))
      assert.match(hint, /could not be mended/, code);
    clean += Number(after.verdict === 'pass');
  });
  fc.assert(property, { seed: 15, numRuns: 24 });
  assert.ok(clean >= 12, `${clean} pass.`);
});
