import type { ReactiveController, ReactiveElement } from 'lit';
import type { MotionSettings, Settings } from '../options/table.js';
import type { ErrorDetail } from '../rig/errors.js';
import type { CourseFrame, StageCourse } from '../stage/course/moment.js';
import type { CameraPlacement, Frame } from '../stage/frame.js';
import type { Resolver } from '../workers/resolver.js';
import type { TimedSolution } from '../workers/solver-client.js';
import { Clock } from './clock.js';
import { Comparison } from './comparison.js';
import type { LocalFile } from './dropped.js';
import { emit, type EventDetails } from './events.js';
import { Loader } from './loader.js';
import { Picture } from './picture.js';
import { Playback, type Passage } from './playback.js';
import { Stream } from './stream.js';
import { Surroundings } from './surroundings.js';

/** Milliseconds between `timeupdate` events while playing. */
const TIMEUPDATE_INTERVAL = 100;
/** Milliseconds that a removed element keeps its walker, so that moving it in the page costs nothing. */
const REMOVAL_GRACE = 1000;

/** One step of a clock, for others to keep up with. */
export interface Tick {
  seconds: number;
  loops: number;
  phase: number;
}

export interface PlayerHost {
  settings(): Settings;
  resolver(): Resolver | undefined;
  camera(): CameraPlacement;
  highlightedLeg(): number;
  /** The phase moved, by a seek or with time. */
  moved(): void;
  sought(phase: number): void;
  /** False when another element keeps time for this one. */
  keepsTime(): boolean;
  ticked(tick: Tick): void;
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
  readonly comparison: Comparison;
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
  private readonly clock = new Clock((seconds) => this.tick(seconds));
  private wasSought = false;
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
    this.comparison = new Comparison({ resolver: host.resolver, changed: () => element.requestUpdate() });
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

  get isRunning(): boolean {
    return this.clock.isRunning;
  }

  get phase(): number {
    return (this.stream ?? this.playback).phase;
  }

  seek(phase: number): void {
    this.playback.seek(phase);
    this.stream?.seek(phase);
    this.wasSought = true;
    this.host.sought(phase);
    this.host.moved();
    this.element.requestUpdate();
    if (this.shown) emit(this.element, 'timeupdate', { phase });
  }

  /** Starts a new file at `phase`. With none, one that stands still for the user's sake takes a telling pose. */
  rewind(phase: number | undefined): void {
    this.playback.seek(phase ?? 0);
    if (phase !== undefined) this.seek(phase);
    this.wasSought = phase !== undefined;
  }

  /** Takes the step that another element's clock has taken. */
  keepUp({ seconds, loops, phase }: Tick): void {
    const duration = this.shown?.motion.clip.duration ?? 0;
    const passage = this.playback.advance(seconds, seconds > 0 ? (loops * duration) / seconds : 0);
    if (Math.abs(this.playback.phase - phase) > 1e-6) this.playback.seek(phase);
    this.playback.phase = phase;
    if (this.surroundings.isVisible) this.show(passage);
  }

  /** The frame now on screen, or the one that a seek to `phase` would give. */
  frameAt(size: Surroundings['drawnSize'], phase?: number): Frame | CourseFrame | undefined {
    const { shown, stream, playback, host } = this;
    const { overlays, drive = false } = host.settings();
    const ghost = this.comparison.ghostAt(phase ?? playback.phase);
    const motion = stream
      ? stream.describe(drive)
      : { ...(phase === undefined ? playback : playback.soughtTo(phase)).describe(), ghost };
    const { theme } = this.surroundings;
    return (
      shown &&
      motion && {
        ...motion,
        ...size,
        model: shown.model,
        camera: host.camera(),
        theme,
        overlays,
        highlightedLeg: host.highlightedLeg(),
      }
    );
  }

  async settled(): Promise<void> {
    const { element, loader, picture } = this;
    // A playing picture is never finished, so there the first frame is enough.
    const pending = (): Promise<unknown> | undefined =>
      element.isConnected && element.isUpdatePending
        ? element.updateComplete
        : (loader.work ??
          this.comparison.loader.work ??
          (this.isRunning ? undefined : (this.stream?.work ?? picture.work)));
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
    this.comparison.request(settings, this.shown);
    if (this.isPaused) this.playback.settle();
  }

  hostUpdated(): void {
    this.keepTime();
    // `load` promises the final picture, and the timeline has just taken its share of the box.
    if (this.shown && !this.hasPicture && this.surroundings.measure()) this.element.requestUpdate();
    // A running clock draws each frame anyway, and more pictures than frames would starve the page's own.
    if (!this.isRunning || this.stream) this.picture.refresh();
  }

  private unload(): void {
    this.loader.close();
    this.comparison.loader.close();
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
    } else if (canFade && this.isRunning && !before.course) {
      const shift = (solution.footPhase ?? NaN) - (before.footPhase ?? NaN);
      this.playback.fadeTo(solution.motion, aim, shift || 0);
    } else {
      this.playback.cutTo(solution.motion, aim);
    }
    if (!solution.course) this.stream = undefined;
    // At a touch-down the legs are spread widest, which says the most about a walk.
    const landing = solution.motion.measurement.legs[0]?.contacts[0]?.[0];
    const isStillByPreference = this.isPaused && this.host.settings().paused === undefined;
    if (!before && !this.wasSought && isStillByPreference && landing !== undefined) this.seek(landing);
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
    const { element, surroundings, source } = this;
    const isFirst = this.announced !== source;
    if (this.drawError || !element.isConnected || element.isUpdatePending) return undefined;
    const frame =
      (isFirst || surroundings.isVisible || this.waiting > 0) && this.frameAt(surroundings.drawnSize);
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

  /** Starts or stops the clock. It does not run unseen, so an idle element costs nothing. */
  private keepTime(): void {
    const canMove = this.hasPicture || this.drawError !== undefined;
    const hasCycle = Boolean(this.shown?.motion.clip.duration);
    if (canMove && hasCycle && !this.isPaused && this.surroundings.isVisible) return this.clock.start();
    this.clock.stop();
    this.playback.settle();
  }

  private tick(seconds: number): void {
    if (!this.host.keepsTime()) return;
    const { playbackRate, loopRange } = this.host.settings();
    const passage = (this.stream ?? this.playback).advance(seconds, playbackRate, loopRange);
    const loops = (seconds * playbackRate) / (this.shown?.motion.clip.duration || Infinity);
    this.host.ticked({ seconds, loops, phase: this.phase });
    this.show(passage);
  }

  private show({ steps, looped }: Passage): void {
    // A stream shows itself when its moment arrives.
    if (!this.stream) {
      this.picture.refresh();
      this.host.moved();
    }
    const legs = this.shown?.report.rig?.legs ?? [];
    if (looped) emit(this.element, 'loop', null);
    for (const leg of steps) emit(this.element, 'step', { leg: legs[leg].name });
    if (performance.now() - this.lastTimeUpdate >= TIMEUPDATE_INTERVAL) {
      this.lastTimeUpdate = performance.now();
      emit(this.element, 'timeupdate', { phase: this.phase });
    }
  }
}
