import type { Code } from '../codes.js';
import type { Check } from './check.js';
import { checkLegsMove, checkScale } from './export.js';
import { checkDirection, checkLimp, checkSupport } from './footfalls.js';
import { checkAdjustments, checkMisses } from './generated.js';
import { checkBodyDepth, checkFloat, checkPenetration } from './ground.js';
import { checkJointLimits, checkKeys } from './joints.js';
import { checkDrift, checkSeam } from './loop.js';
import { checkKnees, checkRestBend, checkTilt } from './posture.js';
import { checkSharedPivots } from './shared-pivot.js';
import { checkSpikes } from './spike.js';
import { checkScuff, checkSlide, checkStance } from './stance.js';

/** A clip that does not set out to walk is not blamed for failing to. */
function ofWalks(check: Check): Check {
  return (context) => (context.measurement.locomotion && !context.isOutOfScale ? check(context) : undefined);
}

export const CHECKS: Record<Code, Check> = {
  'legs-still': checkLegsMove,
  rescaled: (context) =>
    context.measurement.locomotion || context.isOutOfScale ? checkScale(context) : undefined,
  'backward-walk': ofWalks(checkDirection),
  'shared-pivot': ofWalks(checkSharedPivots),
  'joint-limit': checkJointLimits,
  'ik-miss': checkMisses,
  'root-drift': ofWalks(checkDrift),
  'loop-seam': ofWalks(checkSeam),
  spike: ofWalks(checkSpikes),
  'no-stance': ofWalks(checkStance),
  'knee-flip': ofWalks(checkKnees),
  'foot-slide': ofWalks(checkSlide),
  'ground-penetration': ofWalks(checkPenetration),
  'body-penetration': ofWalks(checkBodyDepth),
  'foot-float': ofWalks(checkFloat),
  unsupported: ofWalks(checkSupport),
  'swing-scuff': ofWalks(checkScuff),
  limp: ofWalks(checkLimp),
  'foot-tilt': ofWalks(checkTilt),
  'straight-rest-leg': ofWalks(checkRestBend),
  'linear-keys': ofWalks(checkKeys),
  'gait-adjusted': checkAdjustments,
};
