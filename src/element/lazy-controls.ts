import type { Controls } from './ui/controls.js';
import type { Commands, ViewerState } from './ui/state.js';

/** Fetches the timeline, the toolbar and the panels, which an element needs only once it has a file. */
export class LazyControls {
  loaded: Controls | undefined;
  /** The fetch under way, if any. It never rejects: without controls, the picture still plays. */
  work: Promise<void> | undefined;
  private triedFor: unknown;

  constructor(
    private readonly state: () => ViewerState,
    private readonly commands: Commands,
  ) {}

  /** After a failure it tries again, once for each `occasion`. */
  load(occasion: unknown): void {
    if (this.loaded || this.work || occasion === this.triedFor) return;
    this.triedFor = occasion;
    const { state, commands } = this;
    this.work = Promise.allSettled([import('./ui/controls.js')]).then(([outcome]) => {
      this.work = undefined;
      commands.render();
      if (outcome.status === 'fulfilled') this.loaded = new outcome.value.Controls(state, commands);
    });
  }
}
