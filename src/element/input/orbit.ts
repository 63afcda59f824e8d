import type { Settings, View } from '../../options/table.js';
import { clamp, wrapDegrees } from '../../math/core.js';
import type { CameraPlacement } from '../../scene/frame.js';

type Angles = [azimuth: number, elevation: number];

/** From the side and from above the walker heads to the right, the way the timeline runs. */
const VIEW_ANGLES: Record<View, Angles> = { orbit: [52, 19], side: [90, 0], front: [0, 0], top: [90, 90] };
/** When steering, the camera stands behind, so that up on a stick is ahead on screen. */
const DRIVING_ANGLES: Record<View, Angles> = { ...VIEW_ANGLES, orbit: [180, 34], top: [180, 90] };

/** It also stands back, to show where the walker is going. */
const DRIVING_ZOOM = 0.8;

const DEGREES_PER_PIXEL = 0.45;
const DEGREES_PER_KEY = 10;
const ZOOM_PER_KEY = 1.2;
/** CSS pixels that a pointer must travel before a click counts as a drag. */
const DRAG_SLOP = 3;

const KEY_DIRECTIONS: Record<string, Angles> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface OrbitHost {
  settings(): Settings;
  /** The camera was moved; `leftFixedView` when that took it out of an orthographic view. */
  moved(leftFixedView: boolean): void;
}

/** Turns drags, pinches, a modified wheel and keys into a camera. A plain wheel is left to scroll the page. */
export class Orbit {
  private angles: Angles | undefined;
  private zoom: number | undefined;
  private readonly pointers = new Map<number, { x: number; y: number }>();
  private isDragging = false;
  private surface: HTMLElement | undefined;

  constructor(private readonly host: OrbitHost) {}

  get camera(): CameraPlacement {
    return this.placementIn(this.host.settings().view);
  }

  /** The `camera` setting that gives this camera: the page's own, until a viewer moves it. */
  get setting(): Settings['camera'] {
    if (this.angles === undefined && this.zoom === undefined) return this.host.settings().camera;
    const { azimuth, elevation, zoom } = this.placementIn('orbit');
    return [wrapDegrees(azimuth), elevation, zoom].map((value) =>
      Number(value.toFixed(3)),
    ) as Settings['camera'];
  }

  copy(other: Orbit): void {
    this.angles = other.angles;
    this.zoom = other.zoom;
  }

  goHome(): void {
    this.reset();
    this.host.moved(false);
  }

  reset(): void {
    this.angles = undefined;
    this.zoom = undefined;
  }

  listenTo(surface: HTMLElement): void {
    if (surface === this.surface) return;
    this.surface = surface;
    surface.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || this.host.settings().drive) return;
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
    surface.addEventListener('dblclick', () => this.goHome());
  }

  private placementIn(view: View): CameraPlacement {
    const { drive, camera: home } = this.host.settings();
    const preset = (drive ? DRIVING_ANGLES : VIEW_ANGLES)[view];
    const [azimuth, elevation] = view === 'orbit' ? (this.angles ?? home ?? preset) : preset;
    return {
      view,
      azimuth,
      elevation,
      zoom: this.zoom ?? home?.[2] ?? (drive ? DRIVING_ZOOM : 1),
    };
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
      this.zoomBy(
        Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1),
      );
    else this.orbitBy((x - last.x) * DEGREES_PER_PIXEL, (y - last.y) * DEGREES_PER_PIXEL);
  }

  /** A trackpad pinch arrives as a wheel with Ctrl held. */
  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 16 : 1), -24, 24) / 100));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = this.host.settings().drive ? undefined : KEY_DIRECTIONS[event.key];
    if (direction) this.orbitBy(direction[0] * DEGREES_PER_KEY, direction[1] * DEGREES_PER_KEY);
    else if (event.key === '+' || event.key === '=') this.zoomBy(ZOOM_PER_KEY);
    else if (event.key === '-') this.zoomBy(1 / ZOOM_PER_KEY);
    else return;
    event.preventDefault();
  }

  private orbitBy(across: number, down: number): void {
    const { azimuth, elevation, view } = this.camera;
    this.angles = [azimuth + across, clamp(elevation + down, 2, 88)];
    this.host.moved(view !== 'orbit');
  }

  private zoomBy(factor: number): void {
    this.zoom = clamp(this.camera.zoom * factor, 0.4, 8);
    this.host.moved(false);
  }
}
