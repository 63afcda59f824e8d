/** The messages between the page and a worker, and the serving end. remote.ts is the calling end. */
import { describeError, type ErrorDetail } from '../rig/errors.js';

/** One end of a channel: a worker, a worker's own scope, or a message port. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** What a handler can do besides return. */
export interface Call {
  notify(note: unknown): void;
  /** Add what the result should hand over rather than copy. */
  transfer: Transferable[];
}

export type Handlers = Record<string, (request: never, call: Call) => unknown>;

/** Sent once handlers are listening, since anything posted to a worker before that is lost; and in answer to `PING`. */
export const READY = 'ready';
export const PING = 'ping';
/** Sent unasked when what was given out before may no longer be good. */
export const RESET = 'reset';

/** A call that is not routine is acknowledged as it starts, which tells who was last at work if the worker hangs. */
export type Request = { id: number; method: string; request: unknown; isRoutine: boolean } | typeof PING;
export type Reply =
  | ({ id: number } & ({ result: unknown } | { error: ErrorDetail } | { note: unknown }))
  | typeof READY
  | typeof RESET;

export function serve(port: Port, handlers: Handlers): void {
  const reply = (message: Reply, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
  port.onmessage = async ({ data }: MessageEvent<Request>) => {
    if (data === PING) return reply(READY);
    const { id } = data;
    const call: Call = { notify: (note) => reply({ id, note }), transfer: [] };
    if (!data.isRoutine) call.notify(undefined);
    try {
      reply({ id, result: await handlers[data.method](data.request as never, call) }, call.transfer);
    } catch (error) {
      reply({ id, error: describeError(error) });
    }
  };
  reply(READY);
}

/**
 * Starts the module at `url` if it is a worker's own script, and does nothing on a page or in Node. WebKit evaluates
 * that script again when a chunk imports it, so the copy to start is the one that an import gives.
 */
export function serveIfWorker(url: string): void {
  if (!('WorkerGlobalScope' in globalThis)) return;
  // Firefox refuses that import until this task is over.
  setTimeout(() => import(url).then(({ start }) => start(globalThis), reportError));
}
