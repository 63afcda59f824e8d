import { clamp, fract, LAST_PHASE } from '../../math/core.js';
import type { Settings } from '../../options/table.js';
import type { DrawnSize } from '../../scene/frame.js';
import type { CycleSolution, RunSolution, Solution } from '../../session/solution.js';
import type { Transition } from '../../transition/transition.js';
import type { RemoteWalker } from '../../workers/solver-client.js';
import { Clock } from '../clock.js';
import { emit } from '../events.js';
import { CyclePlayback } from './cycle.js';
import type { Stepping } from './frames.js';
import { firstContactOf } from './ghost.js';
import type { FrameTime, Playback, PlaybackState, TickEvents } from './playback.js';
import type { RunPlayback } from './run.js';

/** Milliseconds between `timeupdate` events while playing. */
const TIMEUPDATE_INTERVAL = 100;

/** Code that few pages need, once `prepare` has fetched it. */
const fetched: { RunPlayback?: typeof RunPlayback; Transition?: typeof Transition } = {};

/** One step of a clock, for others to keep up with. */
export interface Tick {
  seconds: number;
  loops: number;
  phase: number;
}

/** A moment that the page asked for. Which phase it is depends on the motion. */
export interface WantedTime {
  seconds?: number;
  frame?: number;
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
  /** Playback has come to its end, under `once`. */
  ended(): void;
}

/** Keeps one element's time, through a clip or along a reactive run, and fires the events that time brings. */
export class Timekeeper {
  shown: Solution | undefined;
  /** It is sought again in each motion that arrives, until the settings of its time are answered. */
  wanted: WantedTime | undefined;
  /** It keeps its phase during a run and between files, so that the next cycle starts there. */
  private readonly cycle = new CyclePlayback();
  private run: RunPlayback | undefined;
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

  get playback(): Playback & PlaybackState {
    return this.run ?? this.cycle;
  }

  get phase(): number {
    return this.playback.phase;
  }

  get stepping(): Stepping & { playback: PlaybackState } {
    const { fps = this.shown?.fps ?? 0, loopRange } = this.host.settings();
    return { playback: this.playback, fps, range: (!this.run && loopRange) || [0, 1] };
  }

  get hasEnded(): boolean {
    return Boolean(this.host.settings().once && this.shown && !this.run) && this.phase === this.ends[1];
  }

  /** The phases at which playing starts and stops, in its direction. */
  private get ends(): readonly number[] {
    const { range } = this.stepping;
    return this.host.settings().playbackRate < 0 ? range.toReversed() : range;
  }

  /** To be called when playing starts. */
  restartIfEnded(): void {
    if (this.hasEnded) this.seek(this.ends[0]);
  }

  /** What is no number is passed over, as when a framework clears a property. */
  seekTime({ seconds, frame }: WantedTime): void {
    const value = parseFloat(`${seconds ?? frame}`);
    if (Number.isNaN(value)) return;
    const { playback, fps } = this.stepping;
    const unit = seconds === undefined ? fps : 1;
    this.wanted = seconds === undefined ? { frame: value } : { seconds: value };
    if (!this.shown) return;
    this.moveTo(clamp((value - playback.start * unit) / (playback.duration * unit) || 0, 0, 1));
    // The page may be about to name the motion that it means, and must not hear this one's time first.
    queueMicrotask(() => this.announceTime());
  }

  seek(phase: number): void {
    this.wanted = undefined;
    this.moveTo(phase);
    this.announceTime();
  }

  announceTime(): void {
    if (this.shown) emit(this.element, 'timeupdate', { phase: this.phase });
  }

  /** Starts a new file at `phase`. With none, a walker paused for reduced motion starts at a touch-down. */
  rewind(phase: number | undefined): void {
    const { wanted } = this;
    this.cycle.seek(phase ?? 0);
    if (phase !== undefined) this.seek(phase);
    this.wanted = wanted;
    this.wasSought = phase !== undefined;
  }

  /** Starts or stops the clock. A stopped one ends any transition. */
  setRunning(isWanted: boolean): void {
    if (isWanted && this.playback.duration > 0) return this.clock.start();
    this.clock.stop();
    this.cycle.settle();
  }

  /** Takes the step that another element's clock has taken. */
  keepUp({ seconds, loops, phase }: Tick, isSeen: boolean): void {
    const { duration } = this.cycle;
    const events = this.cycle.advance(seconds, seconds > 0 ? (loops * duration) / seconds : 0);
    if (Math.abs(this.cycle.phase - phase) > 1e-6) this.cycle.seek(phase);
    this.cycle.phase = phase;
    if (isSeen) this.announce(events);
  }

  /** The present moment's part of a frame. With `fullSize`, a loop that repeats is given in even steps. */
  describe(fullSize?: DrawnSize): FrameTime | undefined {
    const { playback } = this;
    const { playbackRate, drive = false } = this.host.settings();
    return (fullSize && playback.describeStep?.(playbackRate, fullSize)) ?? playback.describe(drive);
  }

  /** Fetches the code that `present` will need for a solution of `gait`. If a transition's fails, the motions cut. */
  async prepare(gait: string | undefined): Promise<void> {
    if (gait === 'reactive') Object.assign(fetched, await import('./run.js'));
    else if (this.isRunning && !this.run)
      Object.assign(fetched, await import('../../transition/transition.js').catch(() => undefined));
  }

  /** Switches to a new motion, for a walker that aims `aim` degrees clockwise. */
  present(solution: Solution, aim: number, walker: RemoteWalker): void {
    const before = this.shown;
    this.shown = solution;
    if (solution.kind === 'run') this.presentRun(solution, walker, before !== undefined);
    else this.presentCycle(solution, aim, before);
    if (this.wanted) this.seekTime(this.wanted);
  }

  clear(): void {
    this.shown = this.run = undefined;
    this.cycle.clear();
  }

  private moveTo(phase: number): void {
    this.cycle.seek(phase);
    this.run?.seek(phase);
    this.wasSought = true;
    this.host.sought(phase);
  }

  private presentCycle(solution: CycleSolution, aim: number, before: Solution | undefined): void {
    this.run = undefined;
    const { model, motion, legs } = solution;
    const { sync, loopRange } = this.host.settings();
    const isSameWalker = before?.kind === 'cycle' && before.model === model && before.legs === legs;
    if (isSameWalker && this.isRunning && fetched.Transition)
      this.cycle.fadeTo(fetched.Transition, solution, aim, (sync ?? loopRange) !== undefined);
    else this.cycle.cutTo(motion, aim);
    // At a touch-down the legs are spread widest, which says the most about a walk.
    const landing = firstContactOf(motion);
    const isPausedByPreference = this.host.isPaused() && this.host.settings().paused === undefined;
    if (before || this.wasSought || this.wanted) return;
    if (isPausedByPreference && landing !== undefined) this.seek(landing);
    else this.restartIfEnded();
  }

  private presentRun({ course, duration }: RunSolution, walker: RemoteWalker, startsAnew: boolean): void {
    const isPaused = this.host.isPaused();
    if (this.run?.course === course) return void (isPaused || this.run.catchUp());
    this.run = new fetched.RunPlayback!(walker, course, duration, this.host.moved);
    this.run.seek(startsAnew && !isPaused ? 0 : this.cycle.phase);
  }

  private tick(elapsed: number): void {
    // The clock stops at the next update, which on a busy page can come after a frame.
    if (this.host.isPaused() || !this.host.keepsTime()) return;
    const { playbackRate, loopRange } = this.host.settings();
    const seconds = Math.min(elapsed, this.secondsLeft());
    const events = this.playback.advance(seconds, playbackRate, loopRange);
    const loops = (seconds * playbackRate) / (this.playback.duration || Infinity);
    // A change of motion may come to the end sooner than was reckoned.
    const isOver = seconds < elapsed || (events.looped && this.secondsLeft() < Infinity);
    if (!isOver || !events.looped) this.host.ticked({ seconds, loops, phase: this.phase });
    this.announce({ ...events, looped: events.looped && !isOver });
    if (!isOver) return;
    this.seek(this.ends[1]);
    this.host.ended();
  }

  /** Under `once`: until just short of the end, which the playhead must not wrap past. */
  private secondsLeft(): number {
    const { once, playbackRate } = this.host.settings();
    if (!once || this.run || !playbackRate) return Infinity;
    const ahead = (this.ends[1] - this.phase) * Math.sign(playbackRate);
    return (LAST_PHASE * (ahead < 0 ? fract(ahead) : ahead) * this.cycle.duration) / Math.abs(playbackRate);
  }

  private announce({ steps, looped }: TickEvents): void {
    // A run is drawn when its pose arrives.
    if (!this.run) this.host.moved();
    const legs = this.shown?.report.rig?.legs ?? [];
    if (looped) emit(this.element, 'loop', null);
    for (const leg of steps) emit(this.element, 'step', { leg: legs[leg].name });
    if (performance.now() - this.lastTimeUpdate >= TIMEUPDATE_INTERVAL) {
      this.lastTimeUpdate = performance.now();
      this.announceTime();
    }
  }
}
