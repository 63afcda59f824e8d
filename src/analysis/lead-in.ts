// For a clip whose first key is late: maps its cycle back onto the whole clip.
import type { Contact } from '../clip/contacts.js';
import { lerp } from '../math/core.js';
import type { Measurement } from './measurement.js';

/** The phase in the whole clip of a phase of its cycle, which follows a wait of `leadIn` of the clip. */
export function afterLeadIn(phase: number, leadIn: number): number {
  return lerp(leadIn, 1, phase);
}

/** Lays what was measured of a cycle over the whole clip, in which the first pose is held for `leadIn`. */
export function withLeadIn(cycle: Measurement, leadIn: number, isBeltDeclared: boolean): Measurement {
  const { samples, travel, rootMotion, belt } = cycle;
  const sourceOf = (sample: number): number =>
    Math.max(0, Math.floor((sample - leadIn * samples) / (1 - leadIn)));
  const delayed = <Trace extends Float32Array | Uint8Array>(trace: Trace): Trace => {
    const width = trace.length / samples;
    return trace.map(
      (_, index) => trace[width * sourceOf(Math.floor(index / width)) + (index % width)],
    ) as Trace;
  };
  // In-place space takes the travel off over the whole clip, the wait included.
  const inPlace = (path: Float32Array): Float32Array =>
    delayed(path).map((at, index) => {
      const sample = Math.floor(index / 3);
      return at + (travel[index % 3] * (sourceOf(sample) - sample)) / samples;
    });
  return {
    ...cycle,
    cycle,
    belt: rootMotion && !isBeltDeclared ? { ...belt, speed: belt.speed * (1 - leadIn) } : belt,
    massCentre: inPlace(cycle.massCentre),
    legs: cycle.legs.map((leg) => ({
      ...leg,
      contacts: leg.contacts.map(([down, up]): Contact => [
        down && afterLeadIn(down, leadIn),
        afterLeadIn(up, leadIn),
      ]),
      states: delayed(leg.states),
      path: inPlace(leg.path),
      drift: delayed(leg.drift),
      slip: delayed(leg.slip),
    })),
  };
}
