import type { Playhead, SampledTrack } from './clip.js';

/** Turns whose cosine is this near to 1 are blended in a straight line, since the sine between them vanishes. */
const SAME_TURN = 1e-6;

const playhead: Playhead = { time: 0.5, period: 0.5, looping: false };

/** Writes the track's value at `time` (seconds) into `out`, by the rules of glTF. */
export function sampleTrack(track: SampledTrack, time: number, out: number[]): void {
  playhead.time = time;
  readTrack(track, playhead, out);
}

/** As `sampleTrack`, for code that must not allocate. */
export function readTrack(track: SampledTrack, { time }: Playhead, out: number[]): number[] {
  const { times, values, interpolation } = track;
  const isRotation = track.kind === 'rotation';
  const width = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  let key = 0;
  for (let high = times.length - 1; key < high;) {
    const middle = (key + high + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else high = middle - 1;
  }
  const span = key + 1 < times.length ? times[key + 1] - times[key] : 0;
  const share = span > 0 && interpolation !== 'step' ? Math.max(0, (time - times[key]) / span) : 0;
  const rest = 1 - share;
  const next = share > 0 ? key + 1 : key;

  if (interpolation === 'cubic') {
    // Hermite's curve: each value lies between its in-tangent and its out-tangent.
    for (let lane = 0; lane < width; lane++) {
      const from = (key * 3 + 1) * width + lane;
      const to = (next * 3 + 1) * width + lane;
      out[lane] =
        rest * rest * ((1 + 2 * share) * values[from] + share * (values[from + width] * span)) +
        share * share * ((3 - 2 * share) * values[to] - rest * (values[to - width] * span));
    }
  } else if (isRotation) {
    let cosine = 0;
    for (let lane = 0; lane < 4; lane++) cosine += values[key * 4 + lane] * values[next * 4 + lane];
    // Spherical weights, less the factor that they share, which normalizing would take out again.
    const angle = 1 - Math.abs(cosine) > SAME_TURN ? Math.acos(Math.abs(cosine)) : 0;
    const leaving = angle > 0 ? Math.sin(rest * angle) : rest;
    const arriving = (angle > 0 ? Math.sin(share * angle) : share) * (cosine < 0 ? -1 : 1);
    for (let lane = 0; lane < 4; lane++) {
      out[lane] = leaving * values[key * 4 + lane] + arriving * values[next * 4 + lane];
    }
  } else {
    for (let lane = 0; lane < width; lane++) {
      const from = values[key * width + lane];
      out[lane] = from + (values[next * width + lane] - from) * share;
    }
  }
  if (isRotation) scaleToUnit(out);
  return out;
}

function scaleToUnit(turn: number[]): void {
  const length = Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3]);
  for (let lane = 0; lane < 4 && length > 0; lane++) turn[lane] /= length;
}
