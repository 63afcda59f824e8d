import type { ReactiveController, ReactiveElement } from 'lit';
import type { FileReport } from '../analysis/report.js';
import { emit } from './events.js';
import type { Player } from './player.js';

/** Fires the events that tell of a change of state, by watching the state. No cause of a change can then be missed. */
export class StateEvents implements ReactiveController {
  private wasPaused: boolean | undefined;
  private hasPlayed = false;
  private wasEnded = false;
  private compared: FileReport | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly player: Player,
  ) {
    element.addController(this);
  }

  hostUpdated(): void {
    this.wasPaused ??= this.player.isPaused;
    this.check();
    const { report } = this.player.comparison;
    if (report !== this.compared) emit(this.element, 'comparereport', (this.compared = report) ?? null);
  }

  /** As on `<video>`, the events follow the call that caused them, and autoplay fires `play` once it can start. */
  check(): void {
    const { isPaused, time } = this.player;
    const fire = (type: 'play' | 'pause' | 'ended'): void =>
      queueMicrotask(() => emit(this.element, type, null));
    if (this.wasPaused === undefined) return;
    if (isPaused !== this.wasPaused || (!isPaused && !this.hasPlayed && time.shown)) {
      this.hasPlayed ||= !isPaused;
      if (isPaused && !time.hasEnded) queueMicrotask(() => time.announceTime());
      fire(isPaused ? 'pause' : 'play');
    }
    if (time.hasEnded && isPaused && !this.wasEnded) fire('ended');
    this.wasEnded = time.hasEnded && isPaused;
    this.wasPaused = isPaused;
  }
}
