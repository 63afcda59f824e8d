import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Pool } from '../../../src/cli/pool.js';

const DOUBLER = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', (job) => (job < 0 ? process.exit(7) : parentPort.postMessage(2 * job)));`;

it('a thread that dies loses only its own job', async (context) => {
  const pool = new Pool(new URL(`data:text/javascript,${encodeURIComponent(DOUBLER)}`));
  context.after(() => pool.close());
  const results = await Promise.all(
    [1, -1, 2, -1, 3].map((job) => pool.run(job).catch(({ message }) => message)),
  );
  const lost = 'The thread ended with status 7.';
  assert.deepEqual(results, [2, lost, 4, lost, 6]);
});
