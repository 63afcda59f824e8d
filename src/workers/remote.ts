import { WalkerError } from '../rig/errors.js';
import { PING, READY, RESET, type Handlers, type Port, type Reply, type Request } from './rpc.js';

export interface CallOptions<Note> {
  onNote?(note: Note): void;
  /** What the request hands over rather than copies. */
  transfer?: Transferable[];
  /** True for a call that is frequent and brings nothing new. */
  isRoutine?: boolean;
}

/** Rejects every call to a worker that has been given up. */
export class Abandoned extends Error {
  /** `isSuspect` is true for the call that the worker was last known to be running. */
  constructor(readonly isSuspect: boolean) {
    super('The worker stopped answering.');
  }
}

interface Waiting {
  resolve(result: never): void;
  reject(error: unknown): void;
  onNote?(note: never): void;
  /** The count of messages heard when this call was last named in one. */
  heardAt: number;
}

/** The calling end of `serve`, typed by the handlers at the other. */
export class Remote<Api extends Handlers> {
  /** How many messages have come. */
  heard = 0;
  isAbandoned = false;
  /** Called at each call made, and at a `RESET`. */
  onCall?: () => void;
  onReset?: () => void;
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 0;

  constructor(
    private readonly port: Port,
    readonly isWorker: boolean,
  ) {
    port.onmessage = ({ data }: MessageEvent<Reply>) => this.hear(data);
  }

  get isWaiting(): boolean {
    return this.waiting.size > 0;
  }

  call<Method extends keyof Api & string, Note = never>(
    method: Method,
    request: Parameters<Api[Method]>[0],
    { onNote, transfer = [], isRoutine = false }: CallOptions<Note> = {},
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      if (this.isAbandoned) throw new Abandoned(false);
      this.send({ id, method, request, isRoutine }, transfer);
      this.waiting.set(id, { resolve, reject, onNote, heardAt: 0 });
      this.onCall?.();
    });
  }

  /** A call whose outcome nobody needs. */
  tell<Method extends keyof Api & string>(method: Method, request: Parameters<Api[Method]>[0]): void {
    this.call(method, request, { isRoutine: true }).catch(() => undefined);
  }

  ping(): void {
    this.send(PING);
  }

  abandon(): void {
    this.isAbandoned = true;
    this.port.onmessage = null;
    const calls = [...this.waiting.values()].sort((one, other) => other.heardAt - one.heardAt);
    this.waiting.clear();
    calls.forEach(({ reject }, index) => reject(new Abandoned(index === 0)));
  }

  private send(message: Request, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }

  private hear(reply: Reply): void {
    this.heard++;
    if (reply === RESET) return this.onReset?.();
    const waiting = reply !== READY && this.waiting.get(reply.id);
    if (!waiting) return;
    waiting.heardAt = this.heard;
    if ('note' in reply) return reply.note === undefined ? undefined : waiting.onNote?.(reply.note as never);
    this.waiting.delete(reply.id);
    if ('error' in reply) waiting.reject(new WalkerError(reply.error.code, reply.error.message));
    else waiting.resolve(reply.result as never);
  }
}
