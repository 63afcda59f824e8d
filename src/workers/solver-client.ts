/** The page's side of the solver worker. */
import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import type { PickRequest } from '../session/pick.js';
import type { Solution } from '../session/solution.js';
import type { DownloadProgress } from '../pipeline/url-source.js';
import type { StageCourse } from '../scene/course.js';
import type { StageModel, StageMotion } from '../scene/frame.js';
import { sendDownload } from './early-download.js';
import { prefetchGltfReader } from './launch/beside.js';
import type { OpenRequest } from './opener.js';
import type { Remote } from './remote.js';
import { serveResolver, type Resolver } from './resolver.js';
import { Service } from './service.js';
import type { SolverApi } from './solver-worker.js';
import type { RendererName } from './stage-worker.js';
import { WeakValues } from './weak-values.js';

export const solver = new Service<SolverApi>('solver-worker', 'reading or judging');
/** By the solver's keys, so that the page, and so the stage, has one copy of each. */
const models = new WeakValues<Promise<StageModel>>();
const motions = new WeakValues<StageMotion>();
let nextHandle = 0;

export type LegAngles = Awaited<ReturnType<SolverApi['legAngles']>>;

interface OpenOptions {
  /** Aborting it stops the download, or closes the walker if it is already open and not held. */
  signal: AbortSignal;
  onNote(progress: DownloadProgress): void;
  resolver(): Resolver | undefined;
  /** A new solver has taken over, and needs a solve before it can say more. */
  onForgotten(): void;
  /** The same file, held open, which is used instead of fetching it again. */
  alreadyOpen?: RemoteWalker;
  /** A guess from its name. */
  isGltf: boolean;
}

/** A walker's state in one instance of the solver. */
interface Connection {
  remote: Remote<SolverApi>;
  opened: ReturnType<SolverApi['open']>;
  solution?: Solution;
  model?: Promise<StageModel>;
}

/** A walker that lives in the solver. If that is replaced, the file is opened again when it is next needed. */
export class RemoteWalker {
  clips: readonly string[] = [];
  nodes: readonly string[] = [];
  /** What the stage will need for its materials. */
  renderer: RendererName | undefined;
  /** Whether `resolve` gave any of its files. */
  isSupplied = false;
  private readonly lifetime = new AbortController();
  private holders = 0;
  /** Given by the page, so that it can be closed before it has opened. */
  private readonly handle = nextHandle++;
  private connection: Connection | undefined;
  /** Until the solver has taken it over. */
  private download: MessagePort | undefined;
  private solving: Promise<unknown> | undefined;

  private constructor(
    private readonly request: OpenRequest,
    private readonly options: OpenOptions,
  ) {}

  static async open(request: OpenRequest, options: OpenOptions): Promise<RemoteWalker> {
    const walker = new RemoteWalker(request, options);
    options.signal.throwIfAborted();
    walker.holdUntil(options.signal);
    if (!solver.isStarted) walker.prefetch();
    await walker.use(async () => undefined);
    return walker;
  }

  get isInWorker(): boolean {
    return this.connection?.remote.isWorker ?? false;
  }

  /** Keeps it open until `signal` aborts, at the least. */
  holdUntil(signal: AbortSignal): void {
    if (signal.aborted) return;
    this.holders++;
    signal.addEventListener('abort', () => --this.holders === 0 && this.lifetime.abort());
  }

  solve(settings: MotionSettings): Promise<Solution> {
    const solved = this.use(async (connection, handle) => {
      const { modelKey, motionKey, changes } = await connection.remote.call('solve', { handle, settings });
      connection.model = models.obtain(modelKey, () => connection.remote.call('model', modelKey));
      connection.model.catch(() => models.delete(modelKey));
      const model = await connection.model;
      const solution = { ...(!changes.kind && connection.solution), ...changes, model } as Solution;
      if (solution.kind === 'cycle') solution.motion = motions.obtain(motionKey, () => solution.motion);
      return (connection.solution = solution);
    });
    this.solving = solved.catch(() => undefined);
    return solved;
  }

  /** Undefined once the run on `course` is over. It waits for any solve, which may start another. */
  async momentAt(course: StageCourse, time: number): Promise<ReturnType<SolverApi['momentAt']>> {
    for (let awaited; awaited !== this.solving;) await (awaited = this.solving);
    return this.useSolved(({ remote, solution }, handle) =>
      solution?.kind === 'run' && solution.course === course
        ? remote.call('momentAt', { handle, time }, { isRoutine: true })
        : undefined,
    );
  }

  async legAngles(leg: number): Promise<LegAngles> {
    return (await this.useSolved(({ remote }, handle) => remote.call('legAngles', { handle, leg }))) ?? [];
  }

  async pick(request: PickRequest): ReturnType<SolverApi['pick']> {
    return (await this.useSolved(({ remote }, handle) => remote.call('pick', { handle, ...request }))) ?? [];
  }

  footChoices(): ReturnType<SolverApi['footChoices']> {
    return this.use(({ remote }, handle) => remote.call('footChoices', handle));
  }

  bake(settings: MotionSettings, options: BakeOptions): ReturnType<SolverApi['bake']> {
    return this.use(({ remote }, handle) => remote.call('bake', { handle, settings, options }));
  }

  private prefetch(): void {
    const { source, init } = this.request;
    const { isGltf, resolver, signal } = this.options;
    if (isGltf) prefetchGltfReader();
    if (typeof source !== 'string' || /^(builtin|data|blob):/i.test(source) || resolver()) return;
    this.download = sendDownload(source, init);
    signal.addEventListener('abort', () => this.download?.postMessage(false));
  }

  private use<Result>(job: (connection: Connection, handle: number) => Promise<Result>): Promise<Result> {
    return solver.run(async (remote) => {
      this.lifetime.signal.throwIfAborted();
      if (this.connection?.remote !== remote) this.connection = { remote, opened: this.openIn(remote) };
      const { connection } = this;
      const opened = await connection.opened.catch((error: unknown) => {
        // The next use tries again.
        if (this.connection === connection) this.connection = undefined;
        throw error;
      });
      Object.assign(this, opened);
      return job(connection, this.handle);
    });
  }

  /** For what follows from the last solve. If that is gone or the job fails, the next solve tells why. */
  private async useSolved<Result>(
    job: (connection: Connection, handle: number) => Promise<Result> | undefined,
  ): Promise<Result | undefined> {
    const result = await this.use(async (connection, handle) => job(connection, handle)).catch(
      () => undefined,
    );
    if (!this.connection?.solution && !this.options.signal.aborted) this.options.onForgotten();
    return result;
  }

  private openIn(remote: Remote<SolverApi>): Connection['opened'] {
    const { onNote, resolver, alreadyOpen } = this.options;
    const { handle, download } = this;
    this.download = undefined;
    const channel = resolver() && new MessageChannel();
    if (channel) serveResolver(channel.port1, resolver, () => (this.isSupplied = true));
    this.lifetime.signal.addEventListener('abort', () => {
      channel?.port1.close();
      remote.tell('close', handle);
    });
    const ports = { resolver: channel?.port2, download };
    const request = { ...this.request, ...ports, handle, alreadyOpen: alreadyOpen?.handle };
    return remote.call('open', request, { onNote, transfer: Object.values(ports).filter((port) => !!port) });
  }
}
