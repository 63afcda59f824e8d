import type { ReactiveController, ReactiveElement } from 'lit';

const FOCUSABLE = '[tabindex], button, input, select, summary';

/** Keeps the focus inside the element when the control that had it goes, as all do while a file loads. */
export class FocusKeeper implements ReactiveController {
  private focused: Element | null = null;
  /** The frame holds the focus until there is a picture to take it. */
  private isWaiting = false;
  /** The name of the control that had it before that, which gets it back if it returns. */
  private lost: string | undefined;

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
    const root = element.renderRoot;
    const picture = root.querySelector<HTMLElement>('.surface[tabindex]');
    if (isLost) this.lost = picture ? undefined : nameOf(focused);
    const again = [...root.querySelectorAll<HTMLElement>(FOCUSABLE)].find(
      (each) => nameOf(each) === this.lost,
    );
    (picture ? (again ?? picture) : root.querySelector<HTMLElement>('.frame')!).focus({
      preventScroll: true,
    });
    this.isWaiting = !picture;
  }
}

function nameOf({ localName, ariaLabel, textContent }: Element): string {
  return `${localName} ${ariaLabel ?? textContent}`;
}
