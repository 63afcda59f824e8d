import { vec3 } from 'gl-matrix';
import { clamp, newVec3, toRadians, wrapRadians } from '../math/core.js';
import { angleAbout, UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import type { Bvh } from '../terrain/bvh.js';
import { CourseFollower } from './course-follower.js';
import { SurfaceSphere } from './surface-sphere.js';
import { courseScaleOf, sizeAlong } from '../terrain/walker-size.js';
import { STEP, type SteppingSettings } from './state.js';
import type { Terrain } from '../terrain/terrain.js';

/** Radians a second: the fastest that a body swings round to its aim. */
const FASTEST_SWING = 2.5;
/** In leg lengths a second, a speed that counts as standing. */
const STANDING = 0.01;
/** A long body bends no tighter than this fraction of a comfortable bend. */
const TIGHTEST_BEND = 0.35;
/** In spans of the body. A nearer look-ahead point makes the walker weave, and a further one cuts bends. */
const LOOK_AHEAD = 0.8;
/** The steps in which a prediction is integrated. */
const PREDICTION_STEPS = 4;
/** Radians that the path may bend, in about a leg length each way, before the walker slows. Stairs stay under it. */
const GENTLE_BEND = 0.45;
/** In leg lengths: a body that is this far from its planned place halves the pace. */
const HELD_BACK = 0.2;

/** Where the walker is and how it moves. Angles are radians clockwise of the sphere's `ahead`. */
export class LocomotionState {
  /** Units a second, along `ahead` and to its right. */
  onward = 0;
  rightward = 0;
  /** The way the body looks. */
  facing = 0;
  /** Radians a second, of `ahead` and of `facing`. */
  turning = 0;
  swinging = 0;

  constructor(readonly sphere: SurfaceSphere) {}

  get speed(): number {
    return Math.sqrt(this.onward * this.onward + this.rightward * this.rightward);
  }

  copy(other: LocomotionState): void {
    this.sphere.copy(other.sphere);
    this.onward = other.onward;
    this.rightward = other.rightward;
    this.facing = other.facing;
    this.turning = other.turning;
    this.swinging = other.swinging;
  }
}

/** Steers the sphere, along the course or as the user says, and eases every change. */
export class Steering {
  readonly now: LocomotionState;
  /** What is asked for, in the terms of `LocomotionState`. */
  speed = 0;
  heading = 0;
  aim = 0;
  turn = 0;
  /** Seconds in which most of a change is made. */
  response = 1;
  /** From the middle of the body to its farthest foot; 0 for a long one, whose feet follow its head. */
  readonly lever: number;
  private readonly later: LocomotionState;
  private readonly probe: SurfaceSphere;
  private readonly course: CourseFollower;
  private readonly tightest: number;
  private readonly fastestSwing: number;
  /** True at first, so that the first `configure` joins the course. */
  private isSteered = true;
  /** The fraction of real time at which the steering runs. */
  private timeScale = 1;
  /** Radians a second that the course, the bounds or the user call for. */
  turnRate = 0;

  constructor(
    private readonly proportions: Proportions,
    private readonly terrain: Terrain,
    bvh: Bvh,
  ) {
    const { legLength, stance, isLong, usualSpeed } = proportions;
    const { bend, span } = courseScaleOf(proportions);
    [this.now, this.later] = [0, 1].map(() => new LocomotionState(new SurfaceSphere(bvh, legLength)));
    this.probe = new SurfaceSphere(bvh, legLength);
    this.course = new CourseFollower(terrain.course, LOOK_AHEAD * span);
    this.lever = isLong ? 0 : Math.hypot(sizeAlong(stance, 0), sizeAlong(stance, 2)) / 2;
    this.tightest = TIGHTEST_BEND * bend;
    this.fastestSwing = Math.min(FASTEST_SWING, usualSpeed / Math.max(this.lever, legLength / 2));
    const { sphere } = this.now;
    const [start, next = start] = terrain.course;
    vec3.scaleAndAdd(sphere.centre, start, vec3.copy(sphere.normal, UP), legLength);
    vec3.subtract(sphere.ahead, next, start)[1] = 0;
    if (vec3.length(sphere.ahead) === 0) sphere.ahead[2] = 1;
    vec3.normalize(sphere.ahead, sphere.ahead);
    sphere.adhere();
  }

  /** Units a second at which the busiest foot is left behind, or soon will be. */
  get footSpeed(): number {
    const { now } = this;
    const turning = Math.max(Math.abs(this.turnRate), Math.abs(now.turning)) + Math.abs(now.swinging);
    return Math.max(this.speed, now.speed) + turning * this.lever;
  }

  /** Whether it is stopping, or has stopped. */
  get isHalting(): boolean {
    const { now, lever } = this;
    const turning = Math.abs(this.turnRate) + Math.abs(wrapRadians(this.aim - now.facing));
    return this.speed + turning * lever < STANDING * this.proportions.legLength;
  }

  /** `speed` has its default filled in; a negative one goes backwards. It and the turn are held to `topSpeed`. */
  configure({ heading, aim, turn }: SteppingSettings, speed: number, topSpeed: number): void {
    const isSteered = (heading ?? aim ?? turn) !== undefined || speed < 0;
    if (this.isSteered && !isSteered) this.course.join(this.now.sphere);
    this.isSteered = isSteered;
    this.turn = toRadians(turn ?? 0);
    const fraction = Math.min(1, topSpeed / (Math.abs(speed) + Math.abs(this.turn) * this.lever));
    this.turn *= fraction;
    this.speed = Math.abs(speed) * fraction;
    this.heading = toRadians(heading ?? 0) + (speed < 0 ? Math.PI : 0);
    this.aim = this.proportions.isLong ? this.heading : toRadians(aim ?? 0);
  }

  /** Slows for a body that its feet have kept `offset` leg lengths from its place. */
  holdBack(offset: number): void {
    this.timeScale = 1 / (1 + (offset / HELD_BACK) ** 2);
  }

  step(): void {
    const { now, course } = this;
    const { speed, sphere } = now;
    if (this.isSteered) this.turnRate = this.turnFromBounds() || this.turn;
    else {
      // The arc that passes through the look-ahead point.
      const bearing = course.advance(sphere, speed * STEP);
      const curvature = Math.min((2 * Math.min(Math.abs(bearing), 1)) / course.lookAhead, 1 / this.tightest);
      this.turnRate = Math.sign(bearing) * curvature * speed;
    }
    this.advance(now, STEP * this.timeScale);
  }

  /** Where it will be in `seconds` if nothing changes. The next call overwrites the answer. */
  predict(seconds: number): LocomotionState {
    this.later.copy(this.now);
    for (let index = 0; index < PREDICTION_STEPS; index++)
      this.advance(this.later, (seconds * this.timeScale) / PREDICTION_STEPS);
    return this.later;
  }

  private advance(state: LocomotionState, seconds: number): void {
    if (seconds <= 0) return;
    const { sphere } = state;
    const { isLong, isUpright } = this.proportions;
    const fraction = 1 - Math.exp(-seconds / this.response);
    // The fraction of each change that has been made, on average over these seconds.
    const mean = 1 - (fraction * this.response) / seconds;
    const fastest = isLong ? state.speed / this.tightest : this.fastestSwing;
    const turnRate = isLong ? clamp(this.turnRate, -fastest, fastest) : this.turnRate;
    const swing = clamp(wrapRadians(this.aim - state.facing) / (3 * this.response), -fastest, fastest);
    // A long body goes where its head points, so its `onward` is along `facing`.
    const speed = isUpright ? this.speed * this.paceAt(sphere) : this.speed;
    const onward = speed * (isLong ? 1 : Math.cos(this.heading)) - state.onward;
    const rightward = speed * (isLong ? 0 : Math.sin(this.heading)) - state.rightward;
    const ahead = state.onward + mean * onward;
    const right = state.rightward + mean * rightward;
    const turned = (state.turning + mean * (turnRate - state.turning)) * seconds;
    state.facing += (state.swinging + mean * (swing - state.swinging)) * seconds;
    state.onward += fraction * onward;
    state.rightward += fraction * rightward;
    state.turning += fraction * (turnRate - state.turning);
    state.swinging += fraction * (swing - state.swinging);
    const way = isLong ? state.facing : Math.atan2(right, ahead);
    sphere.roll(way + turned / 2, Math.sqrt(ahead * ahead + right * right) * seconds);
    sphere.tangent(sphere.ahead, turned);
  }

  /** The fraction of its speed that an upright walker keeps, which is less where the surface bends sharply under it. */
  private paceAt(sphere: SurfaceSphere): number {
    const { probe } = this;
    const reach = Math.max(sphere.radius, this.lever);
    probe.copy(sphere).roll(this.heading, reach);
    vec3.subtract(travel, probe.centre, sphere.centre);
    probe.copy(sphere).roll(this.heading, -reach);
    const bend = vec3.angle(travel, vec3.subtract(inward, sphere.centre, probe.centre));
    return 1 / (1 + Math.max(0, bend - GENTLE_BEND));
  }

  /** Radians a second that turn the way of travel back, while the walker is about to cross the bounds. */
  private turnFromBounds(): number {
    const { bounds } = this.terrain;
    const { sphere, speed, facing } = this.now;
    if (!bounds || this.speed === 0) return 0;
    sphere.tangent(travel, this.proportions.isLong ? facing : this.heading);
    vec3.scaleAndAdd(inward, sphere.centre, travel, 2 * speed * this.response + this.tightest / 2);
    for (let axis = 0; axis < 3; axis++) {
      inward[axis] = axis === 1 ? 0 : clamp(inward[axis], bounds[0][axis], bounds[1][axis]) - inward[axis];
    }
    if (vec3.dot(inward, travel) >= 0.2 * vec3.length(inward)) return 0;
    const angle = -angleAbout(sphere.normal, travel, inward);
    // Head on, either way would do, so it keeps to the one it has begun.
    const way =
      Math.abs(angle) > 2.5 && this.turnRate !== 0 ? Math.sign(this.turnRate) : Math.sign(angle) || 1;
    return (way * Math.max(speed, this.speed)) / this.tightest;
  }
}

const travel = newVec3();
const inward = newVec3();
