import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../../math/core.js';
import type { KeyChannel } from '../../bbmodel/keys.js';
import { roundTo, type Take } from '../take.js';
import type { Keyframe } from './fit.js';

/** A channel that ends at least this fraction of the body's travel away carries that travel. */
const CARRIER_FRACTION = 0.25;
/** More than any key has, and too few for the noise of adding two. */
const SUM_DECIMALS = 6;

/** Lays cycles end to end. Travel and whole turns add up, and any other gap stays a jump, as in a game's loop. */
export function repeatKeys(
  keys: Keyframe[],
  channel: KeyChannel,
  { cycles, start, travel }: Take,
  length: number,
): Keyframe[] {
  if (keys.length < 2) return keys;
  const gain = vec3.subtract(newVec3(), keys.at(-1)!.value, keys[0].value);
  const carries = vec3.length(travel) > 0 && vec3.length(gain) >= CARRIER_FRACTION * vec3.length(travel);
  const advance = gain.map((each) =>
    channel === 'rotation' ? 360 * Math.round(each / 360) : channel === 'position' && carries ? each : 0,
  );
  const all: Keyframe[] = [];
  for (let cycle = 0; cycle < cycles; cycle++) {
    const [first, ...others] = keys.map((key) => ({
      ...key,
      time: start + cycle * length + key.time,
      value: key.value.map((each, axis) => roundTo(each + cycle * advance[axis], SUM_DECIMALS)) as Vec3,
    }));
    // Held keys may stop short of the end.
    const end = cycle > 0 && keys.at(-1)!.time === length ? all.pop() : undefined;
    const jumps = end && !vec3.exactEquals(end.value, first.value);
    all.push({ ...first, left: end?.left, arriving: jumps ? end.value : undefined });
    for (const key of others) all.push(key);
  }
  return all;
}
