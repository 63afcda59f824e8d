import type { ReactiveController, ReactiveElement } from 'lit';
import type { MotionSettings } from '../options/table.js';
import type { ErrorDetail } from '../rig/errors.js';
import type { CourseFrame } from '../scene/course.js';
import type { CameraPlacement, Frame } from '../scene/frame.js';
import type { Resolver } from '../workers/resolver.js';
import type { TimedSolution } from '../workers/solver-client.js';
import { Comparison } from './comparison.js';
import type { LocalFile } from './dropped.js';
import type { Detail } from './adaptive-quality.js';
import { emit, type EventDetails } from './events.js';
import { LazyDeck } from './lazy-controls.js';
import { Loader } from './loader.js';
import { Picture } from './picture.js';
import type { Snapshot, ViewState } from './export/snapshot.js';
import { ViewportObserver } from './viewport-observer.js';
import { Timekeeper, type TimeHost } from './playback/timekeeper.js';

/** Milliseconds that a removed element keeps its walker, so that moving it in the page costs nothing. */
const REMOVAL_GRACE = 1000;

export interface PlayerHost extends Omit<TimeHost, 'isPaused'> {
  resolver(): Resolver | undefined;
  camera(): CameraPlacement;
  highlightedLeg(): number;
}

/** Runs one element: decides when it loads, keeps time and draws, and tells the page how that went. */
export class Player implements ReactiveController {
  readonly viewport: ViewportObserver;
  readonly loader: Loader;
  readonly time: Timekeeper;
  readonly picture: Picture;
  readonly comparison: Comparison;
  readonly deck: LazyDeck;
  /** Local files, which are shown in place of any `src`. */
  files: Promise<LocalFile[]> | undefined;
  /** True once the canvas shows this file. */
  hasPicture = false;
  private drawError: ErrorDetail | undefined;
  /** The `source` that `load` was last fired for. */
  private announced: unknown;
  private isLaidOut = false;
  private waiting = 0;
  private removalTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: PlayerHost,
  ) {
    const changed = (): void => element.requestUpdate();
    this.viewport = new ViewportObserver(element, () => this.hostDisconnected());
    this.deck = new LazyDeck(element);
    this.loader = new Loader({
      resolver: host.resolver,
      changed,
      progressed: (progress) => this.announce('progress', progress),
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
    this.picture = new Picture({
      isMoving: () => this.hasPicture && this.time.isRunning,
      nextFrame: (detail) => this.nextFrame(detail),
      canvas: () => element.renderRoot?.querySelector<HTMLCanvasElement>('.surface') ?? null,
      failed: (error) => this.announce('error', (this.drawError = error)),
    });
    element.addController(this);
  }

  get error(): ErrorDetail | undefined {
    return this.loader.error ?? this.drawError;
  }

  /** What was asked to be shown, if anything. */
  get source(): unknown {
    return this.files ?? this.host.settings().src;
  }

  get isPaused(): boolean {
    return this.host.settings().paused ?? this.viewport.prefersReducedMotion;
  }

  /** What is shown now, or will be once the present settings are answered. Its file stays open until `done` aborts. */
  async snapshot(done: AbortSignal): Promise<Snapshot> {
    const asked = this.takeSnapshot(done);
    if (asked.scene) return asked;
    await this.settled();
    const isSame =
      this.files === asked.files && JSON.stringify(this.host.settings()) === JSON.stringify(asked.settings);
    return isSame && this.viewport.isInPage ? this.takeSnapshot(done) : asked;
  }

  async settled(): Promise<void> {
    const { element, loader, picture, time } = this;
    // A playing picture is never finished, so there the first frame is enough.
    const pending = (): Promise<unknown> | undefined =>
      element.isConnected && element.isUpdatePending
        ? element.updateComplete
        : (loader.work ??
          this.comparison.loader.work ??
          this.deck.work ??
          (time.isRunning ? undefined : (time.stream?.work ?? picture.work)));
    // Whoever waits wants a picture, seen or not.
    this.waiting++;
    element.requestUpdate();
    for (let work = pending(); work; work = pending()) await work;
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
    this.time.run(false);
    clearTimeout(this.removalTimer);
    // A download is of no use to a removed element, but a move within one task must not restart it.
    this.removalTimer = setTimeout(() => this.unload(), this.hasPicture ? REMOVAL_GRACE : 0);
  }

  hostUpdate(): void {
    const { time, viewport } = this;
    const mayLoad =
      this.host.settings().loading === 'eager' ||
      viewport.hasBeenNear ||
      this.waiting > 0 ||
      time.shown !== undefined;
    this.request(mayLoad && viewport.isInPage);
  }

  hostUpdated(): void {
    const { time, viewport } = this;
    // The clock does not run unseen, so an idle element costs nothing.
    time.run((this.hasPicture || this.drawError !== undefined) && !this.isPaused && viewport.isVisible);
    // `load` promises the final picture, and the timeline has just taken its share of the box.
    // Measuring that forces a layout, so it waits for an update of its own, which may be in another task.
    if (time.shown && !this.hasPicture && (!this.isLaidOut || viewport.measure()))
      this.element.requestUpdate();
    this.isLaidOut = time.shown !== undefined;
    // A running clock draws each frame anyway, and more pictures than frames would starve the page's own.
    if (!time.isRunning || time.stream) this.picture.refresh();
  }

  /** Brings the loaders into step with the settings. */
  private request(mayLoad: boolean): void {
    const { time, loader } = this;
    const settings = this.host.settings();
    if (mayLoad) loader.request(settings, this.files);
    if (loader.work) this.deck.load(loader.work);
    if (time.shown && !loader.solution) this.empty();
    this.comparison.request(settings, time.shown);
    if (this.isPaused) time.run(false);
  }

  private takeSnapshot(done: AbortSignal): Snapshot {
    const { loader, comparison, time, viewport, host } = this;
    this.request(viewport.isInPage || loader.walker !== undefined);
    const isPending =
      viewport.measure() ||
      loader.work ||
      comparison.loader.work ||
      (!time.isRunning && time.stream?.work);
    const { walker, solution, error } = loader;
    const moment = time.describe();
    const isDrawn = this.hasPicture || this.drawError !== undefined;
    walker?.holdUntil(done);
    return {
      settings: host.settings(),
      files: this.files,
      resolver: host.resolver(),
      phase: time.phase,
      view: this.viewAt(1),
      colors: viewport.readColors(),
      walker,
      error: loader.work || !viewport.isInPage ? undefined : error,
      scene:
        !isPending && isDrawn && walker && solution && moment
          ? { walker, solution, ghost: comparison.solution, moment }
          : undefined,
    };
  }

  /** At `scale` of the full resolution. */
  private viewAt(scale: number): ViewState {
    const { viewport, host } = this;
    return {
      ...viewport.drawnSize(scale),
      camera: host.camera(),
      theme: viewport.theme,
      overlays: host.settings().overlays,
      highlightedLeg: host.highlightedLeg(),
    };
  }

  private frameIn({ isSmoothed, hasExactShadow, isStepped, scale }: Detail): Frame | CourseFrame | undefined {
    const { time } = this;
    const step = isStepped ? time.describeStep(this.viewport.drawnSize()) : undefined;
    const moment = step ?? time.describe();
    if (!time.shown || !moment) return undefined;
    const ghost = this.comparison.ghostAt(step?.layers[0].phase ?? time.phase);
    return { ...moment, ...this.viewAt(scale), isSmoothed, hasExactShadow, ghost, model: time.shown.model };
  }

  private unload(): void {
    this.loader.close();
    this.comparison.loader.close();
    this.empty();
    this.element.requestUpdate();
  }

  private empty(): void {
    this.drawError = undefined;
    if (!this.loader.walker) this.announced = undefined;
    this.hasPicture = this.isLaidOut = false;
    this.time.clear();
    this.picture.clear();
  }

  private present(solution: TimedSolution, { aim = 0 }: MotionSettings): void {
    const before = this.time.shown;
    this.time.present(solution, aim, this.loader.walker!);
    if (solution.report !== before?.report) this.announce('report', solution.report);
    else this.element.requestUpdate();
  }

  private announce<Type extends keyof EventDetails>(type: Type, detail: EventDetails[Type]): void {
    this.element.requestUpdate();
    emit(this.element, type, detail);
  }

  private nextFrame(detail: Detail): { frame: Frame | CourseFrame; onShown(): void } | undefined {
    const { element, viewport, source } = this;
    const isFirst = this.announced !== source;
    if (this.drawError || this.deck.work || !element.isConnected || element.isUpdatePending) return undefined;
    const frame = (isFirst || viewport.isVisible || this.waiting > 0) && this.frameIn(detail);
    if (!frame) return undefined;
    const completesLoad = isFirst && this.loader.isCurrent;
    return { frame, onShown: () => void this.frameShown(completesLoad ? source : undefined) };
  }

  private async frameShown(loaded: unknown): Promise<void> {
    if (this.hasPicture && loaded === undefined) return;
    this.hasPicture = true;
    this.announced = loaded ?? this.announced;
    this.element.requestUpdate();
    await this.element.updateComplete;
    if (loaded !== undefined && loaded === this.source) emit(this.element, 'load', null);
  }
}
