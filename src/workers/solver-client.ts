import type { MotionSettings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import type { Solution } from '../pipeline/solve.js';
import type { Progress } from '../pipeline/url-source.js';
import type { StageModel } from '../stage/frame.js';
import type { CallOptions, Remote } from './rpc.js';
import type { OpenRequest, SolverApi } from './solver-worker.js';
import { sharedRemote } from './start.js';

const solver = sharedRemote<SolverApi>(() => new URL('./solver-worker.js', import.meta.url));

export interface TimedSolution extends Solution {
  solveMs: number;
}

export type LegAngles = ReturnType<SolverApi['legAngles']>;

/** A walker that lives in the solver. */
export class RemoteWalker {
  private model!: StageModel;

  private constructor(
    private readonly remote: Remote<SolverApi>,
    private readonly handle: number,
    readonly clips: readonly string[],
    readonly isGltf: boolean,
  ) {}

  /** Aborting the signal stops the download, or closes the walker if it is already open. */
  static async open(request: OpenRequest, options: Required<CallOptions<Progress>>): Promise<RemoteWalker> {
    const remote = await solver();
    const { handle, clips, isGltf } = await remote.call('open', request, options);
    const close = (): void => void remote.call('close', handle);
    if (options.signal.aborted) close();
    options.signal.throwIfAborted();
    options.signal.addEventListener('abort', close, { once: true });
    return new RemoteWalker(remote, handle, clips, isGltf);
  }

  get isInWorker(): boolean {
    return this.remote.isWorker;
  }

  async solve(settings: MotionSettings): Promise<TimedSolution> {
    const solution = await this.remote.call('solve', { handle: this.handle, settings });
    this.model = solution.model ?? this.model;
    return { ...solution, model: this.model };
  }

  bake(settings: MotionSettings, options: BakeOptions): Promise<Uint8Array> {
    return this.remote.call('bake', { handle: this.handle, settings, options });
  }

  legAngles(leg: number): Promise<LegAngles> {
    return this.remote.call('legAngles', { handle: this.handle, leg });
  }
}
