import { BallJointLegSolver } from './ball-joint-leg.js';
import { HingeLegSolver } from './hinge-leg.js';
import type { LegLayout, LegSolver } from './leg-solver.js';
import { FloatingFootSolver } from './floating-foot.js';
import type { RestPose } from '../rig/rest-pose.js';

/** A rig that has joints is moved by them alone, so that the result can be written back in its own format. */
export function createLegSolver(rest: RestPose, layout: LegLayout): LegSolver {
  if (rest.skeleton.joints.length > 0) return new HingeLegSolver(rest, layout);
  return layout.isFloating ? new FloatingFootSolver(rest, layout) : new BallJointLegSolver(rest, layout);
}
