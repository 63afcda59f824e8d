import { describeError, type ErrorDetail } from '../rig/errors.js';
import type { CourseFrame } from '../scene/course.js';
import type { Frame } from '../scene/frame.js';
import { dropCachedFrames, StageClient, stageEvents } from '../workers/stage-client.js';
import { AdaptiveQuality, FULL_DETAIL, type Detail } from './adaptive-quality.js';

/** Milliseconds before asking again when the stage had no picture to give. */
const RETRY_DELAY = 100;

const quality = new AdaptiveQuality();
const movingPictures = new Set<Picture>();

export interface PictureSource {
  /** A moving picture may be drawn in less detail; one at rest never is. */
  isMoving(): boolean;
  /** What should be on screen now, if anything, and what to do once it is. */
  nextFrame(detail: Detail): { frame: Frame | CourseFrame; onShown(): void } | undefined;
  canvas(): HTMLCanvasElement | null;
  failed(error: ErrorDetail): void;
}

/** Keeps a canvas showing the latest frame. One draw runs at a time, so a slow stage skips frames and builds no queue. */
export class Picture {
  /** Milliseconds that the last picture took to arrive. */
  drawMs = 0;
  /** The draw under way, if any. It never rejects. */
  work: Promise<void> | undefined;
  /** Whether anything has changed since the last frame was asked for. */
  isOutdated = false;
  private readonly stage = new StageClient();
  /** When the last picture came, and its detail if it was moving. */
  private shownAt = 0;
  private movingDetail: Detail | undefined;
  /** A bitmap is lost with the GPU context that drew it, so even a paused picture is redrawn. */
  private readonly onReset = (): void => this.refresh();

  constructor(private readonly source: PictureSource) {}

  refresh(): void {
    this.isOutdated = true;
    const moving = this.source.isMoving() ? quality.detail : undefined;
    if (moving) movingPictures.add(this);
    else this.stopMoving();
    const next = this.work ? undefined : this.source.nextFrame(moving ?? FULL_DETAIL);
    if (!next) return;
    this.isOutdated = false;
    const started = performance.now();
    const work = Promise.allSettled([this.stage.draw(next.frame)]).then(([outcome]) => {
      const bitmap = outcome.status === 'fulfilled' ? outcome.value : null;
      if (this.work !== work) return bitmap?.close();
      this.work = undefined;
      if (outcome.status === 'rejected') return this.source.failed(describeError(outcome.reason));
      if (!bitmap) return void setTimeout(() => this.refresh(), RETRY_DELAY);
      const now = performance.now();
      if (moving && moving === this.movingDetail) quality.note(moving, now - this.shownAt, now);
      this.movingDetail = this.source.isMoving() ? moving : undefined;
      this.shownAt = now;
      this.drawMs = now - started;
      this.show(bitmap);
      stageEvents.addEventListener('reset', this.onReset);
      next.onShown();
      if (this.isOutdated) this.refresh();
    });
    this.work = work;
  }

  /** Empties the canvas and frees what the stage holds. A draw under way is ignored. */
  clear(): void {
    this.work = undefined;
    this.stopMoving();
    this.stage.release();
    stageEvents.removeEventListener('reset', this.onReset);
    this.show(null);
  }

  private stopMoving(): void {
    this.movingDetail = undefined;
    if (movingPictures.delete(this) && movingPictures.size === 0) dropCachedFrames();
  }

  private show(bitmap: ImageBitmap | null): void {
    const canvas = this.source.canvas();
    if (!canvas) return;
    if (bitmap && (canvas.width !== bitmap.width || canvas.height !== bitmap.height)) {
      canvas.width = bitmap.width;
      canvas.height = bitmap.height;
    }
    canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  }
}
