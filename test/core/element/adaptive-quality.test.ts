import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AdaptiveQuality, FULL_DETAIL } from '../../../src/element/adaptive-quality.js';

/** Plays for `seconds` on a machine that takes `cost(detail, picture)` milliseconds. Gives each picture's detail. */
function play(quality, seconds, cost) {
  const details = [];
  for (const end = (quality.now ??= 0) + 1000 * seconds; quality.now < end;) {
    const { detail } = quality;
    const interval = cost(detail, details.push(detail));
    quality.note(detail, interval, (quality.now += interval));
  }
  return details;
}

test('a machine that keeps up gives up nothing: at 60 or 30 a second, or with a stall now and then', () => {
  for (const cost of [() => 16.7, () => 33.4, (_, picture) => (picture % 20 ? 16.7 : 900)]) {
    assert.deepEqual([...new Set(play(new AdaptiveQuality(), 20, cost))], [FULL_DETAIL]);
  }
});

test('it gives up no more than it must', () => {
  const last = play(new AdaptiveQuality(), 5, ({ isSmoothed }) => (isSmoothed ? 70 : 25)).at(-1);
  assert.deepEqual(last, { isStepped: true, hasExactShadow: false, isSmoothed: false, scale: 1 });
});

test('it stops at half the resolution, and comes all the way back when the load has gone', () => {
  const quality = new AdaptiveQuality();
  assert.equal(play(quality, 5, () => 200).at(-1).scale, 0.5);
  assert.equal(play(quality, 8, () => 16.7).at(-1), FULL_DETAIL);
});

test('it seldom tries a step again that has proved too slow', () => {
  const quality = new AdaptiveQuality();
  const cost = ({ isSmoothed }) => (isSmoothed ? 60 : 16.7);
  play(quality, 60, cost);
  const details = play(quality, 60, cost);
  const tries = details.filter(({ isSmoothed }, at) => isSmoothed && !details[at - 1]?.isSmoothed).length;
  assert.ok(tries >= 1 && tries <= 2, `${tries} tries in a minute`);
});
