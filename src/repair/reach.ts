// Keeps a moved foot within its leg's reach, without a knee that snaps straight.
import { vec3 } from 'gl-matrix';
import { clamp, ease, newVec3, type Vec3 } from '../math/core.js';
import { highest, minBy } from '../math/series.js';
import type { AnimatedLeg } from './leg-mover.js';
import { blurred, envelopeOf } from './smooth.js';

/** Of a leg's length: the slack under which its knee is near enough to straight to need damping. That is a bend of 45°. */
const TAUT = 0.075;
/** Of a stride: the time each way over which such a knee is smoothed. */
const DAMPING = 0.05;
/** Leg lengths: the most that damping may take a foot from its target. */
const MOST_DAMPED = 0.006;
/** Of a stride: the time from a stance in which a foot comes to be drawn in fully. */
const RELEASE = 0.15;
/** What it costs to move a stance, against lowering the hips as far. */
const SHIFT_COST = 0.2;

/** How far the hips must go down for a foot to be moved by `offset`. It is negative while there is room. */
export function dropFor({ hip, effector, reach }: AnimatedLeg, offset: Vec3): number {
  const [x, y, z] = spanOf(hip, effector, offset);
  const room = reach ** 2 - x * x - z * z;
  return -y - Math.sign(room) * Math.sqrt(Math.abs(room));
}

function spanOf(hip: Vec3, effector: Vec3, offset: Vec3): Vec3 {
  return [
    effector[0] + offset[0] - hip[0],
    effector[1] + offset[1] - hip[1],
    effector[2] + offset[2] - hip[2],
  ];
}

/** The level shift of a stance's `offsets` at which the hips need give least, without its going far. */
export function shiftFor(frames: AnimatedLeg[], offsets: Vec3[], legLength: number): Vec3 {
  const moved = newVec3();
  const costOf = (shift: Vec3): number =>
    Math.max(0, highest(frames.map((frame, at) => dropFor(frame, vec3.add(moved, offsets[at], shift))))) +
    SHIFT_COST * vec3.length(shift);
  let best = newVec3();
  for (let step = 0.04 * legLength; step > 0.002 * legLength && costOf(best) > 0;) {
    const [x, , z] = best;
    const next = minBy<Vec3>(
      [best, [x + step, 0, z], [x - step, 0, z], [x, 0, z + step], [x, 0, z - step]],
      costOf,
    );
    if (next === best) step /= 2;
    best = next;
  }
  return best;
}

/**
 * Per frame: a further move of the foot along its leg. It draws a foot that bears no weight in from beyond reach, in
 * good time. And it smooths the bend of a nearly straight knee, where 1% of the span is 16°.
 */
export function easeReach(
  frames: AnimatedLeg[],
  { offsets, grips }: { offsets: Vec3[]; grips: Float64Array },
  drops: Float64Array,
  perStride: number,
  legLength: number,
): Vec3[] {
  const spans = frames.map(({ hip, effector }, frame) =>
    spanOf([hip[0], hip[1] - drops[frame], hip[2]], effector, offsets[frame]),
  );
  const lengths = grips.map((_, frame) => vec3.length(spans[frame]));
  const excess = lengths.map((length, frame) => (grips[frame] < 1 ? length - frames[frame].reach : 0));
  const nearness = blurred(grips, RELEASE * perStride);
  const pulled = envelopeOf(excess, perStride, legLength).map((pull, frame) =>
    Math.min(lengths[frame] - (1 - grips[frame]) * ease(1 - 2 * nearness[frame]) * pull, frames[frame].reach),
  );
  // The root of the slack goes as the bend.
  const bends = pulled.map((length, frame) =>
    Math.sqrt(Math.max(0, 1 - length / (frames[frame].straight ?? length))),
  );
  const damped = blurred(bends, DAMPING * perStride);
  return spans.map((span, frame) => {
    const { straight = 0 } = frames[frame];
    const weight = 1 - ease(bends[frame] ** 2 / TAUT);
    const most = MOST_DAMPED * legLength;
    const damping = most * Math.tanh((weight * straight * (bends[frame] ** 2 - damped[frame] ** 2)) / most);
    return vec3.scale(newVec3(), span, clamp((pulled[frame] + damping) / (lengths[frame] || 1), 0, 2) - 1);
  });
}
