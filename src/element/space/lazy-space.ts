import type { ReactiveController, ReactiveElement } from 'lit';
import type { Player } from '../player.js';
import type { Space } from './space.js';

/** Fetches the code for hotspots and for questions of place, once the element has a child or is asked one. */
export class LazySpace implements ReactiveController {
  loaded: Space | undefined;
  private fetching: Promise<unknown> | undefined;
  private triedFor: unknown;

  constructor(
    private readonly element: ReactiveElement,
    private readonly player: Player,
  ) {
    element.addController(this);
    new MutationObserver(() => this.hostUpdated()).observe(element, { childList: true });
  }

  /** It never rejects. */
  get work(): Promise<unknown> | undefined {
    return this.fetching ?? this.loaded?.hotspots.work;
  }

  async load(): Promise<Space> {
    if (this.loaded) return this.loaded;
    const module = await import('./space.js');
    this.element.requestUpdate();
    return (this.loaded ??= new module.Space(this.element, this.player));
  }

  /** After a failure it tries again with the next file. */
  hostUpdated(): void {
    const { walker } = this.player.loader;
    if (this.loaded) return this.loaded.hotspots.update();
    if (!walker || walker === this.triedFor || !this.element.firstElementChild) return;
    this.triedFor = walker;
    this.fetching = Promise.allSettled([this.load()]).then(() => (this.fetching = undefined));
  }
}
