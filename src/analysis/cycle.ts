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
import { Pose } from '../rig/pose.js';

/** What a clip holds besides its cycle. It is a fault of the seam, and no part of the gait. */
export interface Padding {
  /** Seconds before the cycle, and after it. */
  before: number;
  after: number;
  /** Whether the clip opens with a pose of its own, such as the bind pose. */
  hasStrayPose: boolean;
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

export function findCycle(character: Character, whole: Clip): Cycle {
  const smooth = withoutStops(whole);
  const [start, to] = withoutWaits(smooth);
  const from = startAfterStrayPose(character, smooth, [start, to]) ?? start;
  const padding = { before: from, after: whole.duration - to, hasStrayPose: from > start };
  return { clip: cutClip(smooth, [from, to]), range: [from, to], padding, isStopMotion: smooth !== whole };
}

/** From the first motion to the last. A walker that waits as long between its steps does so on purpose. */
function withoutWaits(clip: Clip): TimeRange {
  const spans = motionSpans(clip);
  if (spans.length === 0) return [0, clip.duration];
  const [from, to] = [spans[0][0], spans[spans.length - 1][1]];
  const pause = highest(spans.slice(1).map(([start], index) => start - spans[index][1]));
  return from === to || clip.duration - (to - from) < RHYTHMIC * pause ? [0, clip.duration] : [from, to];
}

/** The time of the second pose, if the first has nothing to do with the rest. */
function startAfterStrayPose(character: Character, clip: Clip, [start, end]: TimeRange): number | undefined {
  const second = densestKeys(clip).find((time) => time > start) ?? Infinity;
  const frame = second - start;
  if (frame > LONGEST_JUMP || second + 2 * frame > end) return undefined;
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
  const [first, next, third, last] = [start, second, second + frame, end].map((time) =>
    placesIn(poseAt(time / clip.duration)),
  );
  const gap = (one: Vec3[], other: Vec3[]): number =>
    sum(mass.points.map(({ fraction }, part) => fraction * vec3.distance(one[part], other[part])));
  const jump = gap(first, next);
  if (jump < LEAST_JUMP * legLength) return undefined;
  // A long take need not close at all, and then a far greater jump is proof enough.
  if (jump > SUDDEN ** 2 * gap(next, third)) return second;
  const isOdd = jump > SUDDEN * gap(next, third) || gap(first, placesIn(new Pose(rig))) < SAME_POSE * jump;
  return isOdd && gap(last, first) > CLOSER * gap(last, next) ? second : undefined;
}
