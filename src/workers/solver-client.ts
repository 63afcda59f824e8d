import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import type { Solution } from '../pipeline/solve.js';
import type { Progress } from '../pipeline/url-source.js';
import type { StageCourse } from '../stage/course/moment.js';
import type { GifRequest } from './gif.js';
import type { OpenRequest } from './opener.js';
import { serveResolver, type Resolver } from './resolver.js';
import type { Remote } from './rpc.js';
import type { SolverApi } from './solver-worker.js';
import { sharedRemote } from './start.js';

const solver = sharedRemote<SolverApi>('solver-worker');

export interface TimedSolution extends Solution {
  solveMs: number;
}

export type LegAngles = ReturnType<SolverApi['legAngles']>;

/** Hands the pictures over. `onNote` gets the number of frames done. */
export async function encodeGif(request: GifRequest, onNote: (done: number) => void): Promise<Uint8Array> {
  return (await solver()).call('gif', request, { onNote, transfer: request.pictures });
}

interface OpenOptions {
  signal: AbortSignal;
  onNote(progress: Progress): void;
  resolver(): Resolver | undefined;
}

/** A walker that lives in the solver. */
export class RemoteWalker {
  private solution: TimedSolution | undefined;
  private solving: Promise<unknown> | undefined;

  private constructor(
    private readonly remote: Remote<SolverApi>,
    private readonly handle: number,
    readonly clips: readonly string[],
    readonly isGltf: boolean,
  ) {}

  /** Aborting the signal stops the download, or closes the walker if it is already open. */
  static async open(request: OpenRequest, { signal, onNote, resolver }: OpenOptions): Promise<RemoteWalker> {
    const remote = await solver();
    signal.throwIfAborted();
    const channel = resolver() && new MessageChannel();
    if (channel) serveResolver(channel.port1, resolver);
    signal.addEventListener('abort', () => channel?.port1.close());
    const options = { signal, onNote, transfer: channel && [channel.port2] };
    const { handle, clips, isGltf } = await remote.call(
      'open',
      { ...request, resolver: channel?.port2 },
      options,
    );
    const close = (): void => void remote.call('close', handle);
    if (signal.aborted) close();
    signal.throwIfAborted();
    signal.addEventListener('abort', close);
    return new RemoteWalker(remote, handle, clips, isGltf);
  }

  get isInWorker(): boolean {
    return this.remote.isWorker;
  }

  solve(settings: MotionSettings): Promise<TimedSolution> {
    const solved = this.remote
      .call('solve', { handle: this.handle, settings })
      .then((changes) => (this.solution = { ...this.solution, ...changes } as TimedSolution));
    this.solving = solved.catch(() => undefined);
    return solved;
  }

  /** Undefined once the run on `course` is over. It waits for any solve, which may start another. */
  async momentAt(course: StageCourse, time: number): Promise<ReturnType<SolverApi['momentAt']>> {
    for (let awaited; awaited !== this.solving;) await (awaited = this.solving);
    if (course !== this.solution?.course) return undefined;
    return this.remote.call('momentAt', { handle: this.handle, time }).catch(() => undefined);
  }

  bake(settings: MotionSettings, options: BakeOptions): Promise<Uint8Array> {
    return this.remote.call('bake', { handle: this.handle, settings, options });
  }

  legAngles(leg: number): Promise<LegAngles> {
    return this.remote.call('legAngles', { handle: this.handle, leg });
  }
}
