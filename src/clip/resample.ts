// Reads a clip at any phase, or at even steps. `node-tracks.ts` rekeys one for glTF.
import type { Clip, Track } from '../rig/clip.js';
import { LAST_PHASE } from '../math/core.js';
import { memoizeBoth } from '../rig/memo.js';
import { Pose } from '../rig/pose.js';
import { nodeOf, withAncestors, type Rig } from '../rig/rig.js';
import { newSampledClip, writeFrame, type PoseChannel, type SampledClip } from './sampled-clip.js';

/** Gives the pose at a phase from 0 to 1 inclusive. Each call overwrites the pose of the last. */
export type Poser = (phase: number) => Pose;

/** The relative precision of a 32-bit key. */
const SAME_VALUE = 1e-6;

/** Poses only `nodes` and their ancestors: fingers and faces cost nothing when the feet are wanted. */
export function createPoser(rig: Rig, clip: Clip, nodes: Iterable<number>): Poser {
  const needed = withAncestors(rig, nodes);
  const order = rig.order.filter((node) => needed.has(node));
  const tracks = clip.tracks.filter((track) => needed.has(nodeOf(rig, track)) && leavesRest(rig, track));
  const poseAt = localPoser(rig, { ...clip, tracks });
  return (phase) => poseAt(phase).updateWorld(order);
}

/** The clip at `steps` even steps. Morph weights are left out. */
export function resample(rig: Rig, clip: Clip, steps: number): SampledClip {
  const tracks = clip.tracks.filter((track) => leavesRest(rig, track));
  const channels = tracks.flatMap(({ kind, target }): PoseChannel[] =>
    kind === 'weights' ? [] : [{ kind: kind === 'curve' ? 'joint' : kind, target }],
  );
  const sampled = newSampledClip(rig, channels, steps, clip.duration);
  const poseAt = localPoser(rig, { ...clip, tracks });
  for (let frame = 0; frame <= steps; frame++) writeFrame(sampled, frame, poseAt(frame / steps));
  return sampled;
}

/** Leaves `world` stale. */
function localPoser(rig: Rig, clip: Clip): Poser {
  const lastPhase = clip.tracks.some((track) => track.kind === 'curve') ? LAST_PHASE : 1;
  const pose = new Pose(rig);
  return (phase) => pose.apply(clip, Math.min(phase, lastPhase));
}

/** Exporters key the place and scale of every node, mostly to their rest values. Sampling those is most of the cost. */
const leavesRest = memoizeBoth((rig: Rig, track: Track): boolean => {
  if (track.kind === 'curve' || track.kind === 'joint') return true;
  if (track.kind === 'weights') return false;
  const atRest = rig.nodes[track.target][track.kind];
  const tolerance = SAME_VALUE * Math.hypot(...atRest);
  for (let index = 0; index < track.values.length; index++) {
    if (Math.abs(track.values[index] - atRest[index % atRest.length]) > tolerance) return true;
  }
  return false;
});
