// How far one foot is kept from where the blended pose has it. Lengths are leg lengths.
import { vec3 } from 'gl-matrix';
import { ease, newVec3, type Vec3 } from '../math/core.js';

/** A sole is held fast below the first clearance, and is free above the second. */
const HELD_BELOW = 0.004;
const FREE_ABOVE = 0.025;
/** The grip from which a foot counts as standing. */
const FIRM = 0.9;
/** Seconds that an extra step takes, and the least and most that it lifts the foot. */
export const STEP_TIME = 0.28;
const LOWEST_STEP = 0.04;
const HIGHEST_STEP = 0.08;
/** The fraction of its time in the air by which a foot is back on its path. */
const BACK_BY = 0.85;
/** Seconds. A foot that is late, or was never down, catches up no faster than this. */
const QUICKEST_RETURN = 0.1;
/** The length that a radian of twist counts for. */
export const TWIST_LEVER = 0.5;
/** An offset this small may glide away unseen, and one of the second size is none. */
const UNSEEN = 0.003;
const NONE = 1e-4;

/** One foot in the blended motion. */
export interface FootCue {
  /** As in a `SoleState`. */
  clearance: number;
  /** Seconds that its swing takes. */
  swingTime: number;
  /** The offset with which it should land. */
  landing: Vec3;
  isFading: boolean;
}

/** Its offset grows by whatever the foot would slide while it is down, and is given back while it is in the air. */
export class FootLock {
  /** x, radians anticlockwise about y, and z. */
  readonly offset = newVec3();
  readonly velocity = newVec3();
  /** From 0, free, to 1, held fast. */
  grip = 0;
  /** The grip that its clearance alone would give. */
  nearness = 1;
  private readonly before = newVec3();
  /** Seconds in which the offset is to be given back. */
  private timeLeft = 0;
  private step: { age: number; height: number } | undefined;
  private isLetGo = false;

  get strain(): number {
    return this.strainIn(0);
  }

  get isDown(): boolean {
    return !this.step && this.nearness > 0.5;
  }

  get isHeld(): boolean {
    return !this.step && this.grip > FIRM;
  }

  get isStepping(): boolean {
    return this.step !== undefined;
  }

  get hasJustStepped(): boolean {
    return this.step?.age === 0;
  }

  /** Whether the foot is where the pose has it. */
  get isOver(): boolean {
    return this.isLetGo && this.strain < NONE && !this.step;
  }

  /** The height that an extra step adds. */
  get lift(): number {
    return this.step ? this.step.height * Math.sin((Math.PI * this.step.age) / STEP_TIME) ** 2 : 0;
  }

  /** The size of the offset in `seconds`, if it goes on growing as it does. */
  strainIn(seconds: number): number {
    const [x, yaw, z] = vec3.scaleAndAdd(newVec3(), this.offset, this.velocity, seconds);
    return Math.hypot(x, TWIST_LEVER * yaw, z);
  }

  startStep(): void {
    this.step = { age: 0, height: Math.min(HIGHEST_STEP, LOWEST_STEP + this.strain / 2) };
    this.timeLeft = BACK_BY * STEP_TIME;
  }

  /** Sets `grip`, and moves the offset on as if the foot were free. Whoever poses the leg then takes the slip out. */
  advance(seconds: number, { clearance, swingTime, landing, isFading }: FootCue): void {
    const { offset, velocity } = this;
    if (this.step && (this.step.age += seconds) >= STEP_TIME) this.step = undefined;
    const nearness = 1 - ease((clearance + this.lift - HELD_BELOW) / (FREE_ABOVE - HELD_BELOW));
    // After the fade, a foot that is back on its path or has lifted off is held no more. The motion's own slip would
    // otherwise keep it off for ever.
    const isBack = this.strainIn(0) + this.strainIn(QUICKEST_RETURN) < UNSEEN;
    const hasLifted = nearness < 0.1 && this.nearness >= 0.1;
    if (!this.isLetGo && isBack && !isFading) this.timeLeft = QUICKEST_RETURN;
    else if (!this.isLetGo && nearness > FIRM && !this.step) this.timeLeft = BACK_BY * swingTime;
    this.isLetGo = !isFading && (this.isLetGo || isBack || hasLifted);
    this.grip = this.isLetGo ? 0 : (nearness + this.nearness) / 2;
    this.nearness = nearness;
    const time = Math.max(this.timeLeft, this.isLetGo ? seconds : QUICKEST_RETURN);
    this.timeLeft -= seconds;
    // Along the cubic that leaves at the present velocity, and comes to rest on the landing.
    const t = Math.min(1, seconds / time);
    vec3.copy(this.before, offset);
    vec3.lerp(offset, offset, landing, ease(t));
    vec3.scaleAndAdd(offset, offset, velocity, time * t * (1 - t) ** 2);
  }

  /** Ends the tick that `advance` began. */
  finish(seconds: number): void {
    vec3.scale(this.velocity, vec3.subtract(this.velocity, this.offset, this.before), 1 / seconds);
  }
}
