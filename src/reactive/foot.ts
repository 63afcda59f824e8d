import { quat, vec3 } from 'gl-matrix';
import type { LegSolver } from '../ik/leg-solver.js';
import { FootPlacer } from '../ik/place-foot.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { newTransform, pin, relativeTo, type RigidTransform } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import type { Bvh } from '../terrain/bvh.js';
import { angleBetween } from '../math/rotation.js';
import { clearSole } from './clear-sole.js';
import { footColliderOf, type FootCollider } from './foot-collider.js';
import { Foothold } from './foothold.js';
import { HomeTracker } from './home.js';
import { JointRateLimiter } from './joint-rate-limiter.js';
import type { Proportions } from './proportions.js';
import type { FootStatus } from './state.js';
import type { StepTiming } from './step-timing.js';
import { Swing } from './swing.js';
import { Transform } from './transform.js';

/** A fraction of the leg's length. */
const HIGHEST_ARC = 0.5;
/** Few solves are needed, since each step starts from the last one's correction. */
const PRECISION = { tolerance: 5e-4, maxSolves: 4 };
/** The fraction of its depth at rest that an upright leg's ankle keeps below the hip. */
const MIN_DEPTH = 0.4;
/** In leg lengths: a foot that its leg misses by this much is not held. */
const STRAINED = 0.001;
/** In leg lengths: how far the corners of a held foot may pivot. */
const PIVOT = 0.002;
/** A leg may miss a foot in the air by less and less, and not at all after this fraction of the swing. */
const LANDING = 0.9;
/** In leg lengths: the scale of that slack, which comes to 0.13 half-way. */
const SLACK = 0.4;

/** One foot: fixed in the world, or on an arc from one foothold to the next. */
export class Foot implements FootStatus {
  isPlanted = true;
  /** In leg lengths: how much further the leg's last answer is from the goal than it may be. */
  strain = 0;
  /** Where it stands, or is making for. */
  readonly foothold = new Foothold();
  readonly normal = this.foothold.normal;
  readonly rayStart = this.foothold.rayStart;
  readonly rayEnd = this.foothold.rayEnd;
  private readonly transform = new Transform();
  readonly position = this.transform.position;
  /** Takes the foot from its rest pose to where it should be. */
  readonly goal = newTransform();
  readonly home: Vec3;
  readonly homeTracker: HomeTracker;
  readonly swing: Swing;
  readonly collider: FootCollider;
  readonly placer: FootPlacer;
  /** How far the hip must stay above the ankle when that is straight under it. Absent if it need not. */
  readonly minDepth?: number;
  private readonly solver: LegSolver;
  private readonly limiter: JointRateLimiter;
  /** Whether the foot hangs off something other than its leg, and so is placed in model space. */
  private readonly isDetached: boolean;
  /** Whether the leg can keep the foot from pivoting. */
  private readonly canTwist: boolean;

  /** `previous` is where the legs keep their pose of a step ago. */
  constructor(
    private readonly proportions: Proportions,
    readonly leg: number,
    readonly timing: StepTiming,
    private readonly bvh: Bvh,
    previous: Pose,
  ) {
    const { limbs, rest } = proportions.controlRig;
    const { solver, footprint } = limbs[leg];
    const { isSprawled, isAllFoot } = limbs[leg].leg;
    this.solver = solver;
    this.collider = footColliderOf(proportions, leg);
    if (!isSprawled && !isAllFoot && solver.hasKnee)
      this.minDepth = MIN_DEPTH * (solver.hip[1] - solver.effector[1]);
    this.placer = new FootPlacer(solver, footprint, {
      precision: PRECISION,
      anchor: footprint.centre,
      anchorShinWeight: this.collider.shinWeight,
      minDepth: this.minDepth,
    });
    this.homeTracker = new HomeTracker(proportions, leg, timing);
    this.home = this.homeTracker.position;
    this.limiter = new JointRateLimiter(rest, solver.channels, previous);
    this.swing = new Swing(this.collider, HIGHEST_ARC * solver.length, timing, bvh);
    this.isDetached = solver.channels.some(
      ({ kind, target }) => kind === 'translation' && target === limbs[leg].leg.ankle,
    );
    // A trial, of turning the foot by 0.2 rad where it stands.
    quat.setAxisAngle(this.goal.rotation, UP, 0.2);
    solver.solve(newTransform(), pin(this.goal, solver.effector, solver.effector));
    this.canTwist = angleBetween(solver.result.foot.rotation, this.goal.rotation) < 0.02;
  }

  /** Whether the leg holds the foot as it should be. */
  get isHeld(): boolean {
    return this.strain < STRAINED;
  }

  plant(foothold: Foothold): void {
    this.foothold.copy(foothold);
    this.isPlanted = true;
    this.moveTo(foothold);
  }

  /** Starts a swing to `next`, or redirects the one under way. */
  swingTo(next: Foothold): void {
    const { isPlanted, swing, foothold } = this;
    if (isPlanted) swing.begin(foothold, next);
    else swing.redirect(next);
    foothold.copy(next);
    if (isPlanted) this.advance();
  }

  /** Moves on through its swing by one step. */
  advance(): void {
    const { swing, foothold, transform } = this;
    swing.advance(transform, foothold);
    this.isPlanted = swing.progress > 1 - 1e-9;
    this.moveTo(this.isPlanted ? foothold : transform);
  }

  /** Takes back a landing, until the next `advance`. */
  hover(): void {
    this.isPlanted = false;
    this.moveTo(this.swing.hover(this.transform));
  }

  solve(parent: RigidTransform): void {
    const { goal } = this;
    vec3.transformQuat(up, UP, goal.rotation);
    this.placer.place(parent, { goal, up, height: vec3.dot(this.position, up) });
    this.measure();
  }

  /** The strain if the leg hung from `parent`. It replaces the last answer. */
  strainAt(parent: RigidTransform): number {
    this.placer.solve(parent, this.goal);
    return this.measure();
  }

  /** Rig units by which the leg's last answer misses `goal`, leaving out what it has no joints for. */
  missOf(goal: RigidTransform): number {
    const { miss, sideways, ankleShortfall, foot } = this.solver.result;
    const { radius } = this.collider;
    const pivot = this.canTwist ? radius * angleBetween(foot.rotation, goal.rotation) : 0;
    return miss - sideways + Math.max(ankleShortfall * radius, pivot - PIVOT * this.proportions.legLength);
  }

  /** Corrects the last answer, if it has the foot in the air and scraping the terrain. */
  clear(parent: RigidTransform): void {
    const { controlRig, legLength } = this.proportions;
    if (this.isPlanted || !this.solver.hasKnee) return;
    if (!this.swing.isSmooth || this.missOf(this.goal) > STRAINED * legLength)
      clearSole(this, controlRig.limbs[this.leg], parent, this.bvh);
  }

  /** Writes the last answer into the pose of a model that stands at `placement`. */
  write(pose: Pose, placement: RigidTransform, isFirst = false): void {
    const { solver, limiter } = this;
    if (this.isDetached) relativeTo(solver.result.foot, placement, solver.result.foot);
    solver.write(pose);
    if (isFirst) limiter.remember(pose);
    else limiter.limit(pose);
  }

  private measure(): number {
    const { progress } = this.swing;
    const slack = this.isPlanted ? 0 : (SLACK * Math.max(0, LANDING - progress) ** 2) / progress;
    return (this.strain = this.missOf(this.goal) / this.proportions.legLength - slack - STRAINED / 10);
  }

  private moveTo(transform: Transform): void {
    this.transform.set(transform);
    quat.copy(this.goal.rotation, transform.rotation);
    pin(this.goal, this.proportions.controlRig.limbs[this.leg].footprint.centre, transform.position);
  }
}

const up = newVec3();
