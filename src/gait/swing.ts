// Shapes a person's swing, so that the thigh and the knee follow their curves whatever the size of the foot.
import { vec3 } from 'gl-matrix';
import { ease, lerp, newVec3 } from '../math/core.js';
import { highest } from '../math/series.js';
import { ORIGIN } from '../math/vector.js';
import { lowLift } from './foot-path.js';
import { longestSpan, riseFor } from './leg-span.js';
import { kneeAngle, thighAngle } from './normal-walk.js';
import { KEYS, smoothed } from './rhythm.js';
import type { Stride } from './stride.js';
import type { GaitFit, SwingPath } from './stride-shape.js';

/** Fractions of the swing over which the foot leaves its plain path, and rejoins it. */
const FADE = { in: 0.3, out: 0.3 };
/** In leg lengths: how high a foot lifts when it is not striding ahead. */
const MARKING_TIME = 0.09;

/** `trial` must lower the body enough for every foot to be reached, and lift no foot. */
export function personsSwing(stride: Stride, trial: GaitFit, leg: number): SwingPath {
  const { controlRig, plan } = stride;
  const limb = controlRig.limbs[leg];
  const keyOf = (progress: number): number => Math.round((plan.touchDowns[leg] + progress) * KEYS) % KEYS;
  const { duty, effort, legLength } = plan;
  const upper = vec3.length(limb.leg.knee![0].span);
  const lower = limb.solver.length - upper;
  const toHips = Array.from({ length: KEYS }, (_, key) => {
    const isNear = stride.progress(leg, key) > duty - 1 / KEYS || key === keyOf(0);
    return isNear ? stride.probe(trial, leg, key) : ORIGIN;
  });
  /** From where the plain path has the ankle to where the curves do: ahead, and up. */
  const gapAt = (key: number, progress: number): number[] => {
    const thigh = thighAngle(progress, duty);
    const shin = thigh - kneeAngle(progress, duty);
    return [
      vec3.dot(toHips[key], plan.direction) + upper * Math.sin(thigh) + lower * Math.sin(shin),
      toHips[key][1] - upper * Math.cos(thigh) - lower * Math.cos(shin),
    ];
  };
  const [leaving, landing] = [gapAt(keyOf(duty), duty), gapAt(keyOf(0), 0)];
  const least =
    lerp(MARKING_TIME, plan.gait.clearance, effort) * Math.min(legLength, 1.1 * limb.solver.length);
  const [ahead, extra, floor, fades] = [0, 1, 2, 3].map(() => new Float64Array(KEYS));
  for (let key = 0; key < KEYS; key++) {
    const progress = stride.progress(leg, key);
    const swing = (progress - duty) / (1 - duty);
    if (swing <= 0) continue;
    // The path joins the curves by the middle of the swing, as far as the floor allows.
    const [along, up] = gapAt(key, progress).map(
      (gap, axis) => gap - leaving[axis] * (1 - ease(3 * swing)) - landing[axis] * ease(2 * swing - 1),
    );
    fades[key] = limb.solver.hasAnkle ? effort * ease(swing / FADE.in) * ease((1 - swing) / FADE.out) : 0;
    floor[key] = least * lowLift(progress, duty);
    ahead[key] = fades[key] * along;
    extra[key] = Math.max(0, up - floor[key]);
  }
  const shape = smoothed(extra, 2).map((height, key) => floor[key] + fades[key] * height);
  const scale = plan.isClearanceGiven ? plan.clearance / (highest(shape) || 1) : plan.exaggerate;
  // A foot at the end of a straight leg is off the ground, whatever the clearance.
  const lift = shape.map((height, key) => {
    const toHip = vec3.scaleAndAdd(newVec3(), toHips[key], plan.direction, -ahead[key]);
    return floor[key] > 0
      ? Math.max(scale * height, -riseFor(toHip, longestSpan(plan, limb, stride.progress(leg, key))))
      : 0;
  });
  return { ahead, lift };
}
