import { WalkerError } from '../rig/errors.js';
import { importOnPage, startWorker } from './launch/beside.js';
import { Remote, type Handlers } from './rpc.js';

/** Runs a worker's module wherever the page allows: in a worker, or else on the main thread. */
async function startRemote<Api extends Handlers>(name: string): Promise<Remote<Api>> {
  const worker = await startWorker(name);
  if (worker) return new Remote(worker, true);

  const module = await importOnPage(name).catch(() => {
    throw new WalkerError('network', `Could not load ${name}.js, a part of walker-preview.`);
  });
  const { port1, port2 } = new MessageChannel();
  module.start(port1);
  await new Promise((resolve) => (port2.onmessage = resolve));
  return new Remote(port2, false);
}

/**
 * One remote for the whole page, started on first use and tried again after a failure. `name` is that of a
 * file in this folder.
 */
export function sharedRemote<Api extends Handlers>(name: `${string}-worker`): () => Promise<Remote<Api>> {
  let started: Promise<Remote<Api>> | undefined;
  return () =>
    (started ??= startRemote<Api>(name).catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
