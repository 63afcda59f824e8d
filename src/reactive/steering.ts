import { vec3 } from 'gl-matrix';
import { clamp, newVec3, toRadians, wrapRadians } from '../math/core.js';
import { angleAbout, UP } from '../math/vector.js';
import { sizeAlong, type Proportions } from './proportions.js';
import type { Bvh } from '../terrain/bvh.js';
import { Course } from '../terrain/course.js';
import { SurfaceSphere } from './surface-sphere.js';
import { scaleOf } from './scale.js';
import { STEP, type SteppingSettings } from './state.js';
import type { Terrain } from '../terrain/terrain.js';

/** Radians a second: the fastest that a body swings round to its aim. */
const FASTEST_SWING = 2.5;
/** In leg lengths a second, a speed that counts as standing. */
const STANDING = 0.01;
/** A long body bends no tighter than this share of a comfortable bend. */
const TIGHTEST_BEND = 0.35;
/** In spans of the body. A nearer lure makes the walker weave, and a further one cuts bends. */
const LURE_LEAD = 0.8;
/** The pieces in which the way ahead is worked out. */
const FORESIGHT_PIECES = 4;

/** Where the walker is and how it moves. Angles are radians clockwise of the roller's `ahead`. */
export class LocomotionState {
  /** Units a second, along `ahead` and to its right. */
  onward = 0;
  rightward = 0;
  /** The way the body looks. */
  facing = 0;
  /** Radians a second, of `ahead` and of `facing`. */
  turning = 0;
  swinging = 0;

  constructor(readonly roller: SurfaceSphere) {}

  get speed(): number {
    return Math.sqrt(this.onward * this.onward + this.rightward * this.rightward);
  }

  copy(other: LocomotionState): void {
    this.roller.copy(other.roller);
    this.onward = other.onward;
    this.rightward = other.rightward;
    this.facing = other.facing;
    this.turning = other.turning;
    this.swinging = other.swinging;
  }
}

/** Steers the roller, along the course or as the user says, and eases every change. */
export class Steering {
  readonly now: LocomotionState;
  /** What is asked for, in the terms of `Progress`. */
  speed = 0;
  heading = 0;
  aim = 0;
  turn = 0;
  /** Seconds in which most of a change is made. */
  response = 1;
  /** From the middle of the body to its farthest foot; 0 for a long one, whose feet follow its head. */
  readonly lever: number;
  private readonly later: LocomotionState;
  private readonly course: Course;
  private readonly tightest: number;
  private readonly fastestSwing: number;
  /** True at first, so that the first `configure` joins the course. */
  private isSteered = true;
  /** The turn that the course or the fence calls for, with the user's. */
  steering = 0;

  constructor(
    private readonly build: Proportions,
    private readonly terrain: Terrain,
    bvh: Bvh,
  ) {
    const { legLength, stance, isLong, usualSpeed } = build;
    const { bend, span } = scaleOf(build);
    [this.now, this.later] = [0, 1].map(() => new LocomotionState(new SurfaceSphere(bvh, legLength)));
    this.course = new Course(terrain.course, LURE_LEAD * span);
    this.lever = isLong ? 0 : Math.hypot(sizeAlong(stance, 0), sizeAlong(stance, 2)) / 2;
    this.tightest = TIGHTEST_BEND * bend;
    this.fastestSwing = Math.min(FASTEST_SWING, usualSpeed / Math.max(this.lever, legLength / 2));
    const { roller } = this.now;
    const [start, next = start] = terrain.course;
    vec3.scaleAndAdd(roller.centre, start, vec3.copy(roller.normal, UP), legLength);
    vec3.subtract(roller.ahead, next, start)[1] = 0;
    if (vec3.length(roller.ahead) === 0) roller.ahead[2] = 1;
    vec3.normalize(roller.ahead, roller.ahead);
    roller.adhere();
  }

  /** Units a second at which the busiest foot is left behind, or soon will be. */
  get footSpeed(): number {
    const { now } = this;
    const turning = Math.max(Math.abs(this.steering), Math.abs(now.turning)) + Math.abs(now.swinging);
    return Math.max(this.speed, now.speed) + turning * this.lever;
  }

  /** Whether it is stopping, or has stopped. */
  get isHalting(): boolean {
    const { now, lever } = this;
    const turning = Math.abs(this.steering) + Math.abs(wrapRadians(this.aim - now.facing));
    return this.speed + turning * lever < STANDING * this.build.legLength;
  }

  /** `speed` has its default filled in; a negative one goes backwards. It and the turn are held to `topSpeed`. */
  configure({ heading, aim, turn }: SteppingSettings, speed: number, topSpeed: number): void {
    const isSteered = (heading ?? aim ?? turn) !== undefined || speed < 0;
    if (this.isSteered && !isSteered) this.course.join(this.now.roller);
    this.isSteered = isSteered;
    this.turn = toRadians(turn ?? 0);
    const share = Math.min(1, topSpeed / (Math.abs(speed) + Math.abs(this.turn) * this.lever));
    this.turn *= share;
    this.speed = Math.abs(speed) * share;
    this.heading = toRadians(heading ?? 0) + (speed < 0 ? Math.PI : 0);
    this.aim = this.build.isLong ? this.heading : toRadians(aim ?? 0);
  }

  step(): void {
    const { now, course } = this;
    const { speed, roller } = now;
    if (this.isSteered) this.steering = this.turnFromFence() || this.turn;
    else {
      // The arc that passes through the lure.
      move.distance = speed * STEP;
      course.advance(roller, move);
      const curvature = Math.min((2 * Math.min(Math.abs(move.angle), 1)) / course.lead, 1 / this.tightest);
      this.steering = Math.sign(move.angle) * curvature * speed;
    }
    this.advance(now, STEP);
  }

  /** Where it will be in `seconds` if nothing changes. The next call overwrites the answer. */
  foresee(seconds: number): LocomotionState {
    this.later.copy(this.now);
    for (let piece = 0; piece < FORESIGHT_PIECES; piece++)
      this.advance(this.later, seconds / FORESIGHT_PIECES);
    return this.later;
  }

  private advance(progress: LocomotionState, seconds: number): void {
    if (seconds <= 0) return;
    const { roller } = progress;
    const { isLong } = this.build;
    const share = 1 - Math.exp(-seconds / this.response);
    // The share of each change that has been made, on average over these seconds.
    const mean = 1 - (share * this.response) / seconds;
    const fastest = isLong ? progress.speed / this.tightest : this.fastestSwing;
    const steering = isLong ? clamp(this.steering, -fastest, fastest) : this.steering;
    const swing = clamp(wrapRadians(this.aim - progress.facing) / (3 * this.response), -fastest, fastest);
    // A long body goes where its head points, so its `onward` is along `facing`.
    const onward = this.speed * (isLong ? 1 : Math.cos(this.heading)) - progress.onward;
    const rightward = this.speed * (isLong ? 0 : Math.sin(this.heading)) - progress.rightward;
    const ahead = progress.onward + mean * onward;
    const right = progress.rightward + mean * rightward;
    const turned = (progress.turning + mean * (steering - progress.turning)) * seconds;
    progress.facing += (progress.swinging + mean * (swing - progress.swinging)) * seconds;
    progress.onward += share * onward;
    progress.rightward += share * rightward;
    progress.turning += share * (steering - progress.turning);
    progress.swinging += share * (swing - progress.swinging);
    const way = isLong ? progress.facing : Math.atan2(right, ahead);
    move.angle = way + turned / 2;
    move.distance = Math.sqrt(ahead * ahead + right * right) * seconds;
    roller.roll(move);
    roller.tangent(turned, roller.ahead);
  }

  /** Radians a second that turn the way of travel back, while the walker is about to cross the fence. */
  private turnFromFence(): number {
    const { fence } = this.terrain;
    const { roller, speed, facing } = this.now;
    if (!fence || this.speed === 0) return 0;
    roller.tangent(this.build.isLong ? facing : this.heading, travel);
    vec3.scaleAndAdd(inward, roller.centre, travel, 2 * speed * this.response + this.tightest / 2);
    for (let axis = 0; axis < 3; axis++) {
      inward[axis] = axis === 1 ? 0 : clamp(inward[axis], fence[0][axis], fence[1][axis]) - inward[axis];
    }
    if (vec3.dot(inward, travel) >= 0.2 * vec3.length(inward)) return 0;
    const angle = -angleAbout(roller.normal, travel, inward);
    // Head on, either way would do, so it keeps to the one it has begun.
    const way =
      Math.abs(angle) > 2.5 && this.steering !== 0 ? Math.sign(this.steering) : Math.sign(angle) || 1;
    return (way * Math.max(speed, this.speed)) / this.tightest;
  }
}

const move = { angle: 0.5, distance: 0.5 };
const travel = newVec3();
const inward = newVec3();
