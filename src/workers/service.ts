import { WalkerError } from '../rig/errors.js';
import { importOnPage, LOAD_ADVICE, startWorker } from './launch/beside.js';
import { Abandoned, Remote } from './remote.js';
import type { Handlers } from './rpc.js';

/**
 * Seconds of silence after which a worker is taken to be dead or hung; browsers report neither. A large file
 * can really take longer than the first, so the job that was under way is tried again with the second.
 */
const TIMEOUT = { usual: 8, retrial: 40 };

/**
 * One worker for the whole page: started on first use, and replaced when it stops answering. It is watched only
 * while a call waits, so an idle one costs nothing.
 */
export class Service<Api extends Handlers> {
  /** Fires `reset` when the worker is given up, or says that what it gave out is no longer good. */
  readonly events = new EventTarget();
  private started: Promise<Remote<Api>> | undefined;
  private retrials = 0;
  /** Gives up the worker that is running, if any. */
  private stopWorker: (() => void) | undefined;
  private needsPage = false;

  /** `name` is that of a file in this folder, and `task` says what it does to a file. */
  constructor(
    private readonly name: `${string}-worker`,
    private readonly task: string,
  ) {}

  get isStarted(): boolean {
    return this.started !== undefined;
  }

  /** Runs `job`, and again on a new worker if it must. It fails if two have stopped while running its calls. */
  async run<Result>(job: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    let isRetrial = false;
    try {
      for (;;) {
        const remote = await (this.started ??= this.start());
        try {
          return await job(remote);
        } catch (error) {
          // Some versions of WebKit give WebGL 2 only to a canvas of the page.
          if (error instanceof WalkerError && error.code === 'no-webgl' && remote.isWorker) {
            this.needsPage = true;
            this.stopWorker?.();
            continue;
          }
          if (!(error instanceof Abandoned)) throw error;
          if (!error.isSuspect || this.needsPage) continue;
          if (isRetrial)
            throw new WalkerError(
              'stalled',
              `The worker stopped answering twice while ${this.task} this file.`,
            );
          isRetrial = true;
          this.retrials++;
        }
      }
    } finally {
      if (isRetrial) this.retrials--;
    }
  }

  /** Runs the worker's module wherever the page allows: in a worker, or else on the main thread. */
  private async start(): Promise<Remote<Api>> {
    const worker = this.needsPage ? undefined : await startWorker(this.name);
    const remote = new Remote<Api>(worker ?? (await this.startOnPage()), Boolean(worker));
    remote.onReset = () => this.events.dispatchEvent(new Event('reset'));
    if (worker) this.watch(remote, worker);
    return remote;
  }

  private async startOnPage(): Promise<MessagePort> {
    const module = await importOnPage(this.name).catch(() => {
      this.started = undefined;
      throw new WalkerError(
        'network',
        `Could not load the script of ${this.name}, a part of walker-preview.${LOAD_ADVICE}`,
      );
    });
    const { port1, port2 } = new MessageChannel();
    module.start(port1);
    return port2;
  }

  /** Seconds are counted and not read from the clock, so that a page that was frozen does not blame its worker. */
  private watch(remote: Remote<Api>, worker: Worker): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const check = (heard: number, silence: number): void => {
      timer = undefined;
      if (!remote.isWaiting) return;
      if (remote.heard !== heard) silence = 0;
      else if (silence === 1) remote.ping();
      if (silence < TIMEOUT[this.retrials > 0 ? 'retrial' : 'usual']) {
        timer = setTimeout(check, 1000, remote.heard, silence + 1);
      } else this.stopWorker?.();
    };
    this.stopWorker = () => {
      worker.terminate();
      this.started = this.stopWorker = undefined;
      remote.abandon();
      remote.onReset?.();
    };
    remote.onCall = () => (timer ??= setTimeout(check, 1000, remote.heard, 1));
  }
}
