import { clamp } from '../../math/core.js';
import type { CourseFrame, Moment, StageCourse } from '../../scene/course.js';
import type { RemoteWalker } from '../../workers/solver-client.js';
import type { TickEvents } from './cycle.js';

/** Seconds that the clock may run ahead of the simulation. A slow machine then walks slowly, and builds no backlog. */
const LONGEST_LEAD = 1;

/** Seconds since the start; `up` is infinite while the foot is still down. */
export type StanceInterval = [down: number, up: number];

/**
 * The clock of a reactive walker. Its phase is a place in a window of `span` seconds, which starts at 0 and
 * then rolls on with the latest time reached.
 */
export class RunPlayback {
  phase = 0;
  moment: Moment | undefined;
  /** Per leg, oldest first. */
  readonly stances: StanceInterval[][];
  /** The request under way, if any. It never rejects. */
  work: Promise<void> | undefined;
  private time = 0;
  private latest = 0;
  /** Touch-downs up to this time have been announced, or sought past. */
  private announced = 0;

  constructor(
    private readonly walker: RemoteWalker,
    readonly course: StageCourse,
    readonly span: number,
    private readonly onMoment: () => void,
  ) {
    this.stances = course.legNodes.map(() => []);
  }

  /** The time at phase 0. */
  get start(): number {
    return Math.max(0, this.latest - this.span);
  }

  seek(phase: number): void {
    this.moveTo(this.start + phase * this.span);
    this.announced = this.time;
    this.phase = phase;
  }

  /** The past cannot be steered, so a change of settings skips any replay. */
  catchUp(): void {
    if (this.time < this.latest) this.seek((this.latest - this.start) / this.span);
  }

  advance(seconds: number, rate: number): TickEvents {
    const shown = this.moment?.time ?? 0;
    this.moveTo(clamp(this.time + seconds * rate, this.start, Math.max(this.time, shown + LONGEST_LEAD)));
    this.phase = (this.time - this.start) / this.span;
    const until = Math.min(shown, this.time);
    const steps = this.stances
      .flatMap((stances, leg) =>
        stances.filter(([down]) => down > this.announced && down <= until).map(([down]) => ({ leg, down })),
      )
      .sort((first, second) => first.down - second.down);
    this.announced = rate < 0 ? this.time : Math.max(this.announced, until);
    return { steps: steps.map(({ leg }) => leg), looped: false };
  }

  describe(isSteered: boolean): Pick<CourseFrame, 'course' | 'moment' | 'isSteered'> | undefined {
    return this.moment && { course: this.course, moment: this.moment, isSteered };
  }

  isDown(leg: number): boolean {
    const time = this.moment?.time ?? 0;
    return this.stances[leg].some(([down, up]) => down <= time && time < up);
  }

  private moveTo(time: number): void {
    this.time = time;
    this.latest = Math.max(this.latest, time);
    this.fetch();
  }

  private fetch(): void {
    if (this.work || this.moment?.time === this.time) return;
    this.work = this.walker.momentAt(this.course, this.time).then((answer) => {
      this.work = undefined;
      if (!answer) return;
      this.moment = answer.moment;
      for (const { leg, time, isDown } of answer.footfalls) {
        const stances = this.stances[leg];
        if (isDown) stances.push([time, Infinity]);
        else stances[stances.length - 1][1] = time;
        while (stances[0][1] < this.start && stances.length > 1) stances.shift();
      }
      this.fetch();
      this.onMoment();
    });
  }
}
