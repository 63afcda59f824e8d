import { Actor } from './actor.js';
import { Belt } from './belt.js';
import type { CourseFrame, StageCourse } from './course/moment.js';
import type { Scenery } from './course/scenery.js';
import type { Frame, StageModel, StageMotion } from './frame.js';
import { createGpu, type Gpu } from './gpu.js';
import { Sketch } from './sketch.js';
import { drawTreadmill } from './treadmill.js';

/** What frames refer to, and is too large to send with each. */
export type Asset = StageModel | StageMotion | StageCourse;

/** Turns frames into pictures on one WebGL context. It keeps nothing of a frame, only of its assets. */
export class Stage {
  private readonly gpu: Gpu = createGpu();
  private readonly tools = Promise.all([Belt.create(this.gpu.engine), Sketch.create(this.gpu.engine)]);
  private readonly actors = new Map<Asset, Promise<Actor>>();
  private scenery: Promise<Scenery> | undefined;

  /** A lost stage draws nothing more; make another. */
  get isLost(): boolean {
    return this.gpu.context.isContextLost();
  }

  async draw(frame: Frame | CourseFrame): Promise<ImageBitmap> {
    const [[belt, sketch], actor, scenery, ghost] = await Promise.all([
      this.tools,
      this.actorOf(frame.model),
      'course' in frame ? this.loadScenery() : undefined,
      'layers' in frame && frame.ghost ? this.actorOf(frame.ghost.model) : undefined,
    ]);
    // Nothing below may wait: every element shares the canvas.
    if ('course' in frame) scenery?.draw(frame, actor, sketch);
    else drawTreadmill(this.gpu, frame, { actor, ghost, belt, sketch });
    return this.gpu.canvas.transferToImageBitmap();
  }

  release(asset: Asset): void {
    // What failed to load has nothing to free, and its draw has reported why.
    const ignore = (): void => undefined;
    if ('terrain' in asset) this.scenery?.then((scenery) => scenery.release(asset), ignore);
    this.actors.get(asset)?.then((actor) => actor.dispose(), ignore);
    this.actors.delete(asset);
  }

  dispose(): void {
    this.gpu.engine.dispose();
  }

  private actorOf(model: StageModel): Promise<Actor> {
    const actor = this.actors.get(model) ?? Actor.create(this.gpu.engine, model);
    this.actors.set(model, actor);
    return actor;
  }

  private loadScenery(): Promise<Scenery> {
    return (this.scenery ??= import('./course/scenery.js').then((module) => module.Scenery.create(this.gpu)));
  }
}
