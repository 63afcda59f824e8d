import type { ReactiveController, ReactiveElement } from 'lit';
import type { MotionSettings, Settings } from '../options/table.js';
import type { ErrorDetail } from '../rig/errors.js';
import { clamp } from '../rig/math.js';
import type { CourseFrame, StageCourse } from '../stage/course/moment.js';
import type { CameraPlacement, Frame } from '../stage/frame.js';
import type { Resolver } from '../workers/resolver.js';
import type { TimedSolution } from '../workers/solver-client.js';
import type { LocalFile } from './dropped.js';
import { emit, type EventDetails } from './events.js';
import { Loader } from './loader.js';
import { Picture } from './picture.js';
import { Playback } from './playback.js';
import { Stream } from './stream.js';
import { Surroundings } from './surroundings.js';

/** Milliseconds between `timeupdate` events while playing. */
const TIMEUPDATE_INTERVAL = 100;
/** Seconds. After a longer stall the walker carries on from where it was instead of leaping ahead. */
const LONGEST_TICK = 0.5;
/** Milliseconds that a removed element keeps its walker, so that moving it in the page costs nothing. */
const REMOVAL_GRACE = 1000;
const HIGHEST_PIXEL_RATIO = 2;
/** Device pixels a side, which every WebGL 2 device that matters can draw. */
const LARGEST_PICTURE = 4096;

export interface PlayerHost {
  settings(): Settings;
  resolver(): Resolver | undefined;
  camera(): CameraPlacement;
  highlightedLeg(): number;
  /** The phase moved, by a seek or with time. */
  moved(): void;
  /** A different file is now being shown, or none. */
  emptied(): void;
}

/** Runs one element: loads and solves for its settings, keeps time, draws, and fires the events. */
export class Player implements ReactiveController {
  readonly surroundings: Surroundings;
  /** The clock while the walker is reactive. */
  stream: Stream | undefined;
  readonly loader: Loader;
  readonly picture: Picture;
  /** Local files, which are shown in place of any `src`. */
  files: Promise<LocalFile[]> | undefined;
  /** True once the canvas shows this file. */
  hasPicture = false;
  private readonly playback = new Playback();
  private drawError: ErrorDetail | undefined;
  /** The `source` that `load` was last fired for. */
  private announced: unknown;
  private shown: TimedSolution | undefined;
  private waiting = 0;
  private frameRequest = 0;
  private lastTick: number | undefined;
  private lastTimeUpdate = 0;
  private removalTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: PlayerHost,
  ) {
    this.surroundings = new Surroundings(element);
    this.loader = new Loader({
      resolver: host.resolver,
      changed: () => element.requestUpdate(),
      progressed: (progress) => this.announce('progress', progress),
      solved: (solution, settings) => this.present(solution, settings),
      failed: (error) => this.announce('error', error),
    });
    this.picture = new Picture({
      nextFrame: () => this.nextFrame(),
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
    return this.host.settings().paused ?? this.surroundings.prefersStillness;
  }

  get phase(): number {
    return (this.stream ?? this.playback).phase;
  }

  seek(phase: number): void {
    this.playback.seek(phase);
    this.stream?.seek(phase);
    this.host.moved();
    this.element.requestUpdate();
    if (this.shown) emit(this.element, 'timeupdate', { phase });
  }

  async settled(): Promise<void> {
    const { element, loader, picture } = this;
    // A playing picture is never finished, so there the first frame is enough.
    const pending = (): Promise<unknown> | undefined =>
      element.isConnected && element.isUpdatePending
        ? element.updateComplete
        : (loader.work ?? (this.frameRequest ? undefined : (this.stream?.work ?? picture.work)));
    // Whoever waits wants a picture, seen or not.
    this.waiting++;
    element.requestUpdate();
    for (let work = pending(); work; work = pending()) await work;
    this.waiting--;
  }

  hostConnected(): void {
    clearTimeout(this.removalTimer);
  }

  hostDisconnected(): void {
    this.keepTime();
    // A download is of no use to a removed element, but a move within one task must not restart it.
    this.removalTimer = setTimeout(() => this.unload(), this.hasPicture ? REMOVAL_GRACE : 0);
  }

  hostUpdate(): void {
    const settings = this.host.settings();
    const mayLoad =
      settings.loading === 'eager' ||
      this.surroundings.hasBeenNear ||
      this.waiting > 0 ||
      this.shown !== undefined;
    if (mayLoad && this.element.isConnected) this.loader.request(settings, this.files);
    if (this.shown && !this.loader.solution) this.empty();
    if (this.isPaused) this.playback.settle();
  }

  hostUpdated(): void {
    this.keepTime();
    // `load` promises the final picture, and the timeline has just taken its share of the box.
    if (this.shown && !this.hasPicture && this.surroundings.measure()) this.element.requestUpdate();
    this.picture.refresh();
  }

  private unload(): void {
    this.loader.close();
    this.empty();
    this.element.requestUpdate();
  }

  private empty(): void {
    this.shown = this.drawError = this.stream = undefined;
    if (!this.loader.walker) this.announced = undefined;
    this.hasPicture = false;
    this.playback.clear();
    this.picture.clear();
    this.host.emptied();
  }

  private present(solution: TimedSolution, { aim = 0 }: MotionSettings): void {
    const before = this.shown;
    this.shown = solution;
    const canFade =
      before?.model === solution.model && before.motion.legNodes.length === solution.motion.legNodes.length;
    if (solution.course) {
      this.follow(solution.course, solution.motion.clip.duration, before !== undefined);
    } else if (canFade && this.frameRequest && !before.course) {
      const shift = (solution.footPhase ?? NaN) - (before.footPhase ?? NaN);
      this.playback.fadeTo(solution.motion, aim, shift || 0);
    } else {
      this.playback.cutTo(solution.motion, aim);
    }
    if (!solution.course) this.stream = undefined;
    if (solution.report !== before?.report) this.announce('report', solution.report);
    else this.element.requestUpdate();
  }

  private follow(course: StageCourse, span: number, startsAnew: boolean): void {
    if (this.stream?.course === course) return void (this.isPaused || this.stream.catchUp());
    this.stream = new Stream(this.loader.walker!, course, span, () => {
      this.picture.refresh();
      this.host.moved();
    });
    this.stream.seek(startsAnew && !this.isPaused ? 0 : this.playback.phase);
  }

  private announce<Type extends keyof EventDetails>(type: Type, detail: EventDetails[Type]): void {
    this.element.requestUpdate();
    emit(this.element, type, detail);
  }

  private nextFrame(): { frame: Frame | CourseFrame; onShown(): void } | undefined {
    const { shown, surroundings, source } = this;
    const { overlays, drive = false } = this.host.settings();
    const isFirst = this.announced !== source;
    if (!shown || this.drawError || !this.element.isConnected || this.element.isUpdatePending)
      return undefined;
    const motion = this.stream ? this.stream.describe(drive) : this.playback.describe();
    if (!motion || !(isFirst || surroundings.isVisible || this.waiting > 0)) return undefined;

    // A hidden element that loads eagerly has no size yet, and is drawn at a canvas's default.
    const { width, height } =
      surroundings.picture.height > 0 ? surroundings.picture : { width: 300, height: 150 };
    const pixelRatio = Math.min(
      devicePixelRatio,
      HIGHEST_PIXEL_RATIO,
      LARGEST_PICTURE / Math.max(width, height),
    );
    const frame = {
      ...motion,
      model: shown.model,
      camera: this.host.camera(),
      width: Math.max(1, Math.round(width * pixelRatio)),
      height: Math.max(1, Math.round(height * pixelRatio)),
      pixelRatio,
      theme: surroundings.theme,
      overlays,
      highlightedLeg: this.host.highlightedLeg(),
    };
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

  /** Starts or stops the clock. It does not run unseen, so an idle element costs nothing. */
  private keepTime(): void {
    const canMove = this.hasPicture || this.drawError !== undefined;
    const hasCycle = Boolean(this.shown?.motion.clip.duration);
    if (canMove && hasCycle && !this.isPaused && this.surroundings.isVisible) {
      this.frameRequest ||= requestAnimationFrame((now) => this.tick(now));
      return;
    }
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    this.lastTick = undefined;
    this.playback.settle();
  }

  private tick(now: number): void {
    const seconds = clamp((now - (this.lastTick ?? now)) / 1000, 0, LONGEST_TICK);
    this.lastTick = now;
    this.frameRequest = requestAnimationFrame((next) => this.tick(next));
    const { steps, looped } = (this.stream ?? this.playback).advance(
      seconds,
      this.host.settings().playbackRate,
    );
    // A stream shows itself when its moment arrives.
    if (!this.stream) {
      this.picture.refresh();
      this.host.moved();
    }

    const legs = this.shown?.report.rig?.legs ?? [];
    if (looped) emit(this.element, 'loop', null);
    for (const leg of steps) emit(this.element, 'step', { leg: legs[leg].name });
    if (now - this.lastTimeUpdate >= TIMEUPDATE_INTERVAL) {
      this.lastTimeUpdate = now;
      emit(this.element, 'timeupdate', { phase: this.phase });
    }
  }
}
