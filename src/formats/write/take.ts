import type { Repetition } from '../../clip/repeat.js';

/** The animation that a bake adds to a file. Its clip has the name that it is to be written under. */
export interface Take extends Repetition {
  /** Per second, how the ground must move for the feet to plant: rig units, and degrees clockwise. */
  speed: number;
  turn: number;
  /** Degrees clockwise from forward. */
  heading: number;
  touchDowns: { leg: string; phase: number }[];
  /** The author's `extras`, with any events timed for one cycle. */
  own: Record<string, unknown>;
  /** Higher than that of any clip baked into the file before. */
  order: number;
  /** For the bake record. */
  judged?: unknown;
  /** An index into `Rig.clips`: the clip that this one is made from. */
  source?: number;
  /** True when the keys of that clip serve just as they are. */
  isCopy?: boolean;
  /** An index into `Rig.clips`: the clip whose place this one takes. */
  replaces?: number;
}

/** Told how far a step of a bake has got, from 0 to 1. */
export type BakeProgress = (step: string, fraction: number) => void;

export interface BakedFile {
  /** Relative to the folder of the main file, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

/** Every one is listed: whoever shares the GLB shares these files. */
export function noteEmbedded(notes: string[], paths: string[]): void {
  const names = Array.from(new Set(paths), (path) => JSON.stringify(path));
  if (names.length > 0) notes.push(`These files are embedded: ${names.join(', ')}.`);
}

/** Keeps about the digits that a 32-bit float has, so that files do not fill with rounding noise. */
export function tidy(value: number): number {
  return Number(Number(value.toFixed(9)).toPrecision(7)) + 0;
}
