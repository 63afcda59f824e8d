import { describeError, type ErrorDetail } from '../rig/errors.js';
import type { Frame } from '../stage/frame.js';
import { StageClient } from '../workers/stage-client.js';

/** Milliseconds before asking again when the stage had no picture to give. */
const RETRY_DELAY = 100;

export interface PictureSource {
  /** What should be on screen now, if anything, and what to do once it is. */
  nextFrame(): { frame: Frame; onShown(): void } | undefined;
  canvas(): HTMLCanvasElement | null;
  failed(error: ErrorDetail): void;
}

/** Keeps a canvas showing the latest frame. One draw runs at a time, so a slow stage skips frames and builds no queue. */
export class Picture {
  /** Milliseconds that the last picture took to arrive. */
  drawMs = 0;
  private readonly stage = new StageClient();
  private isDrawing = false;
  private isOutdated = false;
  private generation = 0;

  constructor(private readonly source: PictureSource) {}

  refresh(): void {
    this.isOutdated = true;
    if (!this.isDrawing) void this.drawUntilCurrent();
  }

  /** Empties the canvas and frees what the stage holds. A draw under way is ignored. */
  clear(): void {
    this.generation++;
    this.isDrawing = false;
    this.stage.release();
    this.show(null);
  }

  private async drawUntilCurrent(): Promise<void> {
    const { generation } = this;
    this.isDrawing = true;
    while (this.isOutdated) {
      this.isOutdated = false;
      const next = this.source.nextFrame();
      if (!next) break;
      const started = performance.now();
      const [outcome] = await Promise.allSettled([this.stage.draw(next.frame)]);
      if (generation !== this.generation)
        return void (outcome.status === 'fulfilled' && outcome.value?.close());
      if (outcome.status === 'rejected') {
        this.source.failed(describeError(outcome.reason));
      } else if (outcome.value) {
        this.drawMs = performance.now() - started;
        this.show(outcome.value);
        next.onShown();
      } else {
        setTimeout(() => this.refresh(), RETRY_DELAY);
      }
      // A listener may have cleared the picture and started another loop.
      if (generation !== this.generation) return;
    }
    this.isDrawing = false;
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
