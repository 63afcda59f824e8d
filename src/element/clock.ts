import { clamp } from '../rig/math.js';

/** Seconds. After a longer stall the walker carries on from where it was instead of leaping ahead. */
const LONGEST_TICK = 0.5;

/** Calls back with the seconds since the last animation frame, for as long as it runs. */
export class Clock {
  private request = 0;
  private last: number | undefined;

  constructor(private readonly onTick: (seconds: number) => void) {}

  get isRunning(): boolean {
    return this.request !== 0;
  }

  start(): void {
    this.request ||= requestAnimationFrame((now) => this.tick(now));
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.last = undefined;
  }

  private tick(now: number): void {
    const seconds = clamp((now - (this.last ?? now)) / 1000, 0, LONGEST_TICK);
    this.last = now;
    this.request = requestAnimationFrame((next) => this.tick(next));
    this.onTick(seconds);
  }
}
