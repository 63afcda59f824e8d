import { describeError, WalkerError, type ErrorDetail } from '../rig/errors.js';

/** One end of a line: a worker, a worker's own scope, or a message port. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** What a handler can do besides return. */
export interface Call {
  /** Aborts when the caller no longer wants the result. */
  signal: AbortSignal;
  notify(note: unknown): void;
  /** Add what the result should hand over rather than copy. */
  transfer: Transferable[];
}

export type Handlers = Record<string, (request: never, call: Call) => unknown>;

type Request = { id: number; method: string; request: unknown } | { id: number; cancel: true };
type Reply = { id: number } & ({ result: unknown } | { error: ErrorDetail } | { note: unknown });

/** Sent once handlers are listening; anything posted to a worker before that is lost. */
export const READY = 'ready';

export function serve(port: Port, handlers: Handlers): void {
  const running = new Map<number, AbortController>();
  const reply = (message: Reply, transfer: Transferable[] = []): void => port.postMessage(message, transfer);
  port.onmessage = async ({ data }: MessageEvent<Request>) => {
    const { id } = data;
    if ('cancel' in data) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    const call: Call = { signal: controller.signal, notify: (note) => reply({ id, note }), transfer: [] };
    try {
      reply({ id, result: await handlers[data.method](data.request as never, call) }, call.transfer);
    } catch (error) {
      reply({ id, error: describeError(error) });
    } finally {
      running.delete(id);
    }
  };
  port.postMessage(READY, []);
}

/** Starts serving if this module is a worker's own script, and does nothing on a page or in Node. */
export function serveIfWorker(start: (port: Port) => void): void {
  if ('WorkerGlobalScope' in globalThis) start(globalThis as unknown as Port);
}

export interface CallOptions<Note> {
  signal?: AbortSignal;
  onNote?(note: Note): void;
  /** What the request hands over rather than copies. */
  transfer?: Transferable[];
}

interface Waiting {
  resolve(result: never): void;
  reject(error: unknown): void;
  onNote?(note: never): void;
}

/** The calling end of `serve`, typed by the handlers at the other. */
export class Remote<Api extends Handlers> {
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 0;

  constructor(
    private readonly port: Port,
    readonly isWorker: boolean,
  ) {
    port.onmessage = ({ data }: MessageEvent<Reply | typeof READY>) => {
      if (data === READY) return;
      const waiting = this.waiting.get(data.id);
      if ('note' in data) return waiting?.onNote?.(data.note as never);
      this.waiting.delete(data.id);
      if ('error' in data) waiting?.reject(new WalkerError(data.error.code, data.error.message));
      else waiting?.resolve(data.result as never);
    };
  }

  call<Method extends keyof Api & string, Note = never>(
    method: Method,
    request: Parameters<Api[Method]>[0],
    { signal, onNote, transfer = [] }: CallOptions<Note> = {},
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    const id = this.nextId++;
    const send = (message: Request, moved: Transferable[] = []): void =>
      this.port.postMessage(message, moved);
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => send({ id, cancel: true }), { once: true });
      this.waiting.set(id, { resolve, reject, onNote });
      send({ id, method, request }, transfer);
    });
  }
}
