import type { TouchDown } from '../../clip/contacts.js';
import { clamp } from '../../math/core.js';
import type { CourseFrame, Moment, StageCourse } from '../../scene/course.js';
import type { RemoteWalker } from '../../workers/solver-client.js';
import type { Playback, RunTimeline, StanceInterval, TickEvents } from './playback.js';

/** Seconds that the clock may run ahead of the simulation. A slow machine then walks slowly, and builds no backlog. */
const LONGEST_LEAD = 1;

/** Plays a reactive walker, by asking the solver for its pose at each time. */
export class RunPlayback implements Playback, RunTimeline {
  readonly kind = 'run';
  phase = 0;
  moment: Moment | undefined;
  readonly stances: StanceInterval[][];
  work: Promise<void> | undefined;
  private time = 0;
  private latest = 0;
  /** Touch-downs up to this time have been announced, or sought past. */
  private announced = 0;

  constructor(
    private readonly walker: RemoteWalker,
    readonly course: StageCourse,
    readonly duration: number,
    private readonly onMoment: () => void,
  ) {
    this.stances = course.legNodes.map(() => []);
  }

  get start(): number {
    return Math.max(0, this.latest - this.duration);
  }

  seek(phase: number): void {
    this.moveTo(this.start + phase * this.duration);
    this.announced = this.time;
    this.phase = phase;
  }

  /** The past cannot be steered, so a change of settings skips any replay. */
  catchUp(): void {
    if (this.time < this.latest) this.seek((this.latest - this.start) / this.duration);
  }

  advance(seconds: number, rate: number): TickEvents {
    const shown = this.moment?.time ?? 0;
    this.moveTo(clamp(this.time + seconds * rate, this.start, Math.max(this.time, shown + LONGEST_LEAD)));
    this.phase = (this.time - this.start) / this.duration;
    const until = Math.min(shown, this.time);
    const steps = this.touchDownsWhere((time) => time > this.announced && time <= until);
    this.announced = rate < 0 ? this.time : Math.max(this.announced, until);
    return { steps: steps.map(({ leg }) => leg), looped: false };
  }

  describe(isSteered: boolean): Pick<CourseFrame, 'course' | 'moment' | 'isSteered'> | undefined {
    return this.moment && { course: this.course, moment: this.moment, isSteered };
  }

  touchDowns(): TouchDown[] {
    return this.touchDownsWhere((time) => time >= this.start);
  }

  isDown(leg: number): boolean {
    const time = this.moment?.time ?? 0;
    return this.stances[leg]?.some(([down, up]) => down <= time && time < up) ?? false;
  }

  private touchDownsWhere(test: (time: number) => boolean): TouchDown[] {
    const { stances, start, duration } = this;
    const phaseOf = (time: number): number => (time - start) / duration;
    return stances
      .flatMap((own, leg) =>
        own.filter(([down]) => test(down)).map(([down]) => ({ leg, phase: phaseOf(down) })),
      )
      .sort((first, second) => first.phase - second.phase);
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
