// Faults that an export leaves in a clip: legs that were not baked, and a model that changes size.
import { mat4 } from 'gl-matrix';
import { createPoser } from '../../clip/resample.js';
import { percentile } from '../../math/series.js';
import type { Character } from '../../character/character.js';
import type { Clip } from '../../rig/clip.js';
import { Pose } from '../../rig/pose.js';
import type { RestPose } from '../../rig/rest-pose.js';
import { LIMITS } from '../codes.js';
import { claimsToWalk } from '../locomotion.js';
import { significant } from '../report.js';
import { stillLegsOf } from '../still-legs.js';
import type { Check } from './check.js';

/** A walk may squash and stretch, so the size is the median at these phases. */
const PHASES = [0.1, 0.3, 0.5, 0.7, 0.9];

export const checkLegsMove: Check = ({ character, clip, measurement, limits, isOutOfScale, generated }) => {
  if (generated || isOutOfScale || !claimsToWalk(character, clip)) return [];
  if (clip.isIncomplete) return undefined;
  const fault = { phase: 0, value: 0, limit: limits.lift };
  if (!measurement.locomotion)
    return [{ ...fault, message: 'The clip is named as a walk, but no leg moves in it.' }];
  const still = stillLegsOf(character, clip);
  // A waddle moves no leg, and is a walk all the same.
  return (still.length < character.legs.length ? still : []).map((leg) => ({
    ...fault,
    leg,
    message: `Leg ${character.legs[leg].name} has no keys that move it, though others have.`,
    form: 'partial',
  }));
};

export const checkScale: Check = ({ rig, character, clip, limits }) => {
  const atRest = new Pose(rig);
  const changeIn = (some: Clip): number => sizeChangeOf(character, some, atRest);
  const change = changeIn(clip);
  const value = Math.max(change, 1 / change);
  if (!(value > limits.rescale && value < Infinity)) return [];
  // A game that always plays some clip never sees the rest pose, so it is a jump between clips that fails.
  const jumps = rig.clips.some((other) => isFarFrom(changeIn(other) / change));
  const size =
    change > 1 ? `${significant(value, 3)} times as large` : `${significant(value, 3)} times smaller`;
  const message = `The clip makes the model ${size} ${change > 1 ? 'as' : 'than'} it is at rest.`;
  return [{ phase: 0, value, limit: limits.rescale, message, form: jumps ? undefined : 'alike' }];
};

/** Whether a clip plays at another size than the legs were measured at, so that no length can be judged. */
export function isOutOfScale(character: Character, clip: Clip): boolean {
  return isFarFrom(sizeChangeOf(character, clip, character.rest));
}

function isFarFrom(change: number): boolean {
  return Math.max(change, 1 / change) > LIMITS.rescale.creature ** 2;
}

/** How many times larger than in `pose` a clip makes the body. */
function sizeChangeOf({ rig, body, legs }: Character, clip: Clip, pose: Pose | RestPose): number {
  const node = body >= 0 ? body : legs[0].chain[0];
  const sizeIn = ({ world }: Pose | RestPose): number => Math.cbrt(Math.abs(mat4.determinant(world[node])));
  const poseAt = createPoser(rig, clip, [node]);
  return (
    percentile(
      PHASES.map((phase) => sizeIn(poseAt(phase))),
      0.5,
    ) / sizeIn(pose)
  );
}
