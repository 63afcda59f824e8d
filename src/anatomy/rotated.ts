// Turns a whole rig or clip about the origin. Only the roots change, so every node keeps its index.
import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import type { Clip, Track } from '../rig/clip.js';
import type { Rig } from '../rig/rig.js';

export function rotatedRig(rig: Rig, turn: Quat): Rig {
  const nodes = rig.nodes.map((node) =>
    node.parent >= 0
      ? node
      : {
          ...node,
          translation: vec3.transformQuat(newVec3(), node.translation, turn),
          rotation: quat.multiply(newQuat(), turn, node.rotation),
        },
  );
  return { ...rig, nodes, clips: rig.clips.map((clip) => rotatedClip(rig, clip, turn)) };
}

export function rotatedClip({ nodes }: Rig, clip: Clip, turn: Quat): Clip {
  const rotated = (track: Track): Track => {
    if ((track.kind !== 'translation' && track.kind !== 'rotation') || nodes[track.target].parent >= 0)
      return track;
    // Both products are linear, so they serve for a cubic key's tangents too.
    const values = track.values.slice();
    const width = track.kind === 'rotation' ? 4 : 3;
    for (let at = 0; at < values.length; at += width) {
      const key = [...values.subarray(at, at + width)];
      if (width === 4) quat.multiply(key as Quat, turn, key as Quat);
      else vec3.transformQuat(key as Vec3, key as Vec3, turn);
      values.set(key, at);
    }
    return { ...track, values };
  };
  return { ...clip, tracks: clip.tracks.map(rotated) };
}
