import type { BodyPlacer } from './body-placer.js';
import type { Steering } from './steering.js';
import { STEP } from './state.js';
import { Transform } from './transform.js';

/** The smoothing takes this many seconds, or the time to go this many leg lengths if that is less. */
const LAG = { seconds: 0.24, legLengths: 0.42 };

/** The body's transform, through two low-pass filters so that neither its position nor its velocity jumps. */
export class BodySmoother {
  readonly transform = new Transform();
  /** Seconds by which it trails the steering. */
  lag = LAG.seconds;
  /** See `LegFrame`. */
  balance: number;
  private readonly halfway = new Transform();
  private readonly wanted = new Transform();

  constructor(
    private readonly steering: Steering,
    private readonly placer: BodyPlacer,
  ) {
    this.balance = placer.place(this.transform, steering.now);
    this.halfway.set(this.transform);
  }

  step(): Transform {
    const { steering, transform, halfway, wanted } = this;
    this.lag = Math.min(LAG.seconds, (LAG.legLengths * steering.now.sphere.radius) / steering.now.speed);
    const t = STEP / (STEP + this.lag / 2);
    this.balance += t * (this.placer.place(wanted, steering.now) - this.balance);
    return transform.lerp(transform, halfway.lerp(halfway, wanted, t), t);
  }
}
