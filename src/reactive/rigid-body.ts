import { quat, vec3 } from 'gl-matrix';
import { compose, transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { clamp, ease, newVec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import type { BodyPlacer } from './body-placer.js';
import type { Body, Forecast } from './body.js';
import type { Proportions } from './proportions.js';
import { BodySmoother } from './body-smoother.js';
import type { Foot } from './foot.js';
import type { Steering } from './steering.js';
import { plumbOf } from './plumb.js';
import { STEP } from './state.js';
import { Station } from './station.js';
import { leastDepthOf } from './tuck.js';

/** Shares of a leg's longest span: the body starts to sink for it at the first, and never lets it pass the second. */
const EASY_STRETCH = 0.975;
const FULL_STRETCH = 0.997;
/** In leg lengths: the most that the body sinks for a foot, in all and in one step. */
const DEEPEST = 0.45;
const FASTEST_DROP = 0.04;
/** The share of a swing in which the body sinks and rises. */
const SINKING = 0.33;
/** Legs that step together ask about the same few moments. */
const REMEMBERED = 3;

/** A body that moves as one piece, and sinks when a foot would be out of reach. */
export class RigidBody implements Body {
  readonly placement = newTransform();
  readonly leader = this.placement;
  readonly centre = newVec3();
  private readonly carriers: RigidTransform[];
  private readonly follower: BodySmoother;
  /** Per leg, how its carrier was moved to square the hips. */
  private readonly squared: RigidTransform[];
  private readonly forecasts = Array.from({ length: REMEMBERED }, () => ({
    seconds: NaN,
    station: new Station(),
  }));
  private forecastCount = 0;
  private readonly plumb = newVec3();
  private readonly velocity = newVec3();
  private meanDrop = 0;
  private sink = 0;
  private easedSink = 0;

  constructor(
    private readonly build: Proportions,
    private readonly pilot: Steering,
    private readonly bearer: BodyPlacer,
    pose: Pose,
  ) {
    const { limbs, trunk, rest } = build.figure;
    trunk.carry(pose, { rise: 0, sway: 0, pitch: 0, yaw: -trunk.skew, arch: 0 });
    this.squared = limbs.map(({ solver }) => rest.motionOf(pose, solver.carrier, newTransform()));
    this.carriers = limbs.map(newTransform);
    this.follower = new BodySmoother(pilot, bearer);
  }

  frameOf(): RigidTransform {
    return this.placement;
  }

  carrierOf(leg: number): RigidTransform {
    return this.carriers[leg];
  }

  step(feet: Foot[]): void {
    const { build, placement, plumb, centre, velocity } = this;
    vec3.copy(velocity, this.follower.station.position);
    const station = this.follower.step();
    vec3.scale(velocity, vec3.subtract(velocity, station.position, velocity), 1 / STEP);
    quat.copy(placement.rotation, station.rotation);
    pin(placement, build.middle, station.position);
    plumbOf(build, vec3.transformQuat(plumb, UP, station.rotation), plumb);
    if (build.isUpright) this.sinkFor(feet);
    vec3.scaleAndAdd(placement.translation, placement.translation, plumb, -this.sink);
    for (let leg = 0; leg < this.carriers.length; leg++)
      compose(this.carriers[leg], placement, this.squared[leg]);
    transformPoint(centre, placement, build.middle);
    for (let index = 0; index < REMEMBERED; index++) this.forecasts[index].seconds = NaN;
  }

  foresee(_leg: number, out: Forecast): void {
    const { seconds } = out;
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

  /** An upright body rides at its height above the mean of its feet, and lower when one would be out of reach. */
  private sinkFor(feet: Foot[]): void {
    const { placement, plumb } = this;
    const { legLength, figure, crouch, homes } = this.build;
    const pace = feet[0]?.tempo.pace ?? 1;
    const seconds = (SINKING * STEP) / pace;
    let mean = 0;
    let easy = -Infinity;
    let needed = -Infinity;
    let deepest = DEEPEST * legLength;
    for (let leg = 0; leg < feet.length; leg++) {
      const { solver } = figure.limbs[leg];
      const { isPlanted, swing, position, goal, hold } = feet[leg];
      const { progress } = swing;
      transformPoint(hip, placement, vec3.scaleAndAdd(hip, homes[leg], UP, legLength));
      mean += (vec3.dot(vec3.subtract(span, hip, hold.position), plumb) + crouch - legLength) / feet.length;
      if (!solver.canShorten) continue;
      transformPoint(hip, placement, transformPoint(hip, this.squared[leg], solver.hip));
      vec3.subtract(span, hip, transformPoint(span, goal, solver.tip));
      // It never sinks onto a high foot to reach a low one.
      deepest = clamp(vec3.dot(span, plumb) - leastDepthOf(figure.limbs[leg]), 0, deepest);
      // A foot in the air counts for more as it nears the ground, and is met where it will land.
      needed = Math.max(
        needed,
        (isPlanted ? 1 : ease(2 * progress - 1)) * this.excess(FULL_STRETCH * solver.longest),
      );
      vec3.scaleAndAdd(span, span, this.velocity, isPlanted ? seconds : ((1 - progress) * STEP) / pace);
      if (!isPlanted) vec3.add(span, span, vec3.subtract(hip, position, swing.locateEnd(hip)));
      easy = Math.max(
        easy,
        (isPlanted ? 1 : ease(2.5 * progress)) * this.excess(EASY_STRETCH * solver.longest),
      );
    }
    const share = STEP / (STEP + seconds / 2);
    this.meanDrop += (STEP / (STEP + 2 * seconds)) * (mean - this.meanDrop);
    this.easedSink += share * (clamp(Math.max(easy, this.meanDrop), 0, deepest) - this.easedSink);
    const forced = Math.min(needed, deepest, this.sink + FASTEST_DROP * legLength);
    this.sink = Math.max(this.sink + share * (this.easedSink - this.sink), forced);
  }

  /** How far a hip that is `span` from its ankle must sink to be `reach` from it. */
  private excess(reach: number): number {
    const height = vec3.dot(span, this.plumb);
    return height - Math.sqrt(Math.max(0, reach * reach - vec3.dot(span, span) + height * height));
  }
}

const hip = newVec3();
const span = newVec3();
