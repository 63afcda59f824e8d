import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FrameCache } from '../../../src/stage/frame-cache.js';

const COUNT = 4;
const [DRAFT_BYTES, FULL_BYTES] = [400, 1600];

/** A cache over a stage whose pictures are the frames that it was given, and a clock that each request moves on. */
function setUp(context, bytes = Infinity) {
  const state = { now: 0, drawn: 0, open: 0 };
  const pictureOf = (frame) => (state.open++, { ...frame, close: () => state.open-- });
  context.mock.method(performance, 'now', () => state.now);
  globalThis.createImageBitmap = async (picture) => pictureOf(picture);
  state.cache = new FrameCache(async (frame) => (state.drawn++, pictureOf(frame)), {
    bytes,
    unused: 2000,
    refining: 50,
  });
  state.loop = async (changes = {}) => {
    const pictures = [];
    for (let index = 0; index < COUNT; index++) {
      state.now += 100;
      const cacheKey = { index, count: COUNT, gridStart: [0], fullSize: { width: 20, height: 20 } };
      const frame = { model: 1, layers: [{ motion: 2 }], width: 10, height: 10, isSmoothed: false, cacheKey };
      pictures.push(await state.cache.pictureOf({ ...frame, ...changes }));
      pictures.at(-1).close();
    }
    assert.deepEqual(
      pictures.map(({ cacheKey }) => cacheKey.index),
      [0, 1, 2, 3],
    );
    return pictures.map(({ width, isSmoothed }) => (width === 20 && isSmoothed ? 'F' : 'd')).join('');
  };
  return state;
}

test('a loop is drawn once as a draft and once in full, and the two are never mixed', async (context) => {
  const state = setUp(context);
  const loops = [];
  for (let round = 0; round < 6; round++) loops.push(await state.loop());
  assert.match(loops.join(''), /^d{8,}F{8,}$/);
  assert.deepEqual([state.drawn, state.open], [2 * COUNT, COUNT]);
});

test('whatever changes the picture gets pictures of its own', async (context) => {
  const state = setUp(context);
  const changes = [
    {},
    { model: 5 },
    { layers: [{ motion: 6 }] },
    { camera: { zoom: 2 } },
    { aim: 90 },
    { theme: 'dark' },
    { overlays: ['paths'] },
    { highlightedLeg: 1 },
    { ghost: { model: 7, motion: 8 } },
  ];
  for (const change of changes) await state.loop(change);
  assert.equal(state.drawn, changes.length * COUNT);
});

test('it keeps within its bytes, and keeps nothing of a loop that cannot fit', async (context) => {
  const tight = setUp(context, COUNT * DRAFT_BYTES + FULL_BYTES);
  for (let round = 0; round < 6; round++) assert.equal(await tight.loop(), 'dddd');
  assert.equal(tight.open, COUNT + 1);
  const tiny = setUp(context, COUNT * DRAFT_BYTES - 1);
  await tiny.loop();
  assert.equal(tiny.open, 0);
});

test('it lets go of a loop whose asset is released, or that is no longer played', async (context) => {
  const state = setUp(context);
  await state.loop();
  await state.loop({ model: 5, layers: [{ motion: 6 }] });
  state.cache.forget(2);
  state.cache.evictUnused();
  assert.equal(state.open, COUNT);
  state.now += 2001;
  state.cache.evictUnused();
  assert.equal(state.open, 0);
});
