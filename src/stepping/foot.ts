import { quat, vec3 } from 'gl-matrix';
import type { Limb } from '../gait/limbs.js';
import { between, dot, movePoint, newMotion, relativeTo, UP, vector, type Motion } from '../ik/motion.js';
import { rotate } from '../ik/turns.js';
import { lerp } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import type { Station } from './bearer.js';
import type { Build } from './build.js';
import type { Bvh } from './bvh.js';
import { Foothold } from './foothold.js';
import { createGovernor, type Governor } from './governor.js';
import { soleOf, type Sole } from './sole.js';
import type { FootStatus } from './state.js';
import { Moment, Swing } from './swing.js';
import { solveBelowHip } from './tuck.js';

/** Shares of the leg's length: the highest arc, and how near a foot that cannot be turned as wanted is put. */
const HIGHEST_ARC = 0.5;
const SEATED = 5e-4;
const MOST_SEATINGS = 4;

/** One foot: fixed in the world, or on an arc from one foothold to the next. */
export class Foot implements FootStatus {
  isPlanted = true;
  /** Where it is now, and how far through its swing. */
  readonly now = new Moment();
  readonly position = this.now.position;
  readonly home = vector();
  /** Where it stands, or is making for. */
  readonly hold = new Foothold();
  readonly normal = this.hold.normal;
  readonly rayStart = this.hold.rayStart;
  readonly rayEnd = this.hold.rayEnd;
  readonly swing: Swing;
  /** Takes the foot from its rest pose to where it should be. */
  readonly goal = newMotion();
  readonly sole: Sole;
  /** Rig units by which the leg failed to hold the foot as it should be. */
  fault = 0.5;
  private readonly limb: Limb;
  private readonly governor: Governor;
  /** Whether the foot hangs off something other than its leg, and so is placed in model space. */
  private readonly isDetached: boolean;

  /** How far the ankle is moved to keep the sole in place, when the foot cannot be turned as wanted. */
  private readonly shim = vector();
  private isShimmed = false;

  constructor(build: Build, leg: number, bvh: Bvh) {
    this.limb = build.figure.limbs[leg];
    this.sole = soleOf(build, leg);
    const { solver, leg: found } = this.limb;
    this.swing = new Swing(this.sole, HIGHEST_ARC * solver.length, bvh);
    this.governor = createGovernor(build.figure.rest, solver.channels);
    this.isDetached = solver.channels.some(
      ({ kind, target }) => kind === 'translation' && target === found.ankle,
    );
  }

  /** Stands the foot on `hold`. */
  plant(): void {
    this.isPlanted = true;
    this.moveTo(this.hold);
  }

  /** Starts a swing to `next`, or redirects the one under way. */
  swingTo(next: Foothold): void {
    const { isPlanted, swing, hold } = this;
    if (isPlanted) swing.begin(hold, next);
    else swing.redirect(next);
    hold.copy(next);
    if (!isPlanted) return;
    this.isPlanted = false;
    this.now.progress = 0;
    this.advance();
  }

  /** Moves on through its swing by one step. */
  advance(): void {
    const { now, swing } = this;
    swing.advance(this.hold, now);
    if (now.progress > 1 - 1e-9) this.plant();
    else this.moveTo(now);
  }

  private moveTo({ position, rotation }: Station): void {
    const { goal } = this;
    rotate(rotation, this.sole.middle, point);
    for (let lane = 0; lane < 4; lane++) goal.rotation[lane] = rotation[lane];
    for (let axis = 0; axis < 3; axis++)
      goal.shift[axis] = (this.position[axis] = position[axis]) - point[axis];
  }

  /** Solves the leg. Where the foot cannot be turned as wanted, its middle and its lowest point still hold. */
  solve(carrier: Motion): void {
    const { solver, footprint } = this.limb;
    const { result } = solver;
    const { goal, shim } = this;
    for (let count = 0; count < MOST_SEATINGS; count++) {
      solveBelowHip(this.limb, carrier, this.isShimmed ? this.shimmedGoal() : goal);
      let alignment = 0;
      for (let lane = 0; lane < 4; lane++) alignment += result.foot.rotation[lane] * goal.rotation[lane];
      const isTurned = !footprint.isSoft && Math.abs(alignment) > 1 - 1e-9;
      if (isTurned && !this.isShimmed) break;
      this.isShimmed = !isTurned;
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
    this.governor.restrain(pose);
  }

  private shimmedGoal(): Motion {
    quat.copy(aim.rotation, this.goal.rotation);
    vec3.add(aim.shift, this.goal.shift, this.shim);
    return aim;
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
    const { middle, slack } = this.sole;
    vec3.lerp(point, movePoint(foot, middle, point), movePoint(shin, middle, shim), slack);
    between(point, position, shim);
    vec3.scaleAndAdd(shim, shim, up, dot(position, up) - lowest - dot(shim, up));
    vec3.add(shim, shim, movePoint(shin, solver.tip, point));
    vec3.subtract(shim, shim, movePoint(this.goal, solver.tip, point));
  }
}

const aim = newMotion();

const before = vector();
const point = vector();
const up = vector();
