// Applies a node's fit to its keys.
import { quat, vec3 } from 'gl-matrix';
import { constantTrack } from '../clip/keys.js';
import type { SampledTrack } from '../rig/clip.js';
import type { Quat, Vec3 } from '../math/core.js';
import type { NodeFit } from './fit.js';
import { productOf } from '../math/rotation.js';

/** Radians: a smaller turn from rest is not worth a track. */
const UNSEEN_ANGLE = 1e-3;

/** Every change is affine, so a cubic key's tangents take it too, without the constant part. */
export function fitNodeTrack(track: SampledTrack, fit: NodeFit): SampledTrack {
  const { kind, interpolation } = track;
  if (kind === 'weights') return { ...track, target: fit.target };
  const width = kind === 'rotation' ? 4 : 3;
  const values = track.values.slice();
  for (let index = 0; index * width < values.length; index++) {
    const value = Array.from(values.subarray(index * width, (index + 1) * width));
    const isTangent = interpolation === 'cubic' && index % 3 !== 1;
    const fitted =
      kind === 'rotation'
        ? productOf(fit.before, value as Quat, fit.after)
        : kind === 'scale'
          ? value.map((factor, axis) => factor * (fit.to.scale[axis] / (fit.from.scale[axis] || 1) || 1))
          : fitTranslation(value as Vec3, fit, isTangent);
    values.set(fitted, index * width);
  }
  return { ...track, target: fit.target, values };
}

/** Only the movement from rest is carried over, so each bone keeps its own length. */
function fitTranslation(value: Vec3, { origin, linear, to }: NodeFit, isTangent: boolean): Vec3 {
  if (!isTangent) vec3.subtract(value, value, origin);
  vec3.transformMat3(value, value, linear);
  if (!isTangent) vec3.add(value, value, to.translation);
  return value;
}

/** Exporters leave out a track that stays at rest, and the source's rest may not be the rig's. */
export function restTracksOf(fit: NodeFit): SampledTrack[] {
  const rotation = productOf(fit.before, fit.from.rotation, fit.after);
  const translation = fitTranslation([...fit.from.translation], fit, false);
  const held = (kind: SampledTrack['kind'], value: number[]): SampledTrack[] => [
    { ...constantTrack(kind, fit.target, value), interpolation: 'step' },
  ];
  return [
    ...(quat.getAngle(rotation, fit.to.rotation) > UNSEEN_ANGLE ? held('rotation', rotation) : []),
    ...(vec3.equals(translation, fit.to.translation) ? [] : held('translation', translation)),
  ];
}
