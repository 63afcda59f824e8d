import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { Actor } from './actor.js';
import type { StageModel } from './frame.js';

/** Bytes of GPU memory, past which the actors that have been longest out of sight are freed. */
const MOST_BYTES = 128 * 2 ** 20;
/** Milliseconds since its last draw in which an actor counts as in sight. Freeing those would only thrash. */
const IN_SIGHT = 2000;

interface Role {
  ready: Promise<Actor>;
  actor?: Actor;
  drawnAt: number;
}

/** The actors of one engine. One that was freed is made again when it is next drawn. */
export class Cast {
  private readonly roles = new Map<StageModel, Role>();

  constructor(private readonly engine: Engine) {}

  actorOf(model: StageModel): Promise<Actor> {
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
    const ready = Actor.create(this.engine, model).then((actor) => {
      Object.assign(role, { actor, drawnAt: performance.now() });
      this.trim();
      return actor;
    });
    const role: Role = { ready, drawnAt: 0 };
    this.roles.set(model, role);
    return role;
  }

  private trim(): void {
    const now = performance.now();
    let bytes = 0;
    for (const [model, { actor, drawnAt }] of [...this.roles].sort(
      ([, one], [, other]) => other.drawnAt - one.drawnAt,
    )) {
      bytes += actor?.bytes ?? 0;
      if (actor && bytes > MOST_BYTES && now - drawnAt > IN_SIGHT) this.release(model);
    }
  }
}
