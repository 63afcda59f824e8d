import { quat, vec3 } from 'gl-matrix';
import type { Limb } from '../gait/limbs.js';
import {
  between,
  dot,
  movePoint,
  newMotion,
  pin,
  relativeTo,
  rotation,
  UP,
  vector,
  type Motion,
} from '../ik/motion.js';
import { lerp, type Quat, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import type { Build } from './build.js';
import { Hit, type Bvh } from './bvh.js';
import { Foothold } from './foothold.js';
import { ease } from './scale.js';
import { soleOf, type Sole } from './sole.js';
import type { FootStatus } from './state.js';

/** The share of a swing, at each end, in which the foot only rises or falls, so that it never scuffs. */
const STRAIGHT_UP = 0.1;
/** The share of a swing in which a foot makes up a difference in height. */
const CLIMBING = 0.6;
/** Moments of a swing at which the ground under it is looked at. */
const LOOKS = 9;
/** Shares of the leg's length: the highest arc, and how near a foot that cannot be turned as wanted is put. */
const HIGHEST_ARC = 0.5;
const SEATED = 5e-4;
const MOST_SEATINGS = 4;

/** One foot: fixed in the world, or on an arc from one foothold to the next. */
export class Foot implements FootStatus {
  isPlanted = true;
  readonly position = vector();
  readonly home = vector();
  /** Where it stands, or is making for. */
  readonly hold = new Foothold();
  readonly normal = this.hold.normal;
  readonly rayStart = this.hold.rayStart;
  readonly rayEnd = this.hold.rayEnd;
  /** Where the arc ends for now. It glides to `hold` when that changes in mid-air. */
  readonly landing = vector();
  /** From 0 to 1 through a swing. */
  progress = 0.5;
  /** Takes the foot from its rest pose to where it should be. */
  readonly goal = newMotion();
  readonly sole: Sole;
  /** Rig units by which the leg failed to hold the foot as it should be. */
  fault = 0.5;
  private readonly limb: Limb;
  /** Whether the foot hangs off something other than its leg, and so is placed in model space. */
  private readonly isDetached: boolean;
  private readonly from = new Foothold();
  private readonly landingTurn = rotation();
  /** The mean of the normals at the two ends of the swing. */
  private readonly upward = vector();
  /** From the chord to the top of the arc. */
  private readonly arc = vector();
  private readonly wantedArc = vector();
  /** How far the ankle is moved to keep the sole in place, when the foot cannot be turned as wanted. */
  private readonly shim = vector();
  private readonly aim = newMotion();

  constructor(
    build: Build,
    leg: number,
    private readonly bvh: Bvh,
  ) {
    this.limb = build.figure.limbs[leg];
    this.sole = soleOf(build, leg);
    const { solver, leg: found } = this.limb;
    this.isDetached = solver.channels.some(
      ({ kind, target }) => kind === 'translation' && target === found.ankle,
    );
  }

  /** Stands the foot on `hold`. */
  plant(): void {
    const { hold, goal } = this;
    this.isPlanted = true;
    quat.copy(goal.rotation, hold.rotation);
    pin(goal, this.sole.middle, vec3.copy(this.position, hold.position) as Vec3);
  }

  /** Starts a swing to `next`, or redirects the one under way. */
  swingTo(next: Foothold, clearance: number): void {
    const isLifting = this.isPlanted;
    if (isLifting) {
      const { upward } = this;
      this.from.copy(this.hold);
      vec3.add(upward, this.hold.normal, next.normal);
      vec3.normalize(upward, vec3.squaredLength(upward) > 0.01 ? upward : next.normal);
    }
    this.hold.copy(next);
    this.planArc(clearance);
    if (!isLifting) return;
    this.isPlanted = false;
    this.progress = 0;
    vec3.copy(this.arc, this.wantedArc);
    vec3.copy(this.landing, next.position);
    quat.copy(this.landingTurn, next.rotation);
  }

  /** Moves on by a share of the swing. */
  swing(share: number): void {
    const { hold, goal, landing, landingTurn, position, arc } = this;
    const glide = Math.min(1, share / Math.max(1e-9, 1 - STRAIGHT_UP - this.progress));
    this.progress += share;
    if (this.progress > 1 - share / 2) return this.plant();
    vec3.lerp(landing, landing, hold.position, glide);
    vec3.lerp(arc, arc, this.wantedArc, glide);
    quat.slerp(landingTurn, landingTurn, hold.rotation, glide);
    this.follow(this.progress, landing, landingTurn, arc);
    vec3.copy(position, onArc);
    quat.copy(goal.rotation, turn);
    pin(goal, this.sole.middle, position);
  }

  /** Leaves in `onArc` and `turn` where the foot is on its way to `to`. It climbs early, and comes down late. */
  private follow(progress: number, to: Vec3, toTurn: Quat, arc: Vec3): void {
    const { from, upward } = this;
    const travel = ease((progress - STRAIGHT_UP) / (1 - 2 * STRAIGHT_UP));
    const rise = dot(between(from.position, to, onArc), upward);
    const climb = rise > 0 ? ease(progress / CLIMBING) : 1 - ease((1 - progress) / CLIMBING);
    vec3.scaleAndAdd(onArc, from.position, onArc, travel);
    vec3.scaleAndAdd(onArc, onArc, upward, (climb - travel) * rise);
    vec3.scaleAndAdd(onArc, onArc, arc, 4 * progress * (1 - progress));
    quat.slerp(turn, from.rotation, toTurn, travel);
  }

  /** Solves the leg. Where the foot cannot be turned as wanted, its middle and its lowest point still hold. */
  solve(carrier: Motion): void {
    const { solver, footprint } = this.limb;
    const { result } = solver;
    const { goal, aim, shim } = this;
    quat.copy(aim.rotation, goal.rotation);
    for (let count = 0; count < MOST_SEATINGS; count++) {
      vec3.add(aim.shift, goal.shift, shim);
      solver.solve(carrier, aim);
      const isTurned =
        !footprint.isSoft && Math.abs(quat.dot(result.foot.rotation, goal.rotation)) > 1 - 1e-9;
      if (isTurned && shim[0] === 0 && shim[1] === 0 && shim[2] === 0) break;
      vec3.copy(before, shim);
      if (isTurned) vec3.zero(shim);
      else this.reseat();
      if (vec3.distance(before, shim) < SEATED * solver.length) break;
    }
    this.fault = result.miss - result.sideways + result.ankleShortfall * this.sole.radius;
  }

  /** Writes the last answer into the pose of a model that stands at `placement`. */
  write(pose: Pose, placement: Motion): void {
    const { solver } = this.limb;
    if (this.isDetached) relativeTo(placement, solver.result.foot, solver.result.foot);
    solver.write(pose);
  }

  private reseat(): void {
    const { solver, footprint } = this.limb;
    const { foot, shin } = solver.result;
    const { position, shim } = this;
    vec3.transformQuat(up, UP, this.goal.rotation);
    let lowest = Infinity;
    for (let index = 0; index < footprint.points.length; index++) {
      const vertex = footprint.points[index];
      let height = dot(movePoint(foot, vertex, point), up);
      if (vertex.slack > 0) height = lerp(height, dot(movePoint(shin, vertex, point), up), vertex.slack);
      lowest = Math.min(lowest, height);
    }
    between(movePoint(foot, this.sole.middle, point), position, shim);
    vec3.scaleAndAdd(shim, shim, up, dot(position, up) - lowest - dot(shim, up));
    vec3.add(shim, shim, movePoint(shin, solver.tip, point));
    vec3.subtract(shim, shim, movePoint(this.goal, solver.tip, point));
  }

  /** Lifts by as much more than `clearance` as an edge in the way calls for. */
  private planArc(clearance: number): void {
    const { from, hold, sole, wantedArc, upward } = this;
    const highest = Math.max(clearance, HIGHEST_ARC * this.limb.solver.length);
    const rise = dot(between(from.position, hold.position, point), upward);
    vec3.scale(wantedArc, upward, clearance);
    vec3.scaleAndAdd(before, from.position, upward, sole.margin);
    vec3.scaleAndAdd(point, hold.position, upward, sole.margin);
    const isLevel = dot(from.normal, hold.normal) > 0.999 && Math.abs(rise) < sole.margin / 4;
    if (isLevel && !this.bvh.raycast(before, point, hit)) return;
    let extra = 0;
    for (let look = 1; look <= LOOKS; look++) {
      const progress = lerp(1.5 * STRAIGHT_UP, 1 - 1.5 * STRAIGHT_UP, look / (LOOKS + 1));
      const lift = 4 * progress * (1 - progress);
      this.follow(progress, hold.position, hold.rotation, wantedArc);
      for (let corner = 0; corner <= 4; corner++) {
        vec3.scaleAndAdd(point, onArc, upward, -lift * Math.min(clearance, 2 * sole.margin));
        if (corner < 4) {
          vec3.transformQuat(before, sole.corners[corner], turn);
          vec3.scaleAndAdd(point, point, before, 1 + (0.9 * sole.margin) / vec3.length(before));
        }
        vec3.scaleAndAdd(before, point, upward, highest / 2);
        if (this.bvh.raycast(before, point, hit))
          extra = Math.max(extra, (highest / 2 - hit.distance) / lift);
      }
    }
    vec3.scale(wantedArc, upward, Math.min(clearance + extra, highest));
  }
}

const hit = new Hit();
const onArc = vector();
const before = vector();
const point = vector();
const up = vector();
const turn = rotation();
