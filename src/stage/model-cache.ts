import type { GpuModel } from './gpu-model.js';
import type { StageModel } from './frame.js';

const LIMITS = {
  /** Of GPU memory, past which the actors that have been longest out of sight are freed. */
  bytes: 128 * 2 ** 20,
  /** Milliseconds since its last draw in which an actor counts as in sight. Freeing those would only thrash. */
  inSight: 2000,
};

interface Role {
  ready: Promise<GpuModel>;
  actor?: GpuModel;
  drawnAt: number;
}

/** The actors of one engine. One that was freed is made again when it is next drawn. */
export class ModelCache {
  private readonly roles = new Map<StageModel, Role>();

  constructor(
    private readonly create: (model: StageModel) => Promise<GpuModel>,
    private readonly limits = LIMITS,
  ) {}

  actorOf(model: StageModel): Promise<GpuModel> {
    const role = this.roles.get(model) ?? this.hire(model);
    role.drawnAt = performance.now();
    return role.ready;
  }

  release(model: StageModel): void {
    // What failed to load has nothing to free, and its draw has reported why.
    this.roles.get(model)?.ready.then(
      (actor) => actor.dispose(),
      () => undefined,
    );
    this.roles.delete(model);
  }

  private hire(model: StageModel): Role {
    const ready = this.create(model).then((actor) => {
      Object.assign(role, { actor, drawnAt: performance.now() });
      this.trim();
      return actor;
    });
    const role: Role = { ready, drawnAt: 0 };
    this.roles.set(model, role);
    // The cause may pass, so the next draw tries again.
    ready.catch(() => this.roles.get(model) === role && this.roles.delete(model));
    return role;
  }

  private trim(): void {
    const now = performance.now();
    let bytes = 0;
    for (const [model, { actor, drawnAt }] of [...this.roles].sort(
      ([, one], [, other]) => other.drawnAt - one.drawnAt,
    )) {
      bytes += actor?.bytes ?? 0;
      if (actor && bytes > this.limits.bytes && now - drawnAt > this.limits.inSight) this.release(model);
    }
  }
}
