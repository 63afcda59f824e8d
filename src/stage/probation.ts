import { WalkerError } from '../rig/errors.js';
import type { CourseFrame } from '../scene/course.js';
import type { Frame, StageModel } from '../scene/frame.js';
import type { Stage } from './stage.js';

/** In a row. A driver that restarts may take one or two contexts with it, through no fault of a model. */
const MOST_LOSSES = 3;

/**
 * Finds the model that loses the context, once one has been lost. Each is drawn alone the first time on a new
 * context, so that a loss has one suspect, and its neighbours play on when that one is given up.
 */
export class Probation {
  private readonly losses = new WeakMap<StageModel, number>();
  /** The stage on which each was last drawn without harm. */
  private readonly cleared = new WeakMap<StageModel, Stage>();
  private queue: Promise<unknown> = Promise.resolve();

  draw(stage: Stage, frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    if (this.cleared.get(frame.model) === stage) return stage.draw(frame);
    const trial = this.queue.then(() => this.drawAlone(stage, frame));
    this.queue = trial.catch(() => undefined);
    return trial;
  }

  private async drawAlone(stage: Stage, frame: Frame | CourseFrame): Promise<ImageBitmap | null> {
    const { model } = frame;
    const losses = this.losses.get(model) ?? 0;
    if (losses >= MOST_LOSSES)
      throw new WalkerError('stalled', 'The WebGL context was lost each time that this model was drawn.');
    if (stage.isLost) return null;
    const picture = await stage.draw(frame);
    stage.waitForGpu();
    this.losses.set(model, stage.isLost ? losses + 1 : 0);
    if (picture) this.cleared.set(model, stage);
    return picture;
  }
}
