import { clamp } from '../../math/core.js';
import type { Commands } from '../ui/state.js';

const DEGREES_PER_PIXEL = 0.45;
const DEGREES_PER_KEY = 10;
const ZOOM_PER_KEY = 1.2;
/** CSS pixels that a pointer must travel before a click counts as a drag. */
const DRAG_SLOP = 3;

const KEY_DIRECTIONS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Turns drags, pinches, a modified wheel and keys into moves of the camera. A plain wheel is left to scroll the page. */
export class Gestures {
  private readonly pointers = new Map<number, { x: number; y: number }>();
  private isDragging = false;
  private surface: HTMLElement | undefined;

  constructor(
    private readonly commands: Commands,
    private readonly isDriving: () => boolean | undefined,
  ) {}

  listenTo(surface: HTMLElement): void {
    if (surface === this.surface) return;
    this.surface = surface;
    surface.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || this.isDriving()) return;
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.isDragging = false;
      if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener('pointermove', (event) => this.drag(event));
    for (const type of ['pointerup', 'pointercancel'] as const) {
      surface.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    surface.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    surface.addEventListener('keydown', (event) => this.press(event));
    surface.addEventListener('dblclick', () => this.commands.resetCamera());
  }

  private drag({ pointerId, pointerType, clientX: x, clientY: y }: PointerEvent): void {
    const last = this.pointers.get(pointerId);
    if (!last || (!this.isDragging && Math.hypot(x - last.x, y - last.y) < DRAG_SLOP)) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    // A finger that starts vertically is scrolling the page, which the browser says only later.
    if (pointerType === 'touch' && !other && !this.isDragging && Math.abs(y - last.y) >= Math.abs(x - last.x))
      return;
    this.isDragging = true;
    this.pointers.set(pointerId, { x, y });
    if (other)
      this.commands.zoomBy(
        Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1),
      );
    else this.commands.orbitBy((x - last.x) * DEGREES_PER_PIXEL, (y - last.y) * DEGREES_PER_PIXEL);
  }

  /** A trackpad pinch arrives as a wheel with Ctrl held. */
  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) return;
    event.preventDefault();
    this.commands.zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 16 : 1), -24, 24) / 100));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = this.isDriving() ? undefined : KEY_DIRECTIONS[event.key];
    if (direction) this.commands.orbitBy(direction[0] * DEGREES_PER_KEY, direction[1] * DEGREES_PER_KEY);
    else if (event.key === '+' || event.key === '=') this.commands.zoomBy(ZOOM_PER_KEY);
    else if (event.key === '-') this.commands.zoomBy(1 / ZOOM_PER_KEY);
    else return;
    event.preventDefault();
  }
}
