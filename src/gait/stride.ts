import { vec3 } from 'gl-matrix';
import type { LegResult } from '../ik/leg-solver.js';
import { velocityOverBelt } from '../math/belt.js';
import { newTransform, transformPoint } from '../math/rigid-transform.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { between, ORIGIN } from '../math/vector.js';
import { bodyOffsetAt } from './body-path.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import type { Spacing } from './spacing.js';
import { centringFor } from './stance.js';
import { SteppingLeg } from './stepping-leg.js';
import type { GaitFit, StrideShape } from './stride-shape.js';

/** Poses the trunk and any one leg at any key of a fitted stride. */
export class Stride {
  readonly shape: StrideShape;
  readonly legs: SteppingLeg[];
  fit!: GaitFit;
  /** Seconds of travel at the planned speed and turn that one stride covers. */
  private period = 0;
  /** Per leg, how far its stance was moved towards the hip. */
  private readonly centrings: Vec3[];
  /** The key for which the trunk is posed, and the node whose transform `parent` holds. */
  private trunkKey = -1;
  private parentNode = NaN;
  private readonly parent = newTransform();

  constructor(
    readonly controlRig: ControlRig,
    readonly plan: GaitPlan,
    private readonly spacing: Spacing,
    private readonly frequency: number,
  ) {
    this.shape = { clearance: plan.clearance, rollScale: 1 };
    this.legs = controlRig.limbs.map((_, leg) => new SteppingLeg(controlRig, plan, this.shape, leg));
    this.centrings = controlRig.stances.map((stance, leg) => {
      const [x, , z] = plan.homes[leg];
      const travel = vec3.length(velocityOverBelt(plan, x, z)) / frequency;
      const centring = centringFor(stance, travel * plan.duty);
      return vec3.rotateY(centring, centring, ORIGIN, plan.pelvisTurn);
    });
  }

  /** Rig units, before fitting. */
  get length(): number {
    return this.plan.speed / this.frequency;
  }

  progress(leg: number, key: number): number {
    return this.legs[leg].progress(key);
  }

  /** Solves one leg, posing the trunk first if need be. The solver holds the answer. */
  solve(fit: GaitFit, leg: number, key: number): LegResult {
    if (fit !== this.fit) this.adopt(fit);
    const { controlRig, plan, parent } = this;
    const { rest, pose, trunk, limbs } = controlRig;
    const { solver, leg: anatomy } = limbs[leg];
    if (key !== this.trunkKey) {
      trunk.carry(pose, bodyOffsetAt(controlRig, plan, fit, this.shape.vault, key));
      this.trunkKey = key;
      this.parentNode = NaN;
    }
    if (solver.parentNode !== this.parentNode)
      rest.motionOf(pose, (this.parentNode = solver.parentNode), parent);
    this.legs[leg].solve(
      trunk.loose.includes(anatomy.bones[0]) ? trunk.motion : parent,
      fit,
      this.period,
      key,
    );
    return solver.result;
  }

  /** Solves one leg, and gives the line from its ankle to its hip, as if `fit` had not lowered the body. */
  probe(fit: GaitFit, leg: number, key: number): Vec3 {
    const { solver } = this.controlRig.limbs[leg];
    const end = transformPoint(newVec3(), this.solve(fit, leg, key).shin, solver.effector);
    const toHip = between(end, transformPoint(newVec3(), this.legs[leg].mount, solver.hip));
    toHip[1] += fit.lowering;
    return toHip;
  }

  private adopt(fit: GaitFit): void {
    const period = fit.stride / this.frequency;
    this.fit = fit;
    this.trunkKey = -1;
    if (period === this.period) return;
    this.period = period;
    const homes = this.legs.map(({ home }, leg) => vec3.add(home, this.plan.homes[leg], this.centrings[leg]));
    this.spacing.widen(homes, period);
  }
}
