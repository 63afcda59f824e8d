import { fract } from '../math/core.js';

/** The phases between which a foot is down. It wraps through 1 when `up` is less than `down`; `[0, 1]` is the whole clip. */
export type Contact = [down: number, up: number];

export interface TouchDown {
  leg: number;
  phase: number;
}

/** The landings in each leg's contacts, in order of time. A foot that never lifts never lands. */
export function touchDownsIn(contacts: readonly (readonly Contact[])[]): TouchDown[] {
  return contacts
    .flatMap((own, leg) => own.filter(([down, up]) => up - down < 1).map(([phase]) => ({ leg, phase })))
    .sort((first, second) => first.phase - second.phase);
}

/** The contact of a foot that lands at `phase` and stays down for `duty` of a cycle. */
export function contactFrom(phase: number, duty: number): Contact {
  return [fract(phase), fract(phase + duty)];
}
