import { FreeLeg } from './free-leg.js';
import { HingeLeg } from './hinge-leg.js';
import type { LegLayout, LegSolver } from './leg-solver.js';
import { LooseFoot } from './loose-foot.js';
import type { RestPose } from './rest-pose.js';

/** A rig that has joints is moved by them alone, so that the result can be written back in its own format. */
export function createLegSolver(rest: RestPose, layout: LegLayout): LegSolver {
  if (rest.skeleton.joints.length > 0) return new HingeLeg(rest, layout);
  return layout.isLoose ? new LooseFoot(rest, layout) : new FreeLeg(rest, layout);
}
