import { vec3 } from 'gl-matrix';
import { rotatedClip, rotatedRig } from '../../anatomy/rotated.js';
import type { Take } from '../../formats/write/take.js';
import { newVec3 } from '../../math/core.js';
import { inverseRotation } from '../../math/rotation.js';
import type { Track } from '../../rig/clip.js';
import type { Rig } from '../../rig/rig.js';
import type { Walker } from '../open.js';

/** Lays a walker that was stood up down again, so that the new clips match the rest of its file. */
export function inFileAxes({ uprighting }: Walker, rig: Rig, takes: Take[]): { rig: Rig; takes: Take[] } {
  if (!uprighting) return { rig, takes };
  const back = inverseRotation(uprighting);
  const laid = rotatedRig(rig, back);
  // A track that a take shares with one of the rig's clips must still be shared, to keep its keys.
  const laidTracks = tracksOf(laid);
  const shared = new Map(tracksOf(rig).map((track, index) => [track, laidTracks[index]]));
  const layDown = ({ clip, travel, ...take }: Take): Take => {
    const tracks = rotatedClip(rig, clip, back).tracks.map(
      (track, index) => shared.get(clip.tracks[index]) ?? track,
    );
    return { ...take, clip: { ...clip, tracks }, travel: vec3.transformQuat(newVec3(), travel, back) };
  };
  return { rig: laid, takes: takes.map(layDown) };
}

function tracksOf({ clips }: Rig): Track[] {
  return clips.flatMap(({ tracks }) => tracks);
}
