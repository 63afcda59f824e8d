import { clamp } from '../math/core.js';
import { windowOf } from './window.js';

/** Seconds. After a longer stall the walker carries on from where it was instead of leaping ahead. */
const LONGEST_TICK = 0.5;

/** Calls back with the seconds since the last animation frame, for as long as it runs. */
export class Clock {
  private request: { view: Window; id: number } | undefined;
  private last: number | undefined;

  /** It runs on the frames of the window that shows `node`, since a hidden one has none. */
  constructor(
    private readonly node: Node,
    private readonly onTick: (seconds: number) => void,
  ) {}

  get isRunning(): boolean {
    return this.request !== undefined;
  }

  start(): void {
    if (this.request) return;
    const view = windowOf(this.node);
    this.request = { view, id: view.requestAnimationFrame((now) => this.tick(now)) };
  }

  stop(): void {
    this.request?.view.cancelAnimationFrame(this.request.id);
    this.request = this.last = undefined;
  }

  private tick(now: number): void {
    const seconds = clamp((now - (this.last ?? now)) / 1000, 0, LONGEST_TICK);
    this.last = now;
    this.request = undefined;
    this.start();
    this.onTick(seconds);
  }
}
