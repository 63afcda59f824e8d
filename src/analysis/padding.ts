// Lays what was measured of a cycle back over the padded clip that holds it, as a game would loop that.
import type { Contact } from '../clip/contacts.js';
import { clamp, lerp } from '../math/core.js';
import { FootState, type Measurement } from './measurement.js';

/** The phases of the whole clip between which its cycle lies. */
export type PhaseRange = [from: number, to: number];

/** Of a stride: feet that wait longer on a moving belt are seen to slide. */
const UNSEEN_WAIT = 0.1;

/** In the padding, the nearest pose of the cycle is taken to hold. */
export function withPadding(
  cycle: Measurement,
  [from, to]: PhaseRange,
  isBeltDeclared: boolean,
): Measurement {
  const { samples, travel, travelTurn, rootMotion, belt, strides } = cycle;
  const share = to - from;
  const placeOf = (sample: number): number => Math.floor((sample - from * samples) / share);
  const sourceOf = (sample: number): number => clamp(placeOf(sample), 0, samples - 1);
  const spread = <Trace extends Float32Array | Uint8Array>(trace: Trace): Trace => {
    const width = trace.length / samples;
    return trace.map(
      (_, index) => trace[width * sourceOf(Math.floor(index / width)) + (index % width)],
    ) as Trace;
  };
  // In-place space takes the travel off over the whole clip, the padding included.
  const inPlace = (path: Float32Array): Float32Array =>
    spread(path).map((at, index) => {
      const sample = Math.floor(index / 3);
      return at + (travel[index % 3] * (sourceOf(sample) - sample)) / samples;
    });
  const isDragged = !rootMotion && belt.speed > 0 && (1 - share) * strides > UNSEEN_WAIT * share;
  const isPadding = (sample: number): boolean => placeOf(sample) !== sourceOf(sample);
  const slowed = { speed: belt.speed * share, turn: travelTurn ? belt.turn * share : belt.turn };
  return {
    ...cycle,
    cycle,
    belt: rootMotion && !isBeltDeclared ? { ...belt, ...slowed } : belt,
    massCentre: inPlace(cycle.massCentre),
    legs: cycle.legs.map((leg) => ({
      ...leg,
      contacts: leg.contacts.map(([down, up]): Contact => [
        down && lerp(from, to, down),
        up < 1 ? lerp(from, to, up) : 1,
      ]),
      states: spread(leg.states).map((state, sample) =>
        isDragged && isPadding(sample) && state === FootState.planted ? FootState.sliding : state,
      ),
      path: inPlace(leg.path),
      drift: spread(leg.drift),
      slip: spread(leg.slip),
    })),
  };
}
