import type { ReactiveElement } from 'lit';
import type { Settings } from '../options/table.js';
import type { ErrorDetail } from '../rig/errors.js';
import type { CourseFrame } from '../scene/course.js';
import type { CameraPlacement, Frame } from '../scene/frame.js';
import type { Detail } from './adaptive-quality.js';
import type { Comparison } from './comparison.js';
import { emit } from './events.js';
import type { ViewState } from './export/snapshot.js';
import type { Loader } from './loader.js';
import { Picture, type PictureSource } from './picture.js';
import type { Timekeeper } from './playback/timekeeper.js';
import type { ViewportObserver } from './viewport-observer.js';

/** Milliseconds. A tab that has just been hidden paints nothing. */
const LONGEST_PAINT = 200;

export interface ViewHost {
  settings(): Settings;
  camera(): CameraPlacement;
  highlightedLeg(): number;
  /** The canvas has just been given a new picture. */
  shown(): void;
}

/** What a presenter draws from. */
interface FrameSource {
  readonly viewport: ViewportObserver;
  readonly loader: Loader;
  readonly comparison: Comparison;
  readonly time: Timekeeper;
  /** What was asked to be shown. */
  readonly source: unknown;
  /** False while the layout is about to change. */
  readonly isLayoutFinal: boolean;
  /** True while someone waits for a picture, seen or not. */
  readonly isAwaited: boolean;
}

/** Composes an element's frames for its picture, and fires `load` when a source's first is on screen. */
export class Presenter {
  readonly picture: Picture;
  /** What the canvas shows of this file. */
  frame: Frame | CourseFrame | undefined;
  error: ErrorDetail | undefined;
  /** Whether any picture has reached the screen. */
  hasBeenPainted = false;
  private painting: Promise<void> | undefined;
  /** The source that `load` was last fired for. */
  private announced: unknown;

  constructor(
    private readonly element: ReactiveElement,
    private readonly from: FrameSource,
    private readonly host: ViewHost,
  ) {
    this.picture = new Picture({
      isMoving: () => this.hasPicture && from.time.isRunning,
      nextFrame: (detail) => this.nextFrame(detail),
      canvas: () => element.renderRoot?.querySelector<HTMLCanvasElement>('.surface') ?? null,
      failed: (error) => {
        this.error = error;
        element.requestUpdate();
        emit(element, 'error', error);
      },
    });
  }

  get hasPicture(): boolean {
    return this.frame !== undefined;
  }

  get work(): Promise<void> | undefined {
    return this.hasBeenPainted ? undefined : this.painting;
  }

  /** True once a draw has ended, well or badly. */
  get hasDrawn(): boolean {
    return this.hasPicture || this.error !== undefined;
  }

  /** At `scale` of the full resolution. */
  viewAt(scale: number): ViewState {
    const { host } = this;
    const { viewport } = this.from;
    return {
      ...viewport.drawnSize(scale),
      camera: host.camera(),
      theme: viewport.theme,
      overlays: host.settings().overlays,
      highlightedLeg: host.highlightedLeg(),
    };
  }

  clear(): void {
    this.error = undefined;
    if (!this.from.loader.walker) this.announced = undefined;
    this.frame = undefined;
    this.picture.clear();
  }

  private nextFrame({ isStepped, scale, ...quality }: Detail): ReturnType<PictureSource['nextFrame']> {
    const { viewport, loader, comparison, time, source, isLayoutFinal, isAwaited } = this.from;
    const isFirst = this.announced !== source;
    if (this.error || !isLayoutFinal || !(isFirst || viewport.isVisible || isAwaited)) return undefined;
    const moment = time.describe(isStepped ? viewport.drawnSize() : undefined);
    if (!time.shown || !moment) return undefined;
    const phase = 'layers' in moment && moment.cacheKey ? moment.layers[0].phase : time.phase;
    const ghost = comparison.ghostAt(phase);
    const frame = { ...moment, ...this.viewAt(scale), ...quality, ghost, model: time.shown.model };
    const loaded = isFirst && loader.isCurrent ? source : undefined;
    return { frame, onShown: () => void this.frameShown(frame, loaded) };
  }

  /** The first picture goes to the screen alone: text and icons can take the browser longer to prepare than it does. */
  private async paint(): Promise<void> {
    this.element.requestUpdate();
    if (this.from.viewport.isVisible) {
      await new Promise((resolve) => {
        requestAnimationFrame(() => setTimeout(resolve));
        setTimeout(resolve, LONGEST_PAINT);
      });
    }
    this.hasBeenPainted = true;
    this.element.requestUpdate();
  }

  private async frameShown(frame: Frame | CourseFrame, loaded: unknown): Promise<void> {
    const { hasPicture } = this;
    this.frame = frame;
    this.host.shown();
    if (hasPicture && loaded === undefined) return;
    this.announced = loaded ?? this.announced;
    if (!this.hasBeenPainted) await (this.painting ??= this.paint());
    this.element.requestUpdate();
    await this.element.updateComplete;
    if (loaded !== undefined && loaded === this.from.source) emit(this.element, 'load', null);
  }
}
