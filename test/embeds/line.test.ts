import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { DISTANT, lineOf } from '../../bench/embeds/line.js';

/** The distant line carries this in 100 ms. */
const TENTH = 125_000;

/** When each body has arrived on a fake clock. A request is its time in milliseconds, and its bytes. */
async function arrivals(context: TestContext, ...requests: [number, number][]): Promise<number[]> {
  context.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const line = lineOf(DISTANT);
  const times = requests.map(() => undefined);
  async function receive(index: number, bytes: number) {
    const body = Buffer.alloc(bytes, 'walker');
    const pieces = [];
    for await (const piece of line(body)) pieces.push(piece);
    assert.ok(body.equals(Buffer.concat(pieces)));
    times[index] = Date.now();
  }
  requests.forEach(([time, bytes], index) => setTimeout(() => receive(index, bytes), time));
  while (Date.now() < 2000) {
    context.mock.timers.tick(1);
    await new Promise(setImmediate);
  }
  return times;
}

test('a body takes a round trip and its time on the line, however long the line stood idle', async (context) => {
  assert.deepEqual(await arrivals(context, [1, TENTH], [501, 5 * TENTH]), [201, 1101]);
});

test('bodies wait out their round trips together, and share the bandwidth equally', async (context) => {
  const [first, second, long] = await arrivals(context, [1, TENTH], [1, TENTH], [1, 3 * TENTH]);
  // Each of the three has a third of the line, give or take its place in the turns.
  assert.deepEqual([first, second, long], [393, 397, 601]);
});

test('a small body does not wait for a large one to end', async (context) => {
  assert.deepEqual(await arrivals(context, [1, 10 * TENTH], [201, 5000]), [1105, 305]);
});
