import { ease, lerp } from '../math/core.js';

// The curves of a foot over one cycle. Each takes a leg's progress:
// 0 at touch-down, `duty` at lift-off, 1 at the next touch-down.

/** The fraction of stance after which the heel starts to rise, and by which a heel strike has settled. */
const HEEL_RISE = 0.6;
const HEEL_SETTLED = 0.25;
/** The fractions of swing at which toe roll peaks, and by which it is undone. */
const ROLL_PEAK = 0.15;
const ROLL_UNDONE = 0.9;
/** The fraction of swing at which a kicking foot catches up. Late, so that the knee leads and the heel trails. */
const KICK_PASSES = 0.8;

/**
 * How far the belt has carried the foot past the middle of its stance, in strides. It grows at exactly one
 * stride a cycle in stance, and the swing leaves and rejoins that line with no jump in speed or acceleration.
 */
export function beltTravel(progress: number, duty: number): number {
  const swing = swingFraction(progress, duty);
  return progress - duty / 2 - swing * swing * swing * (10 + swing * (6 * swing - 15));
}

/** Added to the travel of a runner's foot: it trails further behind as it rises and reaches further as it falls. */
export function kick(progress: number, duty: number): number {
  const swing = swingFraction(progress, duty);
  return 4 * Math.sin(Math.PI * swing) ** 2 * (KICK_PASSES - swing);
}

/** Height as a fraction of the clearance. `weight` holds the foot up for longer and then drops it. */
export function footLift(progress: number, duty: number, weight: number, flies: boolean): number {
  if (progress <= duty) return 0;
  const swing = swingFraction(progress, duty);
  const early = swing ** 0.8;
  const heavy = swing < 0.5 ? ease(2 * swing) : 1 - (2 * swing - 1) ** 4;
  // A runner's foot is far from the hip as it leaves and lands, and can only be there if it is already high.
  return lerp((4 * early * (1 - early)) ** (flies ? 1.3 : 2), heavy, weight);
}

/** Toe-down roll as a fraction of its peak: the heel peels off late in stance and comes level before landing. */
export function heelRise(progress: number, duty: number): number {
  const peak = lerp(duty, 1, ROLL_PEAK);
  return progress < peak
    ? ease((progress - HEEL_RISE * duty) / (peak - HEEL_RISE * duty))
    : ease((ROLL_UNDONE - swingFraction(progress, duty)) / (ROLL_UNDONE - ROLL_PEAK));
}

/** The trailing of a loose foot in swing, as a fraction of its peak at 3/7 of the way. */
export function toeCurl(progress: number, duty: number): number {
  const swing = swingFraction(progress, duty);
  return ((swing * 7) / 3) ** 1.5 * (((1 - swing) * 7) / 4) ** 2;
}

/** Toe-up roll as a fraction of its peak at touch-down, for a foot that lands on its heel. */
export function heelStrike(progress: number, duty: number): number {
  return progress < duty
    ? ease(1 - progress / (HEEL_SETTLED * duty))
    : ease(2 * swingFraction(progress, duty) - 1);
}

function swingFraction(progress: number, duty: number): number {
  return Math.max(0, (progress - duty) / (1 - duty));
}
