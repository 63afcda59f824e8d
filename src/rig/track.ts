import { quat } from 'gl-matrix';
import type { SampledTrack } from './clip.js';
import { lerp, newQuat, type Quat } from './math.js';

const fromRotation = newQuat();
const toRotation = newQuat();

/** Writes the track's value at `time` (seconds) into `out`, by the rules of glTF. */
export function sampleTrack(track: SampledTrack, time: number, out: number[]): void {
  const { times, values, interpolation } = track;
  const width = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  const key = keyAtOrBefore(times, time);
  const span = key + 1 < times.length ? times[key + 1] - times[key] : 0;
  const share = span > 0 && interpolation !== 'step' ? Math.max(0, (time - times[key]) / span) : 0;
  const next = share > 0 ? key + 1 : key;

  if (interpolation === 'cubic') {
    for (let lane = 0; lane < width; lane++) {
      const from = (key * 3 + 1) * width + lane;
      const to = (next * 3 + 1) * width + lane;
      out[lane] = hermite(
        values[from],
        values[from + width] * span,
        values[to - width] * span,
        values[to],
        share,
      );
    }
  } else if (track.kind === 'rotation') {
    for (let lane = 0; lane < 4; lane++) {
      fromRotation[lane] = values[key * 4 + lane];
      toRotation[lane] = values[next * 4 + lane];
    }
    quat.slerp(out as Quat, fromRotation, toRotation, share);
  } else {
    for (let lane = 0; lane < width; lane++) {
      out[lane] = lerp(values[key * width + lane], values[next * width + lane], share);
    }
  }
  if (track.kind === 'rotation') quat.normalize(out as Quat, out as Quat);
}

function keyAtOrBefore(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function hermite(from: number, leaving: number, arriving: number, to: number, share: number): number {
  const rest = 1 - share;
  return (
    rest * rest * ((1 + 2 * share) * from + share * leaving) +
    share * share * ((3 - 2 * share) * to - rest * arriving)
  );
}
