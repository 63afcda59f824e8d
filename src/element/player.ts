import type { ReactiveController, ReactiveElement } from 'lit';
import type { MotionSettings } from '../options/table.js';
import type { Solution } from '../session/solution.js';
import type { LocalFile } from '../workers/local-file.js';
import type { Resolver } from '../workers/resolver.js';
import { Comparison } from './comparison.js';
import { emit, type EventDetails } from './events.js';
import type { LazyControls } from './lazy-controls.js';
import { Loader } from './loader.js';
import type { Picture } from './picture.js';
import { Timekeeper, type TimeHost, type WantedTime } from './playback/timekeeper.js';
import { Presenter, type ViewHost } from './presenter.js';
import { ViewportObserver } from './viewport-observer.js';

/** Milliseconds that a removed element keeps its walker, so that moving it in the page costs nothing. */
const REMOVAL_GRACE = 1000;

export interface PlayerHost extends Omit<TimeHost, 'isPaused'>, ViewHost {
  resolver(): Resolver | undefined;
  /** What else must end before the element has settled. It never rejects. */
  work(): Promise<unknown> | undefined;
}

/** Decides when an element loads, plays, draws and unloads. */
export class Player implements ReactiveController {
  readonly viewport: ViewportObserver;
  readonly loader: Loader;
  readonly time: Timekeeper;
  readonly presenter: Presenter;
  readonly picture: Picture;
  readonly comparison: Comparison;
  /** Local files, which are shown in place of any `src`. */
  files: Promise<LocalFile[]> | undefined;
  private isLaidOut = false;
  private waiting = 0;
  private removalTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly controls: LazyControls,
    readonly host: PlayerHost,
  ) {
    const changed = (): void => element.requestUpdate();
    this.viewport = new ViewportObserver(element, () => this.hostDisconnected());
    this.loader = new Loader({
      resolver: host.resolver,
      changed,
      progressed: (progress) => this.announce('progress', progress),
      prepare: ({ gait }) => this.time.prepare(gait),
      solved: (solution, settings) => this.present(solution, settings),
      failed: (error) => this.announce('error', error),
    });
    this.time = new Timekeeper(element, {
      ...host,
      isPaused: () => this.isPaused,
      moved: () => (this.picture.refresh(), host.moved()),
      sought: (phase) => (host.sought(phase), host.moved(), changed()),
    });
    this.comparison = new Comparison({ resolver: host.resolver, changed });
    this.presenter = new Presenter(element, this, host);
    this.picture = this.presenter.picture;
    element.addController(this);
  }

  /** What was asked to be shown, if anything. */
  get source(): unknown {
    return this.files ?? this.host.settings().src;
  }

  get isPaused(): boolean {
    return this.host.settings().paused ?? this.viewport.prefersReducedMotion;
  }

  /** A time that was asked of a motion which is still to come. */
  get pendingTime(): WantedTime | undefined {
    const { wanted } = this.time;
    return wanted && !this.loader.answers(this.host.settings(), this.files) ? wanted : undefined;
  }

  get isAwaited(): boolean {
    return this.waiting > 0;
  }

  get isLayoutFinal(): boolean {
    const { controls, element, presenter } = this;
    return (presenter.hasPicture || !controls.work) && element.isConnected && !element.isUpdatePending;
  }

  /** What is under way, if anything. A playing picture is never finished, so there the first frame is enough. */
  get work(): Promise<unknown> | undefined {
    const { element, time } = this;
    if (element.isConnected && element.isUpdatePending) return element.updateComplete;
    return (
      this.loader.work ??
      this.comparison.loader.work ??
      this.controls.work ??
      this.presenter.work ??
      (time.isRunning ? undefined : (time.playback.work ?? this.picture.work))
    );
  }

  async settled(): Promise<void> {
    this.waiting++;
    this.element.requestUpdate();
    for (let work; (work = this.work ?? this.host.work());) await work;
    this.waiting--;
  }

  reload(): void {
    this.unload();
    this.loader.bypassesCache = this.comparison.loader.bypassesCache = true;
  }

  hostConnected(): void {
    clearTimeout(this.removalTimer);
  }

  hostDisconnected(): void {
    this.time.setRunning(false);
    clearTimeout(this.removalTimer);
    // A download is of no use to a removed element, but a move within one task must not restart it.
    this.removalTimer = setTimeout(() => this.unload(), this.presenter.hasPicture ? REMOVAL_GRACE : 0);
  }

  hostUpdate(): void {
    const { time, viewport } = this;
    const mayLoad =
      this.host.settings().loading === 'eager' ||
      viewport.hasBeenNear ||
      this.isAwaited ||
      time.shown !== undefined;
    this.request(mayLoad && viewport.isInPage);
  }

  hostUpdated(): void {
    const { time, viewport } = this;
    // The clock does not run unseen, so an idle element costs nothing.
    time.setRunning(this.presenter.hasDrawn && !this.isPaused && viewport.isVisible);
    // `load` promises the final picture, and the timeline has just taken its part of the box.
    // Measuring that forces a layout, so it waits for an update of its own, which may be in another task.
    if (time.shown && !this.presenter.hasPicture && (!this.isLaidOut || viewport.measure()))
      this.element.requestUpdate();
    this.isLaidOut = time.shown !== undefined;
    // A running clock draws each frame anyway, and more pictures than frames would starve the page's own.
    if (!time.isRunning || time.playback.kind === 'run') this.picture.refresh();
  }

  /** Brings the loaders into step with the settings. */
  request(mayLoad: boolean): void {
    const { time, loader } = this;
    const settings = this.host.settings();
    if (mayLoad) loader.request(settings, this.files);
    if (loader.work) this.controls.load(loader.work);
    if (time.shown && !loader.solution) this.empty();
    if (loader.isCurrent) time.wanted = undefined;
    this.comparison.request(settings, time.shown);
    if (this.isPaused) time.setRunning(false);
  }

  private unload(): void {
    this.loader.close();
    this.comparison.loader.close();
    this.empty();
    this.element.requestUpdate();
  }

  private empty(): void {
    this.isLaidOut = false;
    this.time.clear();
    this.presenter.clear();
  }

  private present(solution: Solution, { aim = 0 }: MotionSettings): void {
    const before = this.time.shown;
    this.time.present(solution, aim, this.loader.walker!);
    if (solution.report !== before?.report) this.announce('report', solution.report);
    else this.element.requestUpdate();
  }

  private announce<Type extends keyof EventDetails>(type: Type, detail: EventDetails[Type]): void {
    this.element.requestUpdate();
    emit(this.element, type, detail);
  }
}
