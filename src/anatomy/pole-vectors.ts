import { vec3 } from 'gl-matrix';
import { isSprawled, type DetectedLeg } from './anatomy.js';
import { transformPoint, newTransform, relativeTo } from '../math/rigid-transform.js';
import type { RestPose } from '../rig/rest-pose.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { between, UP } from '../math/vector.js';

/** A few poses of a few clips are enough: a knee bends the same way in all of them. */
const CLIPS_READ = 8;
const PHASES_READ = [0.1, 0.35, 0.6, 0.85];
/** Mean offset of the knee from the line of the leg, as a fraction of its span, that counts as a habit. */
const CLEAR_BEND = 0.02;

/** Per leg, where its knee should point if it is straight at rest: as in the rig's own clips, else as in animals. */
export function findPoleVectors(rig: Rig, rest: RestPose, legs: DetectedLeg[], forward: Vec3): Vec3[] {
  const leads = legs.map(() => 0);
  const clips = rig.clips.slice(0, CLIPS_READ);
  const pose = new Pose(rig);
  for (const clip of clips) {
    for (const phase of PHASES_READ) {
      pose.sample(clip, phase).updateWorld();
      legs.forEach((leg, index) => (leads[index] += kneeLead(rest, pose, leg, forward)));
    }
  }
  return legs.map((leg, index) => {
    if (isSprawled(leg.hip, leg.tread)) return UP;
    const isHabit = Math.abs(leads[index]) > CLEAR_BEND * clips.length * PHASES_READ.length;
    // The joint that shows on a hind leg is the hock, which points back.
    const isHind = leg.pair > 0 && leg.pair === legs[legs.length - 1].pair;
    return vec3.scale(newVec3(), forward, isHabit ? Math.sign(leads[index]) : isHind ? -1 : 1);
  });
}

/** How far the knee is ahead of the line from hip to tread, as a fraction of that line, however the thigh is swung. */
function kneeLead(rest: RestPose, pose: Pose, { chain, hip, tread }: DetectedLeg, forward: Vec3): number {
  const shin = chain[chain.length - 1];
  const thigh = rest.motionOf(pose, chain[0], newTransform());
  const bend = relativeTo(newTransform(), thigh, rest.motionOf(pose, shin, newTransform()));
  const trail = between(transformPoint(newVec3(), bend, tread), tread);
  const span = vec3.distance(hip, tread);
  const lead = vec3.dot(trail, forward) / span / 2;
  return Number.isFinite(lead) ? lead : 0;
}
