// Lowers the body where a held foot would be out of its leg's reach.
import { clamp } from '../math/core.js';

/** Leg lengths. A foot that needs more is stepping already. */
const DEEPEST = 0.12;
/** Per second: the stiffness of the critically damped spring that the body rides on. */
const STIFFNESS = 18;

export class HipDrop {
  /** Leg lengths. */
  depth = 0;
  private velocity = 0;

  /** `needed` is in leg lengths. */
  advance(seconds: number, needed: number): void {
    const target = clamp(needed, 0, DEEPEST);
    const push = this.velocity + STIFFNESS * (this.depth - target);
    const decay = Math.exp(-STIFFNESS * seconds);
    this.depth = target + (this.depth - target + push * seconds) * decay;
    this.velocity = (this.velocity - STIFFNESS * push * seconds) * decay;
  }
}
