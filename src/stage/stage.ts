import { disposeGLEngine } from '@babylonjs/lite-gl';
import { GpuModel } from './gpu-model.js';
import { BeltRenderer } from './belt.js';
import { ModelCache } from './model-cache.js';
import type { CourseFrame, StageCourse } from '../scene/course.js';
import type { TerrainRenderer } from './course/terrain-renderer.js';
import type { Frame, StageModel, StageMotion } from '../scene/frame.js';
import { createGpu, resetBindings, type Gpu } from './gpu.js';
import { OverlayBatch } from './overlay-batch.js';
import { RenderTarget } from './render-target.js';
import { drawTreadmill } from './treadmill.js';

/** What frames refer to, and is too large to send with each. */
export type StageAsset = StageModel | StageMotion | StageCourse;

/** Turns frames into pictures on one WebGL context. It keeps nothing of a frame, only of its assets. */
export class Stage {
  private readonly gpu: Gpu = createGpu();
  private readonly target = new RenderTarget(this.gpu);
  private readonly renderers = Promise.all([BeltRenderer.create(this.gpu), OverlayBatch.create(this.gpu)]);
  private readonly models = new ModelCache((model) => GpuModel.create(this.gpu, model));
  private terrainRenderer: Promise<TerrainRenderer> | undefined;
  private wasLost = false;
  /** Per draw under way: cancels it. */
  private readonly drawing = new Set<(picture: null) => void>();

  constructor(onLost: () => void) {
    this.gpu.canvas.addEventListener('webglcontextlost', () => {
      // The browser may restore the context, but not what was in it.
      this.wasLost = true;
      // What waits for a shader would wait for ever.
      for (const cancel of this.drawing) cancel(null);
      onLost();
    });
    // The first draw reports it.
    this.renderers.catch(() => undefined);
  }

  /** A lost stage draws nothing more; make another. */
  get isLost(): boolean {
    return this.wasLost || this.gpu.gl.isContextLost();
  }

  /** Null if the context is lost on the way. */
  draw(frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    return new Promise((resolve, reject) => {
      this.drawing.add(resolve);
      this.paint(frame)
        .then(resolve, (error: unknown) => (this.isLost ? resolve(null) : reject(error)))
        .finally(() => this.drawing.delete(resolve));
    });
  }

  /** A GPU that fails at a draw says so only when its result is read. */
  waitForGpu(): void {
    const { gl } = this.gpu;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  release(asset: StageAsset): void {
    if ('meshes' in asset) this.models.release(asset);
    if (!('terrain' in asset)) return;
    this.terrainRenderer?.then(
      (terrainRenderer) => terrainRenderer.release(asset),
      () => undefined,
    );
  }

  dispose(): void {
    disposeGLEngine(this.gpu);
  }

  private async paint(frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    const [[belt, batch], gpuModel, terrainRenderer, ghost, overlays] = await Promise.all([
      this.renderers,
      this.models.get(frame.model),
      'course' in frame ? this.loadTerrainRenderer() : undefined,
      'layers' in frame && frame.ghost ? this.models.get(frame.ghost.model) : undefined,
      frame.overlays.length > 0 || frame.highlightedLeg >= 0 ? import('./overlays.js') : undefined,
    ]);
    // A model may have been freed while another was awaited.
    if (gpuModel.isDisposed || ghost?.isDisposed) return null;
    // Nothing may wait until the frame is finished: every element shares the canvas.
    resetBindings(this.gpu);
    if ('course' in frame) terrainRenderer?.draw(frame, gpuModel, batch);
    else drawTreadmill(this.target, frame, { gpuModel, ghost, belt, batch, overlays });
    resetBindings(this.gpu);
    const picture = await this.target.finish();
    if (!this.isLost) return picture;
    picture.close();
    return null;
  }

  private loadTerrainRenderer(): Promise<TerrainRenderer> {
    return (this.terrainRenderer ??= import('./course/terrain-renderer.js').then((module) =>
      module.TerrainRenderer.create(this.gpu, this.target),
    ));
  }
}
