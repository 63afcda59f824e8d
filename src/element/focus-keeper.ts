import type { ReactiveController, ReactiveElement } from 'lit';

const FOCUSABLE = '[tabindex], button, input, select, summary';

/** Keeps the focus inside the element when the control that had it goes, as all do while a file loads. */
export class FocusKeeper implements ReactiveController {
  private focused: Element | null = null;
  /** The frame holds the focus until there is a picture to take it. */
  private isWaiting = false;

  constructor(private readonly element: ReactiveElement) {
    element.addController(this);
  }

  hostUpdate(): void {
    this.focused = this.element.shadowRoot!.activeElement;
  }

  hostUpdated(): void {
    const { focused, element } = this;
    const isLost = focused !== null && !(focused.isConnected && focused.matches(FOCUSABLE));
    this.focused = null;
    if (!isLost && !(this.isWaiting && focused?.matches('.frame'))) return;
    const picture = element.renderRoot.querySelector<HTMLElement>('.surface[tabindex]');
    (picture ?? element.renderRoot.querySelector<HTMLElement>('.frame')!).focus({ preventScroll: true });
    this.isWaiting = !picture;
  }
}
