import type { LegMeasurement } from '../../analysis/measurement.js';
import type { TouchDown } from './playback.js';

/** The phases at which a foot lands. One that never lifts never lands. */
export function landingsOf({ contacts }: LegMeasurement): number[] {
  return contacts.filter(([down, up]) => up - down < 1).map(([down]) => down);
}

/** Merges each leg's landings into one list, earliest first. */
export function touchDownsOf(landings: number[][]): TouchDown[] {
  return landings
    .flatMap((phases, leg) => phases.map((phase) => ({ leg, phase })))
    .sort((first, second) => first.phase - second.phase);
}
