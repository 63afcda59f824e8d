import type { Clip } from '../../rig/clip.js';
import { WalkerError } from '../../rig/errors.js';
import type { Vec3 } from '../../rig/math.js';

/** The animation that a bake adds to a file. */
export interface Take {
  /** One cycle, under the name it is to have. */
  clip: Clip;
  cycles: number;
  /** Seconds before the first key. */
  start: number;
  /** Per second, how the ground must move for the feet to plant: rig units, and degrees clockwise. */
  speed: number;
  turn: number;
  /** Degrees clockwise from forward. */
  heading: number;
  touchDowns: { leg: string; phase: number }[];
  /** How far the body gets in one cycle, in model space; zero without root motion. */
  travel: Vec3;
  /** An index into `Rig.clips`: the clip whose keys serve just as they are. */
  copies?: number;
  /** An index into `Rig.clips`: the clip that makes way for this one. */
  replaces?: number;
}

interface StepEvent {
  name: 'sfx_step';
  /** Seconds. */
  time: number;
  leg: string;
}

export interface BakedFile {
  /** Relative to the folder of the main file, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

/** What a game needs beside the keys. `turn` is undefined, and so not written, on a straight course. */
export function extrasOf({ clip, cycles, start, speed, heading, turn, touchDowns }: Take): {
  speed: number;
  heading: number;
  turn: number | undefined;
  events: StepEvent[];
} {
  const ordered = touchDowns.toSorted((first, second) => first.phase - second.phase);
  const events = Array.from({ length: cycles }, (_, cycle) =>
    ordered.map(({ leg, phase }): StepEvent => {
      return { name: 'sfx_step', time: tidy(start + (cycle + phase) * clip.duration), leg };
    }),
  ).flat();
  return { speed: tidy(speed), heading: tidy(heading), turn: tidy(turn) || undefined, events };
}

/** Call before repeating a cycle of `keys` keys. One cycle is always allowed: it is in memory already. */
export function checkRepeats(cycles: number, keys: number, mostKeys: number): void {
  const most = Math.max(1, Math.floor(mostKeys / keys));
  if (cycles > most)
    throw new WalkerError('too-large', `${cycles} cycles need too many keys, and at most ${most} fit`);
}

/** Keeps about the digits that a 32-bit float has, so that files do not fill with rounding noise. */
export function tidy(value: number): number {
  return Number(Number(value.toFixed(9)).toPrecision(7)) + 0;
}
