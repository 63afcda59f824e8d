// Finds how the body must ride over its legs for a person's knees to follow their curve, or stiff legs to stay whole.
import { vec3 } from 'gl-matrix';
import { clamp, lerp, toRadians, type Vec3 } from '../math/core.js';
import { highest, lowest, mean, spread, sum } from '../math/series.js';
import { between } from '../math/vector.js';
import { MOST_HEEL_LIFT } from './foot-roll.js';
import { longestSpan, plantedSpan, riseFor } from './leg-span.js';
import { KEYS, smoothed, type Wave } from './rhythm.js';
import type { Stride } from './stride.js';
import type { GaitFit, Vault } from './stride-shape.js';
import { personsSwing } from './swing.js';

/** In leg lengths: how far the body is lowered for a trial, so that every foot is within reach. */
const TRIAL_DEPTH = 0.15;
/** The rock is slow, and is found at every third key and rounded over more. */
const ROCK_STEP = 3;
const ROCK_BLUR = 8;
/** Keys over which the body's path is rounded, and how often it is pressed back under the legs' reach. */
const BLUR = 2.5;
const PRESSINGS = 4;
/** Leg lengths a key squared: where a leg falls short, the body dips to it no more sharply than this. */
const SHARPEST_DIP = { ahead: 2e-3, sidling: 3e-4 };
const NEAR_KEYS = Array.from({ length: 31 }, (_, index) => index - 15);
/** In leg lengths. Long boots would give less, and seem to glide. A stride that needs more is walked on bent knees. */
const RISE_AND_FALL = { least: 0.025, most: 0.1 };
/** Radians: the most that a body rocks on stiff legs. */
const MOST_ROCK = { biped: 0.08, quadruped: 0.05 };
/** Of the stance. */
const MOST_SETBACK = 0.25;
const ROLL_SCALES = [0.3, 1.15] as const;
const BALANCINGS = 4;

/** Fills in the stride's `shape`. */
export function fitVault(stride: Stride): void {
  const { controlRig, plan, shape } = stride;
  const { legLength } = controlRig.character;
  const vault: Vault = {
    rise: new Float64Array(KEYS),
    roll: new Float64Array(KEYS),
    pitch: new Float64Array(KEYS),
  };
  shape.vault = vault;
  const trial = (clearance: number): GaitFit => ({
    lowering: TRIAL_DEPTH * legLength,
    stride: 1,
    bobScale: 1,
    clearance,
  });
  const isPerson = plan.legStyle === 'person';
  if (isPerson) balanceStance(stride, trial(0));
  else rock(stride, trial(1), vault);
  const { wanted, ceiling } = isPerson ? followKnees(stride, trial(0)) : followStiffLegs(stride, trial(1));
  const dip = Math.max(0, plan.effort * RISE_AND_FALL.least * legLength - spread(wanted));
  let rise: Wave = wanted.map((height, key) => height - (dip * (1 - plan.rhythm.load[key])) / 2);
  const curvature = lerp(SHARPEST_DIP.ahead, SHARPEST_DIP.sidling, plan.sidling) * legLength;
  const under = rise.map((height, key) => Math.min(height, ceiling[key]));
  rise = under.map((_, key) =>
    lowest(NEAR_KEYS, (gap) => under[(key + KEYS + gap) % KEYS] + curvature * gap * gap),
  );
  for (let pressing = 0; pressing < PRESSINGS; pressing++) {
    const pressed = rise.map((height, key) => height - 1.5 * Math.max(0, height - ceiling[key]));
    rise = smoothed(pressed, BLUR / (1 + pressing / 2));
  }
  const [top, bottom] = [highest(rise), lowest(rise)];
  const natural = Math.min(top - bottom, RISE_AND_FALL.most * legLength);
  const range = plan.isBobGiven ? 2 * plan.bob : plan.exaggerate * natural;
  const scaled = rise.map((height) => top + ((height - top) * range) / (top - bottom || 1));
  const excess = Math.max(0, highest(scaled.map((height, key) => height - ceiling[key])));
  vault.rise = scaled.map((height) => height - excess);
  if (!isPerson) return;
  shape.swings = controlRig.limbs.map((_, leg) => personsSwing(stride, trial(0), leg));
  shape.clearance = highest(shape.swings, ({ lift }) => highest(lift));
}

/**
 * Makes the legs agree on the height of the hips while both are down: at heel strike by moving the stance back, and
 * at toe-off by how far the heel rises.
 */
function balanceStance(stride: Stride, trial: GaitFit): void {
  const { controlRig, plan, shape, length } = stride;
  const { limbs } = controlRig;
  const wantedAt = (leg: number, progress: number): number => {
    const key = Math.round((plan.touchDowns[leg] + progress) * KEYS) % KEYS;
    return riseFor(stride.probe(trial, leg, key), plantedSpan(plan, limbs[leg], progress));
  };
  const trailingExcess = (progress: number): number =>
    mean([0, 1], (leg) => wantedAt(leg, progress) - wantedAt(leg, progress - 0.5));
  const most = MOST_SETBACK * plan.duty * plan.effort;
  const legSpan = limbs[0].solver.length;
  // The user's bias and exaggeration are taken out for the trials, and put back after.
  const unbiasing = most > 0 ? (plan.bias * plan.advance) / length : 0;
  const plain = Math.min(1, toRadians(plan.toeRolls[0] * plan.advance) / plan.rolls[0] || 1);
  let [setback, scale] = [0, 1];
  for (let round = 0; round < BALANCINGS && most > 0; round++) {
    [shape.setback, shape.rollScale] = [setback + unbiasing, scale * plain];
    // Each leg slopes by about half its stance over its length.
    setback = clamp(setback + (trailingExcess(0.5) * legSpan) / (plan.duty * length * length), 0, most);
    shape.setback = setback + unbiasing;
    if (plan.isRollGiven || plan.duty <= 0.5) continue;
    scale = clamp(scale - trailingExcess(plan.duty) / (MOST_HEEL_LIFT.planted * legSpan), ...ROLL_SCALES);
  }
  [shape.setback, shape.rollScale] = [setback, scale];
}

/** Per key: the rise that the legs would like, and the most that they can reach. */
type Heights = Record<'wanted' | 'ceiling', Wave>;

function followKnees(stride: Stride, trial: GaitFit): Heights {
  const { limbs } = stride.controlRig;
  const { duty } = stride.plan;
  const [wanted, ceiling] = [new Float64Array(KEYS), new Float64Array(KEYS).fill(Infinity)];
  for (let key = 0; key < KEYS; key++) {
    let total = 0;
    limbs.forEach((limb, leg) => {
      const progress = stride.progress(leg, key);
      // With no foot down, the one that left last decides.
      if (progress > Math.max(duty, 0.5)) return;
      const toHip = stride.probe(trial, leg, key);
      ceiling[key] = Math.min(ceiling[key], riseFor(toHip, longestSpan(stride.plan, limb, progress)));
      // The trailing knee gives way to whatever the leading one asks.
      const weight = Math.max(1e-6, Math.min(progress + 0.02, (duty - progress) / 2, 0.05));
      wanted[key] += weight * riseFor(toHip, plantedSpan(stride.plan, limb, progress));
      total += weight;
    });
    wanted[key] /= total;
  }
  return { wanted, ceiling };
}

/** Per key and leg: how much higher the hip must be for the leg to be at full length. */
function fullRises(stride: Stride, trial: GaitFit, step = 1): number[][] {
  return Array.from({ length: KEYS / step }, (_, index) =>
    stride.controlRig.limbs.map(({ solver }, leg) =>
      riseFor(stride.probe(trial, leg, index * step), Math.min(solver.maxReach, solver.length)),
    ),
  );
}

/** Tilts the body to lie along the tops of its legs, and so lifts the one that swings. */
function rock(stride: Stride, trial: GaitFit, vault: Vault): void {
  const { limbs, trunk, left, forward } = stride.controlRig;
  const { exaggerate, isPitchGiven } = stride.plan;
  const rises = fullRises(stride, trial, ROCK_STEP);
  const most = MOST_ROCK[limbs.length > 2 ? 'quadruped' : 'biped'] * Math.min(exaggerate, 2);
  const tiltAbout = (axis: Vec3): Wave => {
    const levers = limbs.map(({ solver }) => vec3.dot(between(trunk.middle, solver.hip), axis));
    const inertia = sum(levers, (lever) => lever * lever) || 1;
    const slopes = rises.map((each) => sum(each.map((rise, leg) => rise * levers[leg])) / inertia);
    const level = mean(slopes);
    const tilt = smoothed(
      vault.rise.map((_, key) => slopes[Math.round(key / ROCK_STEP) % slopes.length] - level),
      ROCK_BLUR,
    );
    const scale = Math.min(1, most / (highest(tilt, Math.abs) || 1));
    return tilt.map((angle) => scale * angle);
  };
  vault.roll = tiltAbout(left);
  if (limbs.length > 2 && !isPitchGiven) vault.pitch = tiltAbout(forward);
}

/** The body rides on whichever leg falls shortest. One that is left too long slides up into it. */
function followStiffLegs(stride: Stride, trial: GaitFit): Heights {
  const ceiling = Float64Array.from(fullRises(stride, trial), (each) => lowest(each));
  return { wanted: ceiling, ceiling };
}
