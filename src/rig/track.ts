import type { SampledTrack } from './clip.js';

/** Rotations whose cosine is this near to 1 are blended in a straight line, since the sine between them vanishes. */
const SAME_ROTATION = 1e-6;
/** Seconds. A key whose time was rounded up must still show on its own frame. */
const ROUNDED_TIME = 5e-5;

/** Writes the track's value at `time` (seconds) into `out`, by the rules of glTF. */
export function sampleTrack(track: SampledTrack, time: number, out: number[]): number[] {
  const { times, values, interpolation } = track;
  const isRotation = track.kind === 'rotation';
  const width = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  const key = keyAtOrBefore(track, interpolation === 'step' ? time + ROUNDED_TIME : time);
  const span = key + 1 < times.length ? times[key + 1] - times[key] : 0;
  const t = span > 0 && interpolation !== 'step' ? Math.max(0, (time - times[key]) / span) : 0;
  const rest = 1 - t;
  const next = t > 0 ? key + 1 : key;

  if (interpolation === 'cubic') {
    // Hermite's curve: each value lies between its in-tangent and its out-tangent.
    for (let component = 0; component < width; component++) {
      const from = (key * 3 + 1) * width + component;
      const to = (next * 3 + 1) * width + component;
      out[component] =
        rest * rest * ((1 + 2 * t) * values[from] + t * (values[from + width] * span)) +
        t * t * ((3 - 2 * t) * values[to] - rest * (values[to - width] * span));
    }
  } else if (isRotation) {
    let cosine = 0;
    for (let component = 0; component < 4; component++)
      cosine += values[key * 4 + component] * values[next * 4 + component];
    // Spherical weights, less the common factor, which normalizing would take out again.
    const angle = 1 - Math.abs(cosine) > SAME_ROTATION ? Math.acos(Math.abs(cosine)) : 0;
    const leaving = angle > 0 ? Math.sin(rest * angle) : rest;
    const arriving = (angle > 0 ? Math.sin(t * angle) : t) * (cosine < 0 ? -1 : 1);
    for (let component = 0; component < 4; component++) {
      out[component] = leaving * values[key * 4 + component] + arriving * values[next * 4 + component];
    }
  } else {
    for (let component = 0; component < width; component++) {
      const from = values[key * width + component];
      out[component] = from + (values[next * width + component] - from) * t;
    }
  }
  if (isRotation) scaleToUnit(out);
  return out;
}

/** The first key, when every key is later. */
export function keyAtOrBefore({ times }: SampledTrack, time: number): number {
  let key = 0;
  for (let high = times.length - 1; key < high;) {
    const middle = (key + high + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else high = middle - 1;
  }
  return key;
}

function scaleToUnit(rotation: number[]): void {
  const [x, y, z, w] = rotation;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  for (let component = 0; component < 4 && length > 0; component++) rotation[component] /= length;
}
