// Tells a take from a cycle, in a format that may hold either.
import { quat, vec3 } from 'gl-matrix';
import { createPoser } from '../../clip/resample.js';
import { originOf, type Quat } from '../../math/core.js';
import { highest, lowest, mean, sum } from '../../math/series.js';
import type { Clip } from '../../rig/clip.js';
import type { Rig } from '../../rig/rig.js';
import { orderFromRoots } from '../../rig/rig.js';
import { findPelvis } from './pelvis.js';

/** Seconds: the shortest take, and the most of one that is followed. */
const SECONDS = { least: 1.5, followed: 300 };
/** Samples a second. */
const RATE = 20;
/** In reaches from the pelvis to the furthest joint: the least that a take strays, travels, and travels a second. */
const LEAST = { extent: 1.2, distance: 3, pace: 0.25 };
/** In reaches: a step this long, to this near the start, is the cut to the next action of a timeline. */
const CUT = { step: 0.5, near: 0.25 };
/** Of the fastest second's travel: a cycle that is repeated has none slower. */
const STEADY = 0.8;

/** Whether the body goes about the room for several strides, in one shot that changes pace and does not loop. */
export function isTake(rig: Rig, clip: Clip): boolean {
  const { duration } = clip;
  if (duration < SECONDS.least || clip.isRecording || clip.isDerived || rig.order.length === 0) return false;
  const pelvis = findPelvis(rig);
  const body = orderFromRoots(rig.nodes, [pelvis]);
  const poseAt = createPoser(rig, clip, body);
  const { world } = poseAt(0.5);
  const reach = highest(body, (node) => vec3.distance(originOf(world[node]), originOf(world[pelvis])));
  const pelvisAt = createPoser(rig, clip, [pelvis]);
  // The first frame may be a T-pose at the origin.
  const path = Array.from({ length: RATE * Math.min(duration, SECONDS.followed) - 1 }, (_, sample) =>
    originOf(pelvisAt((sample + 1) / RATE / duration).world[pelvis]),
  );
  const between = (from: number, to: number): number => vec3.distance(path[from], path[to]) / reach;
  const paces = path.slice(RATE).map((_, at) => between(at, at + RATE));
  const roams =
    highest(path.map((_, at) => between(0, at))) > LEAST.extent &&
    mean(paces) > Math.max(LEAST.pace, LEAST.distance / duration) &&
    lowest(paces) < STEADY * highest(paces) &&
    !path.some((_, at) => at > 0 && between(at - 1, at) > CUT.step && between(0, at) < CUT.near);
  if (!roams) return false;

  const [first, next, last] = [0, 1 / RATE / duration, 1].map((phase) => {
    const { rotations } = poseAt(phase);
    return body.map((node) => quat.clone(rotations[node]) as Quat);
  });
  const turnTo = (pose: Quat[]): number => sum(pose.map((turn, at) => 1 - quat.dot(first[at], turn) ** 2));
  return turnTo(last) > turnTo(next);
}
