import type { Controls } from './ui/controls.js';
import type { Commands, ViewerState } from './ui/state.js';

/** Fetches the timeline, the toolbar and the panels, which an element needs only once it has a file. */
export class LazyControls {
  loaded: Controls | undefined;
  private loading: Promise<void> | undefined;
  private triedFor: unknown;

  constructor(
    private readonly state: () => ViewerState,
    private readonly commands: Commands,
  ) {}

  /** The fetch under way, of the controls or a panel, if any. It never rejects: without them, the picture still plays. */
  get work(): Promise<void> | undefined {
    return this.loading ?? this.loaded?.work;
  }

  /** After a failure it tries again, once for each `occasion`. */
  load(occasion: unknown): void {
    if (this.loaded || this.loading || occasion === this.triedFor) return;
    this.triedFor = occasion;
    const { state, commands } = this;
    this.loading = Promise.allSettled([import('./ui/controls.js')]).then(([outcome]) => {
      this.loading = undefined;
      commands.render();
      if (outcome.status === 'fulfilled') this.loaded = new outcome.value.Controls(state, commands);
    });
  }
}
