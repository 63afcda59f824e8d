import type { GpuModel } from './gpu-model.js';
import type { StageModel } from '../scene/frame.js';

const LIMITS = {
  /** Of GPU memory, past which the models that have been longest out of sight are freed. */
  bytes: 128 * 2 ** 20,
  /** Milliseconds since its last draw in which a model counts as in sight. Freeing those would only thrash. */
  inSight: 2000,
};

interface Entry {
  ready: Promise<GpuModel>;
  gpuModel?: GpuModel;
  drawnAt: number;
}

/** The GPU resources of each model, for one engine. One that was freed is made again when it is next drawn. */
export class ModelCache {
  private readonly entries = new Map<StageModel, Entry>();

  constructor(
    private readonly create: (model: StageModel) => Promise<GpuModel>,
    private readonly limits = LIMITS,
  ) {}

  get(model: StageModel): Promise<GpuModel> {
    const entry = this.entries.get(model) ?? this.load(model);
    entry.drawnAt = performance.now();
    return entry.ready;
  }

  release(model: StageModel): void {
    // What failed to load has nothing to free, and its draw has reported why.
    this.entries.get(model)?.ready.then(
      (gpuModel) => gpuModel.dispose(),
      () => undefined,
    );
    this.entries.delete(model);
  }

  private load(model: StageModel): Entry {
    const ready = this.create(model).then((gpuModel) => {
      Object.assign(entry, { gpuModel, drawnAt: performance.now() });
      this.trim();
      return gpuModel;
    });
    const entry: Entry = { ready, drawnAt: 0 };
    this.entries.set(model, entry);
    // The cause may pass, so the next draw tries again.
    ready.catch(() => this.entries.get(model) === entry && this.entries.delete(model));
    return entry;
  }

  private trim(): void {
    const now = performance.now();
    let bytes = 0;
    for (const [model, { gpuModel, drawnAt }] of [...this.entries].sort(
      ([, one], [, other]) => other.drawnAt - one.drawnAt,
    )) {
      bytes += gpuModel?.bytes ?? 0;
      if (gpuModel && bytes > this.limits.bytes && now - drawnAt > this.limits.inSight) this.release(model);
    }
  }
}
