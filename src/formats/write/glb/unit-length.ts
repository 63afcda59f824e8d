/** Lengths that miss 1 by less than this are left as they are. */
const UNIT_TOLERANCE = 1e-5;

/** Scales, in place, the `width` numbers at every `stride`. A zero vector gets a 1 in its last component. */
export function toUnitLength(values: Float32Array, width: number, stride = width): Float32Array {
  for (let first = 0; first < values.length; first += stride) {
    let squares = 0;
    for (let component = 0; component < width; component++) squares += values[first + component] ** 2;
    const length = Math.sqrt(squares);
    if (Math.abs(length - 1) < UNIT_TOLERANCE) continue;
    for (let component = 0; component < width; component++) {
      values[first + component] =
        length > 0 ? values[first + component] / length : Number(component === width - 1);
    }
  }
  return values;
}
