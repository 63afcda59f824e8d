import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { ModelCache } from '../../../src/stage/model-cache.js';

/** Draws models of 40 bytes by name, a second apart. Gives the names of the actors made and freed. */
async function drawInTurn(context, names, limits) {
  const log = { made: '', freed: '' };
  let now = 0;
  context.mock.method(performance, 'now', () => now);
  const create = async (name) => ((log.made += name), { bytes: 40, dispose: () => (log.freed += name) });
  const cast = new ModelCache(create, limits);
  for (const name of names) {
    now += 1000;
    await cast.actorOf(name);
    await setImmediate();
  }
  return log;
}

test('over its limit, it frees the actor longest unseen, and makes it again when asked', async (context) => {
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

test('an actor that could not be made is tried again', async () => {
  const outcomes = [Promise.reject(new Error('offline')), Promise.resolve({ bytes: 1 })];
  const cast = new ModelCache(() => outcomes.shift());
  await assert.rejects(cast.actorOf('a'), /offline/);
  assert.deepEqual(await cast.actorOf('a'), { bytes: 1 });
});
