import type { ReactiveController, ReactiveElement } from 'lit';
import type { Drive, DriveHost } from './drive.js';

/** Fetches the code for steering when `drive` is first set. If that fails, the walker plays on unsteered. */
export class LazyDrive implements ReactiveController {
  drive: Drive | undefined;
  private wasTried = false;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: DriveHost,
  ) {
    element.addController(this);
  }

  hostUpdated(): void {
    if (this.wasTried || !this.host.store.resolved.settings.drive) return;
    this.wasTried = true;
    const { element } = this;
    import('./drive.js').then(
      (module) => {
        this.drive = new module.Drive(element, element.renderRoot.querySelector('.surface')!, this.host);
        element.requestUpdate();
      },
      () => undefined,
    );
  }
}
