import { quat, vec3 } from 'gl-matrix';
import type { LegSolver } from '../ik/leg-solver.js';
import { FootPlacer } from '../ik/place-foot.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { newTransform, pin, relativeTo, type RigidTransform } from '../math/rigid-transform.js';
import { UP } from '../math/vector.js';
import type { Pose } from '../rig/pose.js';
import type { Bvh } from '../terrain/bvh.js';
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

/** One foot: fixed in the world, or on an arc from one foothold to the next. */
export class Foot implements FootStatus {
  isPlanted = true;
  /** Whether the leg holds the foot as it should be. */
  isHeld = true;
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

  /** `previous` is where the legs keep their pose of a step ago. */
  constructor(
    private readonly proportions: Proportions,
    readonly leg: number,
    readonly timing: StepTiming,
    bvh: Bvh,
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

  solve(parent: RigidTransform): void {
    const { goal } = this;
    vec3.transformQuat(up, UP, goal.rotation);
    this.placer.place(parent, { goal, up, height: vec3.dot(this.position, up) });
    const { miss, sideways, ankleShortfall } = this.solver.result;
    this.isHeld =
      miss - sideways + ankleShortfall * this.collider.radius < STRAINED * this.proportions.legLength;
  }

  /** Writes the last answer into the pose of a model that stands at `placement`. */
  write(pose: Pose, placement: RigidTransform, isFirst = false): void {
    const { solver, limiter } = this;
    if (this.isDetached) relativeTo(solver.result.foot, placement, solver.result.foot);
    solver.write(pose);
    if (isFirst) limiter.remember(pose);
    else limiter.limit(pose);
  }

  private moveTo(transform: Transform): void {
    this.transform.set(transform);
    quat.copy(this.goal.rotation, transform.rotation);
    pin(this.goal, this.proportions.controlRig.limbs[this.leg].footprint.centre, transform.position);
  }
}

const up = newVec3();
