import { mat4 } from 'gl-matrix';
import type { Measurement } from '../../analysis/measurement.js';
import { resample } from '../../clip/resample.js';
import type { Character } from '../../character/character.js';
import { worldMatricesOf } from '../../clip/sampled-clip.js';
import { quote } from '../../formats/problems.js';
import { inverseOf } from '../../math/affine.js';
import type { Clip } from '../../rig/clip.js';
import { WalkerError } from '../../rig/errors.js';
import { newMat4, newQuat, toDegrees, wrapDegrees } from '../../math/core.js';
import type { CheckedBakeOptions } from './options.js';

/** Degrees by which the body may end turned: an exporter's rounding, and the sway at a seam that does not close. */
const ROUNDING = 1;
const WIDEST_SWAY = 20;
/** Feet turn with the body if their yaw is within this fraction of the body's. */
const FOOT_LEEWAY = 0.5;

/** Refuses to repeat a clip whose next cycle could not begin where the last one ends. */
export function checkCycles(
  character: Character,
  clip: Clip,
  { rootMotion, locomotion }: Measurement,
  { cycles, format }: CheckedBakeOptions,
): void {
  if (cycles === 1) return;
  const turn = netTurnOf(character, clip, rootMotion || locomotion);
  const fault = clip.isRecording
    ? 'it is a recording. Record a longer run'
    : turn !== 0
      ? `it turns the body ${Math.round(Math.abs(turn))}°, and turns do not add up. Bake one cycle, or a gait with a turn`
      : rootMotion &&
        format === 'rig-json' &&
        'it travels, and joints have limits. Bake one cycle, or bake it to .glb';
  if (fault)
    throw new WalkerError('unsupported', `The clip ${quote(clip.name)} cannot be repeated: ${fault}.`);
}

/** Degrees about the upright that the whole walker has turned by the end of the clip. */
function netTurnOf({ rig, body, legs }: Character, clip: Clip, getsAbout: boolean): number {
  const nodes = [body >= 0 ? body : rig.order[0], ...legs.map(({ foot }) => foot)];
  const [first, last] = [0, 1].map(worldMatricesOf(resample(rig, clip, 1), nodes));
  const [turn, ...ofFeet] = nodes.map((node) => {
    const change = mat4.multiply(newMat4(), last[node], inverseOf(first[node]));
    const [, y, , w] = mat4.getRotation(newQuat(), change);
    return wrapDegrees(toDegrees(2 * Math.atan2(y, w)));
  });
  const isShared =
    legs.length > 0 &&
    ofFeet.every((ofFoot) => Math.abs(wrapDegrees(ofFoot - turn)) < FOOT_LEEWAY * Math.abs(turn));
  return Math.abs(turn) > (isShared ? ROUNDING : getsAbout ? WIDEST_SWAY : Infinity) ? turn : 0;
}
