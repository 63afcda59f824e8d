import { vec3 } from 'gl-matrix';
import { rotatedClip, rotatedRig } from '../../anatomy/rotated.js';
import type { Take } from '../../formats/write/take.js';
import { newVec3 } from '../../math/core.js';
import { inverseRotation } from '../../math/rotation.js';
import type { Rig } from '../../rig/rig.js';
import type { Walker } from '../open.js';

/** Lays a walker that was stood up down again, so that the new clip matches the rest of its file. */
export function inFileAxes({ uprighting }: Walker, rig: Rig, take: Take): { rig: Rig; take: Take } {
  if (!uprighting) return { rig, take };
  const back = inverseRotation(uprighting);
  const travel = vec3.transformQuat(newVec3(), take.travel, back);
  return { rig: rotatedRig(rig, back), take: { ...take, clip: rotatedClip(rig, take.clip, back), travel } };
}
