import { quat, vec3 } from 'gl-matrix';
import type { LegRig } from '../gait/limbs.js';
import type { ShortCut } from '../ik/leg-solver.js';
import { transformPoint, newTransform, relativeTo, type RigidTransform } from '../math/rigid-transform.js';
import { layout, loadMotion, loadVector, Row, storeTurn, storeVector } from '../ik/row.js';
import { lerp, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import type { Bvh } from '../terrain/bvh.js';
import { Foothold } from './foothold.js';
import { createGovernor, type JointRateLimiter } from './joint-rate-limiter.js';
import { Home, type Stray } from './home.js';
import { soleOf, type Sole } from './sole.js';
import type { FootStatus } from './state.js';
import type { Station } from './station.js';
import { SwingState, Swing } from './swing.js';
import type { StepTiming } from './step-timing.js';
import { hangsBelowHip, solveBelowHip } from './tuck.js';

/** Shares of the leg's length: the highest arc, and how near a foot that cannot be turned as wanted is put. */
const HIGHEST_ARC = 0.5;
const SEATED = 5e-4;
const MOST_SEATINGS = 4;
/** In leg lengths: a foot that its leg misses by this much is not held. */
const STRAINED = 0.001;

/** `middle` is the sole's, in model space at rest, and `hold` the position of the foothold. */
const FOOT = layout({ goal: 7, position: 3, hold: 3, middle: 3 });

/** One foot: fixed in the world, or on an arc from one foothold to the next. */
export class Foot extends Row implements FootStatus {
  isPlanted = true;
  /** Whether the leg holds the foot as it should be. */
  isHeld = true;
  readonly swing: Swing;
  readonly homing: Home;
  private readonly governor: JointRateLimiter;
  private readonly shortCut?: ShortCut;
  /** Whether `shortCut` holds the last answer. */
  private wasCut = false;
  private isShimmed = false;
  /** Where it stands, or is making for. */
  readonly hold = new Foothold();
  readonly normal = this.hold.normal;
  readonly rayStart = this.hold.rayStart;
  readonly rayEnd = this.hold.rayEnd;
  readonly sole: Sole;
  private readonly limb: LegRig;
  /** Whether the foot hangs off something other than its leg, and so is placed in model space. */
  private readonly isDetached: boolean;
  /** How far the ankle is moved to keep the sole in place, when the foot cannot be turned as wanted. */
  private readonly shim = newVec3();
  /** What the getters fill in and give out. */
  private readonly copies = { position: newVec3(), home: newVec3(), goal: newTransform() };

  constructor(
    private readonly build: Proportions,
    leg: number,
    readonly tempo: StepTiming,
    bvh: Bvh,
  ) {
    super(FOOT.size);
    this.limb = build.figure.limbs[leg];
    this.sole = soleOf(build, leg);
    storeVector(this.numbers, this.at + FOOT.middle, this.sole.middle);
    const { solver, leg: found, footprint } = this.limb;
    this.homing = new Home(build, leg, tempo);
    this.governor = createGovernor(build.figure.rest, solver.channels);
    this.swing = new Swing(this.sole, HIGHEST_ARC * solver.length, tempo, bvh);
    if (!footprint.isSoft && !hangsBelowHip(this.limb)) this.shortCut = solver.shortCut;
    this.isDetached = solver.channels.some(
      ({ kind, target }) => kind === 'translation' && target === found.ankle,
    );
  }

  get position(): Vec3 {
    return loadVector(this.numbers, this.at + FOOT.position, this.copies.position);
  }

  get home(): Vec3 {
    return this.homing.locate(this.copies.home);
  }

  /** Takes the foot from its rest pose to where it should be. */
  get goal(): RigidTransform {
    return loadMotion(this.numbers, this.at + FOOT.goal, this.copies.goal);
  }

  /** Stands the foot on a foothold. */
  plant(next: Foothold): void {
    this.take(next);
    this.isPlanted = true;
    this.moveTo(next);
  }

  /** Starts a swing to `next`, or redirects the one under way. */
  swingTo(next: Foothold): void {
    const { isPlanted, swing, hold } = this;
    if (isPlanted) swing.begin(hold, next);
    else swing.redirect(next);
    this.take(next);
    this.isPlanted = false;
    if (isPlanted) this.advance();
  }

  /** Moves on through its swing by one step. */
  advance(): void {
    this.swing.advance(this.hold, now);
    this.isPlanted = now.progress > 1 - 1e-9;
    this.moveTo(this.isPlanted ? this.hold : now);
  }

  /** Moves its home on with `frame`, and measures the foot against it. */
  follow(frame: RigidTransform, out: Stray): void {
    const { numbers, at } = this;
    loadVector(numbers, at + FOOT.hold, before);
    this.homing.follow(frame, before, loadVector(numbers, at + FOOT.position, point), out);
  }

  solve(carrier: RigidTransform): void {
    loadMotion(this.numbers, this.at + FOOT.goal, goal);
    this.isHeld = this.wasCut = !this.isShimmed && (this.shortCut?.reach(carrier, goal) ?? false);
    if (!this.wasCut) this.seat(carrier);
  }

  /** Writes the last answer into the pose of a model that stands at `placement`. */
  write(pose: Pose, placement: RigidTransform): void {
    if (this.wasCut) this.shortCut?.write(pose);
    else {
      const { solver } = this.limb;
      if (this.isDetached) relativeTo(solver.result.foot, placement, solver.result.foot);
      solver.write(pose);
    }
    this.governor.restrain(pose);
  }

  private take(next: Foothold): void {
    this.hold.copy(next);
    storeVector(this.numbers, this.at + FOOT.hold, next.position);
  }

  private moveTo({ position, rotation }: Station): void {
    const { numbers, at } = this;
    vec3.transformQuat(point, loadVector(numbers, at + FOOT.middle, point), rotation);
    storeVector(numbers, at + FOOT.position, position);
    storeTurn(numbers, at + FOOT.goal, rotation);
    for (let axis = 0; axis < 3; axis++) numbers[at + FOOT.goal + 4 + axis] = position[axis] - point[axis];
  }

  /** Solves the leg for `goal`. Where the foot cannot be turned as wanted, its middle and its lowest point still hold. */
  private seat(carrier: RigidTransform): void {
    const { solver, footprint } = this.limb;
    const { result } = solver;
    const { shim } = this;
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
    const fault = result.miss - result.sideways + result.ankleShortfall * this.sole.radius;
    this.isHeld = fault < STRAINED * this.build.legLength;
  }

  private shimmedGoal(): RigidTransform {
    quat.copy(aim.rotation, goal.rotation);
    vec3.add(aim.translation, goal.translation, this.shim);
    return aim;
  }

  private reseat(): void {
    const { solver, footprint } = this.limb;
    const { foot, shin } = solver.result;
    const { position, shim } = this;
    vec3.transformQuat(up, UP, goal.rotation);
    let lowest = Infinity;
    for (let index = 0; index < footprint.points.length; index++) {
      const vertex = footprint.points[index];
      let height = vec3.dot(transformPoint(point, foot, vertex), up);
      if (vertex.slack > 0)
        height = lerp(height, vec3.dot(transformPoint(point, shin, vertex), up), vertex.slack);
      lowest = Math.min(lowest, height);
    }
    const { middle, slack } = this.sole;
    vec3.lerp(point, transformPoint(point, foot, middle), transformPoint(shim, shin, middle), slack);
    vec3.subtract(shim, position, point);
    vec3.scaleAndAdd(shim, shim, up, vec3.dot(position, up) - lowest - vec3.dot(shim, up));
    vec3.add(shim, shim, transformPoint(point, shin, solver.tip));
    vec3.subtract(shim, shim, transformPoint(point, goal, solver.tip));
  }
}

const now = new SwingState();
const goal = newTransform();
const aim = newTransform();
const before = newVec3();
const point = newVec3();
const up = newVec3();
