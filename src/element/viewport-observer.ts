import type { ReactiveController, ReactiveElement } from 'lit';
import type { DrawnSize } from '../scene/frame.js';
import { scaleOf, watchScale } from './scale.js';
import { themeOf } from './theme.js';
import { windowOf } from './window.js';

/** How far outside the viewport a lazy element starts to load. */
const LOAD_MARGIN = '400px';
const HIGHEST_PIXEL_RATIO = 2;
/** Device pixels a side, which every WebGL 2 device that matters can draw. */
const LARGEST_PICTURE = 4096;
/** A picture is never scaled to fewer than these. Its cost is then in its triangles, and it would only blur. */
const FEWEST_PIXELS = 400 * 300;

export interface Size {
  width: number;
  height: number;
}

/** What the page around an element is like: its size, whether it can be seen, and light or dark. */
export class ViewportObserver implements ReactiveController {
  /** CSS pixels. */
  host: Size = { width: 0, height: 0 };
  picture: Size = { width: 0, height: 0 };
  theme: 'light' | 'dark' = 'light';
  /** Device pixels to draw for each of the element's CSS pixels. */
  pixelRatio = 1;
  /** Whether it has been near the viewport, or on a page that was printed. */
  hasBeenNear = false;
  private isInViewport = false;
  private stop: AbortController | undefined;

  /** `onClosed` is called when the element's window closes, which does not disconnect it. */
  constructor(
    private readonly element: ReactiveElement,
    private readonly onClosed: () => void,
  ) {
    element.addController(this);
  }

  get isInPage(): boolean {
    return this.element.isConnected && this.element.ownerDocument.defaultView?.closed === false;
  }

  get isVisible(): boolean {
    return this.isInViewport && !this.element.ownerDocument.hidden;
  }

  /** The picture in device pixels, at `scale` of its full resolution. A hidden element is drawn at a canvas's default. */
  drawnSize(scale = 1): DrawnSize {
    const { width, height } = this.picture.height > 0 ? this.picture : { width: 300, height: 150 };
    const full = Math.min(this.pixelRatio, LARGEST_PICTURE / Math.max(width, height));
    const pixelRatio = Math.min(full, Math.max(scale * full, Math.sqrt(FEWEST_PIXELS / (width * height))));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * pixelRatio)));
    return { width: across, height: down, pixelRatio };
  }

  get prefersReducedMotion(): boolean {
    return globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches ?? false;
  }

  hostConnected(): void {
    this.element.requestUpdate();
  }

  hostUpdated(): void {
    if (!this.stop && this.isInPage) this.observe();
  }

  hostDisconnected(): void {
    this.stop?.abort();
    this.stop = undefined;
    this.isInViewport = false;
  }

  /** Reads the sizes and the theme now, which forces a layout. True when they differ from those last rendered for. */
  measure(): boolean {
    const { element, host, theme } = this;
    if (!this.isInPage || !element.hasUpdated) return false;
    [this.host, this.picture] = ['.frame', '.picture'].map((selector) => {
      const box = element.renderRoot.querySelector(selector)!;
      return { width: box.clientWidth, height: box.clientHeight };
    });
    this.pixelRatio = this.readPixelRatio();
    this.theme = themeOf(getComputedStyle(element).color);
    return this.host.width !== host.width || this.host.height !== host.height || this.theme !== theme;
  }

  /** As CSS colours, which are empty for an element that is in no page. */
  readColors(): { paper: string; ink: string } {
    const frame = this.element.renderRoot?.querySelector('.frame');
    const style = frame && getComputedStyle(frame);
    return { paper: style?.backgroundColor ?? '', ink: style?.color ?? '' };
  }

  private readPixelRatio(): number {
    return Math.min(windowOf(this.element).devicePixelRatio, HIGHEST_PIXEL_RATIO) * scaleOf(this.element);
  }

  private observe(): void {
    const { element } = this;
    const view = windowOf(element);
    const { signal } = (this.stop = new AbortController());
    const frame = element.renderRoot.querySelector('.frame')!;
    const update = (): void => {
      this.measure();
      element.requestUpdate();
    };

    // Laying out anew inside its callback would raise a "ResizeObserver loop" error on the host page.
    const sizes = new view.ResizeObserver(() => view.setTimeout(update));
    // One that only touches the edge, as the next row of a gallery often does, counts as intersecting.
    const visible = new view.IntersectionObserver(
      (entries) => {
        this.isInViewport = entries[entries.length - 1].intersectionRatio > 0;
        update();
      },
      { threshold: [0, 1e-6] },
    );
    const near = new view.IntersectionObserver(
      (entries) => {
        this.hasBeenNear ||= entries.some((entry) => entry.isIntersecting);
        update();
      },
      { rootMargin: LOAD_MARGIN },
    );
    sizes.observe(element.renderRoot.querySelector('.picture')!);
    for (const observer of [sizes, visible, near]) {
      observer.observe(frame);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    element.ownerDocument.addEventListener('visibilitychange', update, { signal });
    view.addEventListener('pagehide', ({ persisted }) => persisted || this.onClosed(), { signal });
    // Too late for this layout of the pages, but a print preview lays them out again.
    view.addEventListener('beforeprint', () => ((this.hasBeenNear = true), element.requestUpdate()), {
      signal,
    });
    watchScale(
      element,
      () => this.isInViewport && this.readPixelRatio() !== this.pixelRatio && update(),
      signal,
    );
    view.matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', update, { signal });
    // Moving to another screen changes the pixel ratio and nothing else.
    const watchPixelRatio = (): void => {
      const changed = (): void => (update(), watchPixelRatio());
      view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`).addEventListener('change', changed, {
        signal,
        once: true,
      });
    };
    watchPixelRatio();
    // Nothing announces a change of theme, but the probe's colour transition runs whenever it inherits a new one.
    element.renderRoot.querySelector('.probe')!.addEventListener('transitionend', update, { signal });
  }
}
