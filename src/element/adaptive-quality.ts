import type { Quality } from '../scene/frame.js';

export interface Detail extends Quality {
  /** Of the picture's width and height. */
  scale: number;
  /** Whether a loop is shown in even steps, whose pictures the stage can keep. */
  isStepped: boolean;
}

/** From the finest down. Each step drops the feature that is least visible for the time that it saves. */
const STEPS: readonly Detail[] = [
  { isStepped: false, hasExactShadow: true, isSmoothed: true, scale: 1 },
  { isStepped: true, hasExactShadow: false, isSmoothed: true, scale: 1 },
  { isStepped: true, hasExactShadow: false, isSmoothed: false, scale: 1 },
  { isStepped: true, hasExactShadow: false, isSmoothed: false, scale: 0.7 },
  { isStepped: true, hasExactShadow: false, isSmoothed: false, scale: 0.5 },
];
export const [FULL_DETAIL] = STEPS;

/** Milliseconds between one element's pictures. The slow mark is below 30 a second, at which a battery saver runs. */
const INTERVAL = { quick: 20, slow: 42, crawling: 100 };
/** Milliseconds, and the fewest pictures, that a decision rests on. */
const WINDOW = 400;
const FEWEST_PICTURES = 4;
/** Milliseconds of quick pictures before a finer step is tried. It doubles whenever the finer step proves slow. */
const FIRST_HOLD = 1000;
const LONGEST_HOLD = 30_000;

/** Chooses how finely moving pictures are drawn, from how often they arrive. A page has one, as it has one stage. */
export class AdaptiveQuality {
  private step = 0;
  private intervals: number[] = [];
  private windowStart = 0;
  private quickFor = 0;
  private hold = FIRST_HOLD;
  private isOnTrial = false;

  get detail(): Detail {
    return STEPS[this.step];
  }

  /** A picture came at `now`, `interval` milliseconds after that element's last. Both were drawn in `detail`. */
  note(detail: Detail, interval: number, now: number): void {
    if (detail !== this.detail) return;
    if (this.intervals.push(interval) === 1) this.windowStart = now - interval;
    const span = now - this.windowStart;
    if (span < WINDOW || this.intervals.length < FEWEST_PICTURES) return;
    // The median, since a file that loads or a shader that compiles is only a brief stall.
    const usual = this.intervals.sort((one, other) => one - other)[(this.intervals.length - 1) >> 1];
    this.intervals = [];
    this.judge(usual, Math.min(span, 2 * WINDOW));
  }

  private judge(interval: number, span: number): void {
    const isSlow = interval > INTERVAL.slow;
    if (this.isOnTrial) this.hold = isSlow ? Math.min(2 * this.hold, LONGEST_HOLD) : FIRST_HOLD;
    this.quickFor = interval < INTERVAL.quick ? this.quickFor + span : 0;
    this.isOnTrial = this.step > 0 && this.quickFor >= this.hold;
    if (this.isOnTrial) [this.step, this.quickFor] = [this.step - 1, 0];
    if (isSlow) this.step = Math.min(this.step + (interval > INTERVAL.crawling ? 2 : 1), STEPS.length - 1);
  }
}
