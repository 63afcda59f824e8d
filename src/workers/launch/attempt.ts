import { READY, type Port } from '../rpc.js';

/** What every worker's module exports, so that it can run on the main thread too. */
export interface WorkerModule {
  start(port: Port): void;
}

type Listener = (event: MessageEvent) => void;

/** Undefined when the worker may not start, or fails before it is ready. `intercept` hears each message first. */
export function tryWorker(
  address: string,
  type: WorkerType,
  intercept?: Listener,
): Promise<Worker | undefined> {
  return new Promise<Worker | undefined>((resolve) => {
    const worker = new Worker(address, { type, name: 'walker-preview' });
    if (intercept) worker.addEventListener('message', intercept);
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

export function blobUrlOf(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
}

export async function tryBlobWorker(
  code: string,
  type: WorkerType,
  intercept?: Listener,
): Promise<Worker | undefined> {
  const address = blobUrlOf(code);
  const worker = await tryWorker(address, type, intercept);
  URL.revokeObjectURL(address);
  return worker;
}
