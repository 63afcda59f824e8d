// Rekeys tracks on nodes as tracks on a rig's joints.
import { quat, vec3 } from 'gl-matrix';
import type { SampledTrack } from '../rig/clip.js';
import { newQuat, newVec3, wrapRadians, type Quat, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { jointsByNode, type Rig } from '../rig/rig.js';
import { sampleTrack } from '../rig/track.js';
import { newSampledClip, tracksOf, writeFrame } from './sampled-clip.js';

/** Samples for a clip: as fine as a generated gait's keys. */
const STEPS = 120;
/** Each sample starts from the last, so a few rounds settle it even where hinges are not square. */
const ROUNDS = 4;
/** Radians or rig units, for finding which way a joint moves its part. */
const NUDGE = 1e-3;

/** The nearest that the rig's joints can come to tracks on its nodes. What they cannot follow is lost. */
export function jointTracksOf(rig: Rig, tracks: readonly SampledTrack[], duration: number): SampledTrack[] {
  // Limits apply when the clip is played, where a check can report them.
  const pose = new Pose({
    ...rig,
    joints: rig.joints.map((joint) => ({ ...joint, min: -Infinity, max: Infinity })),
  });
  const jointsOf = jointsByNode(rig);
  const follow = (track: SampledTrack): SampledTrack[] => {
    const joints = jointsOf[track.target].filter((joint) => rig.joints[joint].kind === track.kind);
    const sampled = newSampledClip(
      rig,
      joints.map((target) => ({ kind: 'joint', target })),
      STEPS,
      duration,
    );
    const wanted: number[] = [];
    pose.reset();
    for (let frame = 0; frame <= STEPS; frame++) {
      sampleTrack(track, (duration * frame) / STEPS, wanted);
      for (let round = 0; round < ROUNDS; round++) for (const joint of joints) approach(pose, joint, wanted);
      writeFrame(sampled, frame, pose);
    }
    return tracksOf(sampled);
  };
  return ['rotation', 'translation'].flatMap((kind) =>
    tracks.filter((track) => track.kind === kind).flatMap(follow),
  );
}

/** Moves one joint to where its part is closest to the `wanted` rotation or translation. */
function approach(pose: Pose, joint: number, wanted: number[]): void {
  const { node, kind } = pose.skeleton.joints[joint];
  const now = pose.localTransform(node);
  pose.jointValues[joint] += NUDGE;
  const nudged = pose.localTransform(node);
  pose.jointValues[joint] -= NUDGE;
  if (kind === 'translation') {
    const [way, gap] = [nudged.translation, wanted as Vec3].map((to) =>
      vec3.subtract(newVec3(), to, now.translation),
    );
    pose.jointValues[joint] += vec3.dot(way, gap) / NUDGE;
    return;
  }
  const [way, gap] = [nudged.rotation, wanted as Quat].map((to) =>
    quat.multiply(newQuat(), to, quat.conjugate(newQuat(), now.rotation)),
  );
  const axis = vec3.normalize(newVec3(), vec3.scale(newVec3(), way, way[3]));
  const twist = 2 * Math.atan2(vec3.dot(axis, gap), gap[3]);
  pose.jointValues[joint] += wrapRadians(twist);
}
