import type { ReactiveElement } from 'lit';
import type * as Deck from './ui/controls.js';

/** Fetches the timeline, the toolbar and the panels, which an element needs only once it has a file. */
export class LazyDeck {
  parts: typeof Deck | undefined;
  /** The fetch under way, if any. It never rejects: without the deck, the picture still plays. */
  work: Promise<void> | undefined;
  private triedFor: unknown;

  constructor(private readonly element: ReactiveElement) {}

  /** After a failure it tries again, once for each `occasion`. */
  load(occasion: unknown): void {
    if (this.parts || this.work || occasion === this.triedFor) return;
    this.triedFor = occasion;
    const { element } = this;
    this.work = Promise.allSettled([import('./ui/controls.js')]).then(([outcome]) => {
      this.work = undefined;
      element.requestUpdate();
      if (outcome.status === 'fulfilled') this.parts = outcome.value;
    });
  }
}
