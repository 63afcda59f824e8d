import { mat4, vec3 } from 'gl-matrix';
import { poseCopies, type Character } from '../character/character.js';
import { shortestArc } from '../math/rotation.js';
import { clamp, newMat4, newQuat, newVec3, toRadians, type Mat4 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import { BodyPlacer } from './body-placer.js';
import type { Body } from './body.js';
import { proportionsOf, type Proportions } from './proportions.js';
import { Bvh } from '../terrain/bvh.js';
import { FASTEST_CADENCE, StepScheduler } from './step-scheduler.js';
import { LongBody } from './long-body.js';
import { DUTY } from './step-defaults.js';
import { Steering } from './steering.js';
import { UpperBodyMotion } from './upper-body-motion.js';
import { RigidBody } from './rigid-body.js';
import { STEP, type Bearing, type FootStatus, type SteppingSettings } from './state.js';
import { LEAD } from './step-timing.js';
import type { Terrain } from '../terrain/terrain.js';

/** The least threshold, as a fraction of the usual one. */
const LEAST_THRESHOLD = 0.15;

/** A walker that finds its own steps over a terrain. The same calls always give the same poses. */
export class Simulation {
  /** Local values only: call `updateWorld` before reading `world`. */
  readonly pose: Pose;
  /** From model space to terrain space; rigid. */
  readonly placement: Mat4 = newMat4();
  readonly bearing: Bearing;
  /** In the order of `Anatomy.legs`. */
  readonly feet: FootStatus[];
  /** Units per second when `speed` is absent. */
  readonly usualSpeed: number;
  readonly bvh: Bvh;
  private readonly proportions: Proportions;
  private readonly steering: Steering;
  private readonly body: Body;
  private readonly scheduler: StepScheduler;
  private readonly upperBodyMotion?: UpperBodyMotion;
  private steps = 0;

  /** It starts standing at the first point of the course. Throws `no-legs`. */
  constructor(character: Character, terrain: Terrain, settings: SteppingSettings) {
    const proportions = (this.proportions = proportionsOf(character, settings));
    this.usualSpeed = proportions.usualSpeed;
    this.bvh = new Bvh(terrain);
    this.pose = new Pose(character.rest.skeleton);
    this.steering = new Steering(proportions, terrain, this.bvh);
    this.body = new (proportions.isLong ? LongBody : RigidBody)(
      proportions,
      this.steering,
      new BodyPlacer(proportions, this.bvh),
      this.pose,
    );
    this.body.step([]);
    this.scheduler = new StepScheduler(proportions, this.steering, this.body, this.bvh);
    this.feet = this.scheduler.feet;
    this.bearing = { centre: this.body.centre, up: newVec3(), forward: newVec3(), ahead: newVec3() };
    this.configure(settings);
    if (proportions.isUpright) this.upperBodyMotion = new UpperBodyMotion(proportions, this.bvh);
    this.scheduler.stand(this.pose);
    this.finish();
  }

  /** Seconds since the start. */
  get time(): number {
    return this.steps * STEP;
  }

  /** How far from home a foot is left: `stepThreshold`, kept within what the legs and the speed allow. */
  get threshold(): number {
    return this.scheduler.timing.threshold;
  }

  /** Rig units a second, on level ground. */
  get speed(): number {
    return this.steering.speed;
  }

  /** Replaces the settings, and the walker eases into them. `knee` and `legs` are read only at the start. */
  configure(settings: SteppingSettings): void {
    const { proportions, scheduler, steering } = this;
    const { halfStance, reachAhead, reachAside, usualSpeed } = proportions;
    const sideways = proportions.isLong
      ? 0
      : Math.sin(toRadians((settings.heading ?? 0) - (settings.aim ?? 0)));
    const reach = 1 / Math.hypot(Math.sqrt(1 - sideways * sideways) / reachAhead, sideways / reachAside);
    const speed = settings.speed ?? usualSpeed * Math.sqrt(Math.min(1, reach / halfStance));
    const before = [steering.speed, steering.heading, steering.aim, steering.turn];
    steering.configure(settings, speed, (FASTEST_CADENCE * 2 * reach) / DUTY);
    if (before.join() !== [steering.speed, steering.heading, steering.aim, steering.turn].join())
      scheduler.reconsider();

    // Left alone, a faster walker takes both longer and quicker steps.
    const footSpeed = steering.speed + Math.abs(steering.turn) * steering.lever;
    const usual = halfStance * (footSpeed > 0 ? Math.max(0.6, Math.sqrt(footSpeed / usualSpeed)) : 1);
    const asked = settings.stepThreshold === undefined ? usual : settings.stepThreshold * (1 - LEAD);
    const least = Math.max(LEAST_THRESHOLD * halfStance, (footSpeed * DUTY) / (2 * FASTEST_CADENCE));
    scheduler.timing.threshold = clamp(asked, Math.min(least, reach), reach) / (1 - LEAD);
    scheduler.timing.clearance = (settings.clearance ?? proportions.clearance) * (settings.exaggerate ?? 1);
  }

  /** Moves on by one `STEP`. */
  step(): void {
    const { scheduler } = this;
    scheduler.updateTiming();
    this.steering.step();
    scheduler.swing();
    this.body.step(scheduler.feet);
    scheduler.step(this.pose);
    this.steps++;
    this.finish();
  }

  private finish(): void {
    const { placement, leader } = this.body;
    this.upperBodyMotion?.step(this.pose, placement, this.feet);
    poseCopies(this.proportions.controlRig.character, this.pose);
    const { up, forward, ahead } = this.bearing;
    const { sphere } = this.steering.now;
    mat4.fromRotationTranslation(this.placement, placement.rotation, placement.translation);
    vec3.transformQuat(up, UP, leader.rotation);
    vec3.transformQuat(forward, this.proportions.controlRig.forward, leader.rotation);
    vec3.transformQuat(ahead, sphere.ahead, shortestArc(tilt, sphere.normal, up));
  }
}

const tilt = newQuat();
