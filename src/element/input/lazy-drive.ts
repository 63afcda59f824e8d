import type { ReactiveController, ReactiveElement } from 'lit';
import type { Drive, DriveHost } from './drive.js';

/** Fetches the code for steering when `drive` is first set. If that fails, the walker plays on unsteered until it is set again. */
export class LazyDrive implements ReactiveController {
  drive: Drive | undefined;
  private wasWanted = false;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: DriveHost,
  ) {
    element.addController(this);
  }

  hostUpdated(): void {
    const { wasWanted } = this;
    this.wasWanted = Boolean(this.host.store.resolved.settings.drive);
    if (this.drive || wasWanted || !this.wasWanted) return;
    const { element } = this;
    import('./drive.js').then(
      (module) => {
        this.drive ??= new module.Drive(element, this.host);
        element.requestUpdate();
      },
      () => undefined,
    );
  }
}
