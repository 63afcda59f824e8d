// Finds the cycle inside a clip that an exporter has padded with a wait or a bind pose.
import { vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { centreOfMass } from '../character/mass.js';
import { cutClip } from '../clip/cut.js';
import { densestKeys, motionSpans } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { withoutStops } from '../clip/stop-motion.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { highest, sum } from '../math/series.js';
import type { Clip, TimeRange } from '../rig/clip.js';
import { memoizeBoth } from '../rig/memo.js';
import { Pose } from '../rig/pose.js';

/** What a clip holds besides its cycle. It is a fault of the seam, and no part of the gait. */
export interface Padding {
  /** Seconds before the cycle, and after it. */
  before: number;
  after: number;
  /** What is there, if not a wait: a pose of its own, such as the bind pose, or part of a further stride. */
  opening?: 'pose';
  ending?: 'pose' | 'stride';
}

export interface Cycle {
  /** From time 0, with any stop-motion smoothed. */
  clip: Clip;
  /** Where it lies in the whole clip. */
  range: TimeRange;
  padding: Padding;
  isStopMotion: boolean;
}

/** Waits at the ends that are under this many times a pause inside belong to the rhythm. */
const RHYTHMIC = 1.5;
/** Seconds: a longer move from the first pose is an action, and no jump. */
const LONGEST_JUMP = 0.11;
/** Leg lengths, as a mean over the body: the least jump from a stray pose. */
const LEAST_JUMP = 0.02;
/** How many times the next frame's step that jump must be, and how much better the loop must close without it. */
const SUDDEN = 2.5;
const CLOSER = 2;
/** Of that jump: a first pose this near to the rest pose is the rest pose, and need not be sudden. */
const SAME_POSE = 0.05;

export const findCycle = memoizeBoth((character: Character, whole: Clip): Cycle => {
  const smooth = withoutStops(whole);
  const [start, end] = withoutWaits(smooth);
  const keys = densestKeys(smooth);
  const from = besideStrayPose(
    character,
    smooth,
    start,
    keys.find((time) => time > start),
    end,
  );
  const to = besideStrayPose(
    character,
    smooth,
    end,
    keys.findLast((time) => time < end),
    from,
  );
  const padding: Padding = {
    before: from,
    after: whole.duration - to,
    ...(from > start && { opening: 'pose' }),
    ...(to < end && { ending: 'pose' }),
  };
  return { clip: cutClip(smooth, [from, to]), range: [from, to], padding, isStopMotion: smooth !== whole };
});

/** From the first motion to the last. A walker that waits as long between its steps does so on purpose. */
function withoutWaits(clip: Clip): TimeRange {
  const spans = motionSpans(clip);
  if (spans.length === 0) return [0, clip.duration];
  const [from, to] = [spans[0][0], spans[spans.length - 1][1]];
  const pause = highest(spans.slice(1).map(([start], index) => start - spans[index][1]));
  return from === to || clip.duration - (to - from) < RHYTHMIC * pause ? [0, clip.duration] : [from, to];
}

/** Of one end of a motion and the key beside it: that key's time, if the pose at the end has nothing to do with the rest. */
function besideStrayPose(
  character: Character,
  clip: Clip,
  outer: number,
  inner: number | undefined,
  otherEnd: number,
): number {
  if (inner === undefined) return outer;
  const frame = inner - outer;
  if (Math.abs(frame) > Math.min(LONGEST_JUMP, Math.abs(otherEnd - outer) / 3)) return outer;
  const { rig, mass, legLength } = character;
  const poseAt = createPoser(rig, clip, rig.order);
  // From the centre of mass, so that root motion is no difference.
  const placesIn = (pose: Pose): Vec3[] => {
    const [x, , z] = centreOfMass(mass.points, pose);
    return mass.points.map(({ node, centre }) => {
      const point = vec3.transformMat4(newVec3(), centre, pose.world[node]);
      return vec3.subtract(point, point, [x, 0, z]) as Vec3;
    });
  };
  const [first, next, third, last] = [outer, inner, inner + frame, otherEnd].map((time) =>
    placesIn(poseAt(time / clip.duration)),
  );
  const gap = (one: Vec3[], other: Vec3[]): number =>
    sum(mass.points.map(({ fraction }, part) => fraction * vec3.distance(one[part], other[part])));
  const jump = gap(first, next);
  if (jump < LEAST_JUMP * legLength) return outer;
  const isAtRest = gap(first, placesIn(new Pose(rig))) < SAME_POSE * jump;
  // A last key that is merely wrong is an open seam.
  if (frame < 0 && !isAtRest) return outer;
  // A long take need not close at all, and then a far greater jump is proof enough.
  if (jump > SUDDEN ** 2 * gap(next, third)) return inner;
  const isOdd = isAtRest || jump > SUDDEN * gap(next, third);
  return isOdd && gap(last, first) > CLOSER * gap(last, next) ? inner : outer;
}
