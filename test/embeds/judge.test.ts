import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countMoves, tilesOf } from '../../bench/embeds/judge.js';
import { TILE, VIEWPORT } from '../../bench/embeds/page.js';

/** A floor, a playhead and a spinner that all move with `time`, and a walker at each of `places` that has one. */
function screenAt(time: number, places: (number | undefined)[]) {
  const data = new Uint8Array(VIEWPORT.width * VIEWPORT.height * 3);
  const colorAt = (x: number, y: number, place?: number) => {
    const floor = (x + time) % 8 < 4 ? [240, 240, 245] : [150, 160, 190];
    if (x === 10 * time || (y < 20 && x < 20 * time)) return [40, 90, 220];
    const across = x - place;
    if (!(across >= 0 && across < 40 && y > 80 && y < 140)) return floor;
    const paint = [120 + 3 * across, 30, 150];
    // As antialiasing does, the outline takes on some of the floor.
    return across === 0 ? paint.map((value, channel) => (3 * value + floor[channel]) / 4) : paint;
  };
  for (let pixel = 0; pixel < data.length / 3; pixel++) {
    const [x, y] = [pixel % VIEWPORT.width, Math.floor(pixel / VIEWPORT.width)];
    const tile = 3 * Math.floor(y / TILE.height) + Math.floor(x / TILE.width);
    data.set(colorAt(x % TILE.width, y % TILE.height, places[tile]), 3 * pixel);
  }
  return { ...VIEWPORT, channels: 3, data };
}

test('a floor and controls are not a walker', () => {
  const seen = tilesOf(screenAt(5, [undefined, 200, undefined, undefined, undefined, 150]));
  assert.deepEqual(
    seen.map(({ hasWalker }) => hasWalker),
    [false, true, false, false, false, true],
  );
});

test('only a walker that moves makes a new picture', () => {
  const screens = [0, 1, 2, 3, 4, 5, 6].map((time) => {
    const [blank, frozen, everyFrame, everyThird] = [undefined, 200, 200 + time, 200 + Math.floor(time / 3)];
    const [blinking, late] = [time % 2 ? 200 : undefined, time > 3 ? 200 + time : undefined];
    return screenAt(time, [blank, frozen, everyFrame, everyThird, blinking, late]);
  });
  assert.deepEqual(countMoves(screens), [0, 0, 6, 2, 0, 2]);
});
