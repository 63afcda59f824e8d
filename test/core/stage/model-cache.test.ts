import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { ModelCache } from '../../../src/stage/model-cache.js';

/** Draws models of 40 bytes by name, a second apart. Gives the names of the models made and freed. */
async function drawInTurn(context, names, limits) {
  const log = { made: '', freed: '' };
  let now = 0;
  context.mock.method(performance, 'now', () => now);
  const create = async (name) => ((log.made += name), { bytes: 40, dispose: () => (log.freed += name) });
  const cache = new ModelCache(create, limits);
  for (const name of names) {
    now += 1000;
    await cache.get(name);
    await setImmediate();
  }
  return log;
}

test('over its limit, it frees the model longest unseen, and makes it again when asked', async (context) => {
  assert.deepEqual(await drawInTurn(context, 'abacb', { bytes: 100, inSight: 500 }), {
    made: 'abcb',
    freed: 'ba',
  });
});

test('it frees none that is in sight', async (context) => {
  assert.deepEqual(await drawInTurn(context, 'abcabc', { bytes: 50, inSight: 2500 }), {
    made: 'abc',
    freed: '',
  });
});

test('a model that could not be made is tried again', async () => {
  const outcomes = [Promise.reject(new Error('offline')), Promise.resolve({ bytes: 1 })];
  const cache = new ModelCache(() => outcomes.shift());
  await assert.rejects(cache.get('a'), /offline/);
  assert.deepEqual(await cache.get('a'), { bytes: 1 });
});
