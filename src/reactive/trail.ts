import { vec3 } from 'gl-matrix';
import { Transform } from './transform.js';

/** The path of a long body's head, sampled evenly by distance so that it does not depend on the speed. */
export class Trail {
  /** A ring buffer. */
  private readonly samples: Transform[];
  private newest = 0;
  private readonly head = new Transform();
  /** From the newest sample to the head. */
  private headDistance = 0;

  constructor(
    length: number,
    private readonly spacing: number,
    start: Transform,
  ) {
    this.samples = Array.from({ length: Math.ceil(length / spacing) + 2 }, () => new Transform().set(start));
    this.head.set(start);
  }

  extend(head: Transform): void {
    const { samples, spacing } = this;
    for (;;) {
      const last = samples[this.newest];
      this.headDistance = vec3.distance(last.position, head.position);
      if (!(this.headDistance >= spacing)) break;
      this.newest = (this.newest + 1) % samples.length;
      samples[this.newest].lerp(last, head, spacing / this.headDistance);
    }
    this.head.lerp(samples[this.newest], head, 1);
  }

  /** The transform that is `behind` the head by arc length. */
  sample(out: Transform, behind: number): Transform {
    const { samples, newest, headDistance } = this;
    const count = samples.length;
    if (behind < headDistance)
      return out.lerp(this.head, samples[newest], Math.max(0, behind) / (headDistance || 1));
    const age = Math.min((behind - headDistance) / this.spacing, count - 2);
    const nearer = newest - Math.floor(age) + count;
    return out.lerp(samples[nearer % count], samples[(nearer - 1) % count], age - Math.floor(age));
  }
}
