// Decides what planting is to do for a judged clip.
import { readName } from '../analysis/clip-name.js';
import type { Code } from '../analysis/codes.js';
import { SOUND_SLIDE } from '../analysis/fixable.js';
import type { Measurement } from '../analysis/measurement.js';
import type { Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import type { BeltMotion } from '../math/belt.js';
import { wrapDegrees } from '../math/core.js';
import type { PlantRequest } from './plant.js';
import { beltOf } from './root-motion.js';

/** Degrees: a game moves a walker in one of eight directions, and a heading this near to one is meant as that. */
const SNAP = 3;

/** The belt that a game would put under an in-place clip. */
export function intendedBelt(character: Character, { belt }: Measurement): BeltMotion {
  const off = wrapDegrees(8 * belt.heading) / 8;
  return beltOf(character, { ...belt, heading: belt.heading - (Math.abs(off) < SNAP ? off : 0) });
}

export function plantRequest(
  { legs }: Character,
  { measurement, report }: Review,
  faults: readonly Code[],
  options: Pick<PlantRequest, 'belt' | 'locks'>,
): PlantRequest {
  const has = (leg: number, codes: readonly Code[]): boolean =>
    report.findings.some(
      (finding) => codes.includes(finding.code) && (finding.legs ?? [finding.leg]).includes(legs[leg].name),
    );
  const slides = (leg: number): boolean =>
    faults.includes('foot-slide') && (measurement.legs[leg].slide ?? 0) > SOUND_SLIDE / 2;
  return {
    ...options,
    measurement,
    plants: legs.map((_, leg) => has(leg, faults) || slides(leg) || measurement.swings),
    levels: legs.map((_, leg) => faults.includes('foot-tilt') && has(leg, ['foot-tilt'])),
    // A machine that walks must always have a foot down.
    mayFly: report.profile === 'creature' || readName(report.name).runs,
  };
}
