// Smooths cyclic series that have an entry a frame.

/** Leg lengths, over strides squared: how sharply a correction may peak. A walk's own bob is half as sharp. */
const SHARPNESS = 4;
/** Of a stride: the reach of the blur that rounds its feet. */
const ROUNDING = 0.04;
/** Of a stride: no peak reaches further. */
const WIDEST = 0.3;

/** A weighted mean over `radius` frames each way. */
export function blurred(values: Float64Array, radius: number): Float64Array {
  const steps = values.length;
  const reach = Math.min(Math.round(radius), steps);
  return values.map((_, frame) => {
    let total = 0;
    for (let away = -reach; away <= reach; away++)
      total += values[(frame + away + steps) % steps] * (1 + Math.cos((Math.PI * away) / (reach + 1)));
    return total / (2 * reach + 2);
  });
}

/** The least smooth series that covers `values` to within 0.1% of a leg length. It is 0 away from those above 0. */
export function envelopeOf(values: Float64Array, perStride: number, legLength: number): Float64Array {
  const steps = values.length;
  const reach = Math.floor(WIDEST * perStride);
  const peaks = values.map((_, frame) => {
    let most = 0;
    for (let away = -reach; away <= reach; away++)
      most = Math.max(
        most,
        values[(frame + away + steps) % steps] - SHARPNESS * legLength * (away / perStride) ** 2,
      );
    return most;
  });
  return blurred(peaks, ROUNDING * perStride);
}
