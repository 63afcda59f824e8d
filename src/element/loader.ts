import type { FileReport } from '../analysis/report.js';
import { motionSettingsOf, splitSource } from '../options/settings.js';
import type { MotionSettings, Settings } from '../options/table.js';
import type { FetchInit, DownloadProgress } from '../pipeline/url-source.js';
import { describeError, type ErrorCode, type ErrorDetail } from '../rig/errors.js';
import type { Solution } from '../session/solution.js';
import type { LocalFile } from '../workers/local-file.js';
import type { Resolver } from '../workers/resolver.js';
import { RemoteWalker } from '../workers/solver-client.js';
import { prepareStage } from '../workers/stage-client.js';

/** Milliseconds. A stale solve is dropped unless the picture would otherwise stand still for longer, as in a drag. */
const LONGEST_WAIT = 120;
/** Milliseconds of rest after a stale solve, so that a drag does not take a whole core from the drawing. */
const STALE_PAUSE = 40;

const FETCH_ERRORS: readonly (ErrorCode | undefined)[] = ['not-found', 'http-error', 'network', 'html-page'];

/** A URL with no fragment, or local files. */
type Source = string | Promise<LocalFile[]>;

export interface LoaderListener {
  resolver(): Resolver | undefined;
  /** Any of the loader's fields changed. */
  changed(): void;
  progressed(progress: DownloadProgress): void;
  /** Gets ready for a solution of `settings`, which waits for it. */
  prepare?(settings: MotionSettings): Promise<void>;
  /** `settings` are those it was solved for. */
  solved(solution: Solution, settings: MotionSettings): void;
  failed(error: ErrorDetail): void;
}

/** Keeps a solution in step with the settings. One solve runs at a time, and only the latest request waits. */
export class Loader {
  walker: RemoteWalker | undefined;
  solution: Solution | undefined;
  /** The report of a file or a motion that cannot be shown. */
  failure: (FileReport & { error: ErrorDetail }) | undefined;
  progress: DownloadProgress | undefined;
  /** The open or solve under way, if any. It never rejects. */
  work: Promise<void> | undefined;
  /** Whether the next file is fetched past the browser's cache. */
  bypassesCache = false;
  /** The URL or the files that are open, and how they were fetched. */
  private opened: { source: Source; access: string; resolver: Resolver | undefined } | undefined;
  /** The error that is being tried again. */
  private retried: ErrorDetail | undefined;
  private lifetime = new AbortController();
  private src = '';
  private wanted: MotionSettings = {};
  /** The settings last answered, with a solution or an error, as JSON. */
  private answered: string | undefined;

  constructor(private readonly listener: LoaderListener) {}

  get error(): ErrorDetail | undefined {
    return this.failure?.error;
  }

  get clips(): readonly string[] {
    return this.solution?.clips ?? this.walker?.clips ?? [];
  }

  /** True when `solution` answers the latest request. */
  get isCurrent(): boolean {
    return this.solution !== undefined && this.answered === JSON.stringify(this.wanted);
  }

  /** The same for settings that have not been requested yet. */
  answers(settings: Settings, files: Promise<LocalFile[]> | undefined): boolean {
    const isOpen = this.opened?.source === (files ?? splitSource(settings.src ?? '').url);
    return isOpen && this.answered === JSON.stringify(motionSettingsOf(settings));
  }

  /** `files`, when given, take the place of `src`. `alreadyOpen` is that file already open, to be used as it is. */
  request(settings: Settings, files: Promise<LocalFile[]> | undefined, alreadyOpen?: RemoteWalker): void {
    const source = files ?? splitSource(settings.src ?? '').url;
    const credentials = settings.crossorigin === 'use-credentials' ? 'include' : 'same-origin';
    const resolver = this.listener.resolver();
    const access = `${credentials} ${Boolean(resolver)}`;
    this.wanted = motionSettingsOf(settings);
    this.src = settings.src ?? '';
    const { opened, error, failure } = this;
    const isSame = source === opened?.source && access === opened.access;
    // A framework may give a new function at each render, so a new one is tried only after a failed fetch.
    const isRetry =
      isSame && resolver !== opened.resolver && !this.work && FETCH_ERRORS.includes(error?.code);
    if (!isSame || isRetry) {
      this.close();
      this.opened = { source, access, resolver };
      if (isRetry) [this.failure, this.retried] = [failure, error];
      const cache = this.bypassesCache ? 'reload' : 'default';
      this.bypassesCache = false;
      if (source) this.start(this.open(source, { credentials, cache }, alreadyOpen));
    } else if (this.walker && !this.work && this.answered !== JSON.stringify(this.wanted)) {
      this.start(this.solve(this.walker));
    }
  }

  close(): void {
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.walker = this.solution = this.failure = this.progress = this.answered = this.work = undefined;
    this.opened = this.retried = undefined;
  }

  private start(work: Promise<void>): void {
    this.work = work;
    void work.then(() => {
      if (this.work !== work) return;
      this.work = undefined;
      this.listener.changed();
    });
  }

  private async open(source: Source, init: FetchInit, alreadyOpen: RemoteWalker | undefined): Promise<void> {
    const { signal } = this.lifetime;
    const onNote = (progress: DownloadProgress): void => {
      if (signal.aborted || this.walker || this.retried) return;
      this.progress = progress;
      this.listener.progressed(progress);
    };
    const onForgotten = (): void => {
      this.answered = undefined;
      this.listener.changed();
    };
    try {
      // The name is only a guess at the format, but a right guess fetches the glTF code beside the file.
      const isGltf = typeof source === 'string' && /\.gl(b|tf)(\?|$)/i.test(source);
      prepareStage(isGltf ? 'plain' : undefined);
      const request = { source: await source, base: document.baseURI, origin: location.origin, init };
      const { resolver } = this.listener;
      const options = { signal, onNote, resolver, onForgotten, alreadyOpen, isGltf };
      const walker = await RemoteWalker.open(request, options);
      if (signal.aborted) return;
      this.walker = walker;
      prepareStage(walker.renderer);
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
      const [outcome] = await Promise.allSettled([
        Promise.all([walker.solve(settings), this.listener.prepare?.(settings)]),
      ]);
      if (walker !== this.walker) return;
      const isStale = JSON.stringify(settings) !== JSON.stringify(this.wanted);
      const canWait = !this.solution || performance.now() - waitingSince < LONGEST_WAIT;
      if (isStale && (canWait || outcome.status === 'rejected')) {
        await new Promise((resolve) => setTimeout(resolve, STALE_PAUSE));
        if (walker !== this.walker) return;
        continue;
      }
      waitingSince = performance.now();
      this.answered = JSON.stringify(settings);
      if (outcome.status === 'rejected') this.fail(outcome.reason);
      else this.accept(outcome.value[0], settings);
      // A listener may have changed the source.
      if (walker !== this.walker) return;
    }
  }

  private accept(solution: Solution, settings: MotionSettings): void {
    this.solution = solution;
    this.failure = this.retried = undefined;
    this.listener.solved(solution, settings);
  }

  private fail(cause: unknown): void {
    const error = describeError(cause);
    this.solution = undefined;
    this.failure = { source: this.src, error };
    // Reporting the same failure could make the page render, give a new `resolve`, and retry without end.
    const isNew = error.message !== this.retried?.message;
    this.retried = undefined;
    if (isNew) this.listener.failed(error);
  }
}
