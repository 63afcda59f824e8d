import { quat, vec3 } from 'gl-matrix';
import { between, compose, dot, movePoint, newMotion, pin, UP, vector, type Motion } from '../ik/motion.js';
import { clamp, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import { plumbOf, Station, type Bearer } from './bearer.js';
import { Follower, type Body } from './body.js';
import type { Build } from './build.js';
import type { Foot } from './foot.js';
import type { Pilot } from './pilot.js';
import { ease } from './scale.js';
import { STEP } from './state.js';

/** Shares of a leg's longest span: the body starts to sink for it at the first, and never lets it pass the second. */
const EASY_STRETCH = 0.975;
const FULL_STRETCH = 0.997;
/** In leg lengths: the most that the body sinks for a foot. A low body has little room under it. */
const DEEPEST = { upright: 0.4, sprawled: 0.1 };
/** Seconds in which the body sinks and rises. */
const SINKING = 0.07;
/** Legs that step together ask about the same few moments. */
const REMEMBERED = 3;

/** A body that moves as one piece, and sinks when a foot would be out of reach. */
export class RigidBody implements Body {
  readonly placement = newMotion();
  readonly leader = this.placement;
  readonly frames: Motion[];
  readonly carriers: Motion[];
  readonly centre = vector();
  private readonly follower: Follower;
  /** Per leg, how its carrier was moved to square the hips. */
  private readonly squared: Motion[];
  private readonly forecasts = Array.from({ length: REMEMBERED }, () => ({
    seconds: NaN,
    station: new Station(),
  }));
  private forecastCount = 0;
  private readonly plumb = vector();
  private sink = 0;
  private easedSink = 0;

  constructor(
    private readonly build: Build,
    private readonly pilot: Pilot,
    private readonly bearer: Bearer,
    pose: Pose,
  ) {
    const { limbs, trunk, rest } = build.figure;
    trunk.carry(pose, { rise: 0, sway: 0, pitch: 0, yaw: -trunk.skew, arch: 0 });
    this.squared = limbs.map(({ solver }) => rest.motionOf(pose, solver.carrier, newMotion()));
    this.frames = limbs.map(() => this.placement);
    this.carriers = limbs.map(newMotion);
    this.follower = new Follower(pilot, bearer);
  }

  step(feet: Foot[]): void {
    const { build, placement, plumb, centre } = this;
    const station = this.follower.step();
    quat.copy(placement.rotation, station.rotation);
    pin(placement, build.middle, station.position);
    plumbOf(build, vec3.transformQuat(plumb, UP, station.rotation) as Vec3, plumb);
    this.sinkFor(feet);
    vec3.scaleAndAdd(placement.shift, placement.shift, plumb, -this.sink);
    for (let leg = 0; leg < this.carriers.length; leg++)
      compose(placement, this.squared[leg], this.carriers[leg]);
    movePoint(placement, build.middle, centre);
    for (let index = 0; index < REMEMBERED; index++) this.forecasts[index].seconds = NaN;
  }

  foresee(_leg: number, seconds: number, out: Motion): void {
    const { forecasts } = this;
    let known = 0;
    while (known < REMEMBERED && forecasts[known].seconds !== seconds) known++;
    if (known === REMEMBERED) {
      known = this.forecastCount = (this.forecastCount + 1) % REMEMBERED;
      forecasts[known].seconds = seconds;
      this.bearer.place(this.pilot.foresee(seconds - this.follower.lag), forecasts[known].station);
    }
    const { rotation, position } = forecasts[known].station;
    quat.copy(out.rotation, rotation);
    pin(out, this.build.middle, position);
  }

  private sinkFor(feet: Foot[]): void {
    const { legLength, isUpright, figure } = this.build;
    let easy = 0;
    let needed = 0;
    for (let leg = 0; leg < feet.length; leg++) {
      const { solver } = figure.limbs[leg];
      const foot = feet[leg];
      if (!solver.canShorten) continue;
      movePoint(this.placement, movePoint(this.squared[leg], solver.hip, hip), hip);
      between(movePoint(foot.goal, solver.tip, span), hip, span);
      const height = dot(span, this.plumb);
      const levelSquare = vec3.squaredLength(span) - height * height;
      const full = height - Math.sqrt(Math.max(0, (FULL_STRETCH * solver.longest) ** 2 - levelSquare));
      if (foot.isPlanted) needed = Math.max(needed, full);
      // A foot in the air is met half-way, at the height where it will land.
      const drop = foot.isPlanted
        ? 0
        : ease(foot.progress * 1.5) * dot(between(foot.landing, foot.position, hip), this.plumb);
      easy = Math.max(
        easy,
        height + drop - Math.sqrt(Math.max(0, (EASY_STRETCH * solver.longest) ** 2 - levelSquare)),
      );
    }
    const deepest = DEEPEST[isUpright ? 'upright' : 'sprawled'] * legLength;
    const share = STEP / (STEP + SINKING / 2);
    this.easedSink += share * (Math.min(easy, deepest) - this.easedSink);
    this.sink = clamp(
      this.sink + share * (this.easedSink - this.sink),
      isUpright ? Math.min(needed, deepest) : 0,
      deepest,
    );
  }
}

const hip = vector();
const span = vector();
