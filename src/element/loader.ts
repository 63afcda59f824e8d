import { motionSettingsOf, splitSource } from '../options/settings.js';
import type { MotionSettings, Settings } from '../options/table.js';
import type { Progress } from '../pipeline/url-source.js';
import { describeError, WalkerError, type ErrorDetail } from '../rig/errors.js';
import { RemoteWalker, type TimedSolution } from '../workers/solver-client.js';
import { prepareStage } from '../workers/stage-client.js';

/** Milliseconds. A stale solve is dropped unless the picture would otherwise stand still for longer, as in a drag. */
const LONGEST_WAIT = 120;

export interface LoaderListener {
  /** Any of the loader's fields changed. */
  changed(): void;
  progressed(progress: Progress): void;
  /** `settings` are those it was solved for. */
  solved(solution: TimedSolution, settings: MotionSettings): void;
  failed(error: ErrorDetail): void;
}

/** Keeps a solution in step with the settings. One solve runs at a time, and only the latest request waits. */
export class Loader {
  walker: RemoteWalker | undefined;
  solution: TimedSolution | undefined;
  error: ErrorDetail | undefined;
  progress: Progress | undefined;
  /** The open or solve under way, if any. It never rejects. */
  work: Promise<void> | undefined;
  private source = '';
  private lifetime = new AbortController();
  private wanted: MotionSettings = {};
  /** The settings last answered, with a solution or an error, as JSON. */
  private answered: string | undefined;

  constructor(private readonly listener: LoaderListener) {}

  /** True when `solution` answers the latest request. */
  get isCurrent(): boolean {
    return this.solution !== undefined && this.answered === JSON.stringify(this.wanted);
  }

  request(settings: Settings): void {
    const { url } = splitSource(settings.src ?? '');
    const credentials = settings.crossorigin === 'use-credentials' ? 'include' : 'same-origin';
    const source = url && `${credentials} ${url}`;
    this.wanted = motionSettingsOf(settings);
    if (source !== this.source) {
      this.close();
      this.source = source;
      if (url) this.start(this.open(url, credentials, this.lifetime.signal));
    } else if (this.walker && !this.work && this.answered !== JSON.stringify(this.wanted)) {
      this.start(this.solve(this.walker));
    }
  }

  close(): void {
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.walker = this.solution = this.error = this.progress = this.answered = this.work = undefined;
    this.source = '';
  }

  private start(work: Promise<void>): void {
    this.work = work;
    void work.then(() => {
      if (this.work !== work) return;
      this.work = undefined;
      this.listener.changed();
    });
  }

  private async open(source: string, credentials: RequestCredentials, signal: AbortSignal): Promise<void> {
    const onNote = (progress: Progress): void => {
      if (signal.aborted) return;
      this.progress = progress;
      this.listener.progressed(progress);
    };
    try {
      // The name is only a guess at the format, but a right guess fetches the glTF code beside the file.
      prepareStage(/\.gl(b|tf)(\?|$)/i.test(source));
      const request = { url: absolute(source), source, origin: location.origin, credentials };
      this.walker = await RemoteWalker.open(request, { signal, onNote });
      prepareStage(this.walker.isGltf);
      this.listener.changed();
      await this.solve(this.walker);
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  private async solve(walker: RemoteWalker): Promise<void> {
    let waitingSince = performance.now();
    while (this.answered !== JSON.stringify(this.wanted)) {
      const settings = this.wanted;
      const [outcome] = await Promise.allSettled([walker.solve(settings)]);
      if (walker !== this.walker) return;
      const isStale = JSON.stringify(settings) !== JSON.stringify(this.wanted);
      const canWait = !this.solution || performance.now() - waitingSince < LONGEST_WAIT;
      if (isStale && (canWait || outcome.status === 'rejected')) continue;
      waitingSince = performance.now();
      this.answered = JSON.stringify(settings);
      if (outcome.status === 'rejected') this.fail(outcome.reason);
      else this.accept(outcome.value, settings);
      // A listener may have changed the source.
      if (walker !== this.walker) return;
    }
  }

  private accept(solution: TimedSolution, settings: MotionSettings): void {
    this.solution = solution;
    this.error = undefined;
    this.listener.solved(solution, settings);
  }

  private fail(error: unknown): void {
    this.solution = undefined;
    this.error = describeError(error);
    this.listener.failed(this.error);
  }
}

function absolute(source: string): string {
  try {
    return new URL(source, document.baseURI).href;
  } catch {
    throw new WalkerError('not-found', `"${source}" is not a URL.`);
  }
}
