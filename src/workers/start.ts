import { WalkerError } from '../rig/errors.js';
import { READY, Remote, type Handlers, type Port } from './rpc.js';

/**
 * Runs the module at `url` wherever the page allows: as a worker; else, as from a CDN, in a worker made
 * from a blob that imports it; else on the main thread.
 */
export async function startRemote<Api extends Handlers>(url: URL): Promise<Remote<Api>> {
  const worker =
    (url.origin === location.origin && (await tryWorker(url.href))) || (await tryBlobWorker(url));
  if (worker) return new Remote(worker, true);

  const module = (await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href).catch(() => {
    throw new WalkerError('network', `Could not load ${url.href}, a part of walker-preview.`);
  })) as { start(port: Port): void };
  const { port1, port2 } = new MessageChannel();
  module.start(port1);
  await new Promise((resolve) => (port2.onmessage = resolve));
  return new Remote(port2, false);
}

async function tryBlobWorker(url: URL): Promise<Worker | undefined> {
  const script = new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' });
  const address = URL.createObjectURL(script);
  const worker = await tryWorker(address);
  URL.revokeObjectURL(address);
  return worker;
}

function tryWorker(address: string): Promise<Worker | undefined> {
  return new Promise<Worker | undefined>((resolve) => {
    const worker = new Worker(address, { type: 'module', name: 'walker-preview' });
    worker.onmessage = ({ data }) => {
      if (data !== READY) return;
      // From here on failures come back as replies; none may surface as an error of the host page.
      worker.onerror = (event) => event.preventDefault();
      resolve(worker);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      resolve(undefined);
    };
  }).catch(() => undefined);
}

/** One remote for the whole page, started on first use and tried again after a failure. */
export function sharedRemote<Api extends Handlers>(locate: () => URL): () => Promise<Remote<Api>> {
  let started: Promise<Remote<Api>> | undefined;
  return () =>
    (started ??= startRemote<Api>(locate()).catch((error: unknown) => {
      started = undefined;
      throw error;
    }));
}
