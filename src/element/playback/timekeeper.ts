import type { Settings } from '../../options/table.js';
import type { StageCourse } from '../../scene/course.js';
import type { DrawnSize } from '../../scene/frame.js';
import type { RemoteWalker, TimedSolution } from '../../workers/solver-client.js';
import { Clock } from '../clock.js';
import { emit } from '../events.js';
import { CyclePlayback, type TickEvents } from './cycle.js';
import type { FrameTime } from '../export/snapshot.js';
import { RunPlayback } from './run.js';

/** Milliseconds between `timeupdate` events while playing. */
const TIMEUPDATE_INTERVAL = 100;

/** One step of a clock, for others to keep up with. */
export interface Tick {
  seconds: number;
  loops: number;
  phase: number;
}

export interface TimeHost {
  settings(): Settings;
  isPaused(): boolean;
  /** There is a new moment to draw. */
  moved(): void;
  sought(phase: number): void;
  /** False when another element keeps time for this one. */
  keepsTime(): boolean;
  ticked(tick: Tick): void;
}

/** Keeps one element's time, through a clip or along a reactive run, and fires the events that time brings. */
export class Timekeeper {
  /** The clock while the walker is reactive. */
  stream: RunPlayback | undefined;
  shown: TimedSolution | undefined;
  private readonly playback = new CyclePlayback();
  private readonly clock: Clock;
  private wasSought = false;
  private lastTimeUpdate = 0;

  constructor(
    private readonly element: Node,
    private readonly host: TimeHost,
  ) {
    this.clock = new Clock(element, (seconds) => this.tick(seconds));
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
    if (this.shown) emit(this.element, 'timeupdate', { phase });
  }

  /** Starts a new file at `phase`. With none, one that stands still for the user's sake takes a telling pose. */
  rewind(phase: number | undefined): void {
    this.playback.seek(phase ?? 0);
    if (phase !== undefined) this.seek(phase);
    this.wasSought = phase !== undefined;
  }

  /** Starts or stops the clock. A stopped one ends any fade. */
  run(isWanted: boolean): void {
    if (isWanted && this.shown?.motion.clip.duration) return this.clock.start();
    this.clock.stop();
    this.playback.settle();
  }

  /** Takes the step that another element's clock has taken. */
  keepUp({ seconds, loops, phase }: Tick, isSeen: boolean): void {
    const duration = this.shown?.motion.clip.duration ?? 0;
    const events = this.playback.advance(seconds, seconds > 0 ? (loops * duration) / seconds : 0);
    if (Math.abs(this.playback.phase - phase) > 1e-6) this.playback.seek(phase);
    this.playback.phase = phase;
    if (isSeen) this.pass(events);
  }

  /** The present moment's part of a frame. */
  describe(): FrameTime | undefined {
    return this.stream ? this.stream.describe(this.host.settings().drive ?? false) : this.playback.describe();
  }

  /** As `describe`, in even steps, if the loop repeats. */
  describeStep(fullSize: DrawnSize): ReturnType<CyclePlayback['describeStep']> {
    return this.stream ? undefined : this.playback.describeStep(this.host.settings().playbackRate, fullSize);
  }

  /** Goes over to a new motion, for a walker that aims `aim` degrees clockwise. */
  present(solution: TimedSolution, aim: number, walker: RemoteWalker): void {
    const before = this.shown;
    this.shown = solution;
    const canFade =
      before?.model === solution.model && before.motion.legNodes.length === solution.motion.legNodes.length;
    if (solution.course) {
      this.follow(walker, solution.course, solution.motion.clip.duration, before !== undefined);
    } else if (canFade && this.isRunning && !before.course) {
      const shift = (solution.footPhase ?? NaN) - (before.footPhase ?? NaN);
      this.playback.fadeTo(solution.motion, aim, shift || 0);
    } else {
      this.playback.cutTo(solution.motion, aim);
    }
    if (!solution.course) this.stream = undefined;
    // At a touch-down the legs are spread widest, which says the most about a walk.
    const landing = solution.motion.measurement.legs[0]?.contacts[0]?.[0];
    const isStillByPreference = this.host.isPaused() && this.host.settings().paused === undefined;
    if (!before && !this.wasSought && isStillByPreference && landing !== undefined) this.seek(landing);
  }

  clear(): void {
    this.shown = this.stream = undefined;
    this.playback.clear();
  }

  private follow(walker: RemoteWalker, course: StageCourse, span: number, startsAnew: boolean): void {
    const isPaused = this.host.isPaused();
    if (this.stream?.course === course) return void (isPaused || this.stream.catchUp());
    this.stream = new RunPlayback(walker, course, span, this.host.moved);
    this.stream.seek(startsAnew && !isPaused ? 0 : this.playback.phase);
  }

  private tick(seconds: number): void {
    // The clock stops at the next update, which on a busy page can come after a frame.
    if (this.host.isPaused() || !this.host.keepsTime()) return;
    const { playbackRate, loopRange } = this.host.settings();
    const events = (this.stream ?? this.playback).advance(seconds, playbackRate, loopRange);
    const loops = (seconds * playbackRate) / (this.shown?.motion.clip.duration || Infinity);
    this.host.ticked({ seconds, loops, phase: this.phase });
    this.pass(events);
  }

  private pass({ steps, looped }: TickEvents): void {
    // A stream shows itself when its moment arrives.
    if (!this.stream) this.host.moved();
    const legs = this.shown?.report.rig?.legs ?? [];
    if (looped) emit(this.element, 'loop', null);
    for (const leg of steps) emit(this.element, 'step', { leg: legs[leg].name });
    if (performance.now() - this.lastTimeUpdate >= TIMEUPDATE_INTERVAL) {
      this.lastTimeUpdate = performance.now();
      emit(this.element, 'timeupdate', { phase: this.phase });
    }
  }
}
