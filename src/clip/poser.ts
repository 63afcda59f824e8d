import type { Clip, Track } from '../rig/clip.js';
import { LAST_PHASE } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { nodeOf, withAncestors, type Rig } from '../rig/rig.js';

/** Gives the pose at a phase from 0 to 1 inclusive. Each call overwrites the pose of the last. */
export type Poser = (phase: number) => Pose;

/** The relative precision of a 32-bit key. */
const SAME_VALUE = 1e-6;

/** Poses only `nodes` and their ancestors: fingers and faces cost nothing when the feet are wanted. */
export function createPoser(rig: Rig, clip: Clip, nodes: Iterable<number>): Poser {
  const needed = withAncestors(rig, nodes);
  const order = rig.order.filter((node) => needed.has(node));
  const tracks = clip.tracks.filter((track) => needed.has(nodeOf(rig, track)) && leavesRest(rig, track));
  const lastPhase = tracks.some((track) => track.kind === 'curve') ? LAST_PHASE : 1;
  const part = { ...clip, tracks };
  const pose = new Pose(rig);
  return (phase) => pose.apply(part, Math.min(phase, lastPhase)).updateWorld(order);
}

/** Exporters key the place and scale of every node, mostly to their rest values. Sampling those is most of the cost. */
function leavesRest(rig: Rig, track: Track): boolean {
  if (track.kind === 'curve' || track.kind === 'joint') return true;
  if (track.kind === 'weights') return false;
  const atRest = rig.nodes[track.target][track.kind];
  const tolerance = SAME_VALUE * Math.hypot(...atRest);
  for (let index = 0; index < track.values.length; index++) {
    if (Math.abs(track.values[index] - atRest[index % atRest.length]) > tolerance) return true;
  }
  return false;
}
