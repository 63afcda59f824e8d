import type { Repetition } from '../../clip/repeat.js';
import type { Joint } from '../../rig/rig.js';

/** An animation that a bake adds to a file. Its clip has the name that it is to be written under. */
export interface Take extends Repetition {
  /** Per second, how the ground must move for the feet to plant: rig units, and degrees clockwise. */
  speed: number;
  turn: number;
  /** Degrees clockwise from forward. */
  heading: number;
  touchDowns: { leg: string; phase: number }[];
  /** The author's `extras`, with any events timed for one cycle. */
  own: Record<string, unknown>;
  /** As in the bake record. */
  order?: number;
  isOwn?: boolean;
  /** For the bake record. */
  judged?: unknown;
  /** An index into `Rig.clips`: the clip that this one is made from. */
  source?: number;
  /** True when the keys of that clip serve just as they are. */
  isCopy?: boolean;
  /** An index into `Rig.clips`: the clip whose place this one takes. */
  replaces?: number;
  /** The name under which that clip stays in the file, if it does. */
  keepAs?: string;
}

/** True when the take is one cycle from time 0, so that keys which the file holds can serve for it. */
export function isOnce({ cycles, start }: Pick<Take, 'cycles' | 'start'>): boolean {
  return cycles === 1 && start === 0;
}

/** A file's clips, in any form, with each take in its place or else at the end. */
export function withTakes<Item>(
  items: readonly Item[],
  takes: readonly Take[],
  make: (take: Take, replaced?: Item) => Item,
  rename: (replaced: Item, name: string) => Item,
): Item[] {
  const all = [...items];
  for (const take of takes) {
    const replaced = items[take.replaces ?? -1];
    all[take.replaces ?? all.length] = make(take, replaced);
    if (take.keepAs !== undefined) all.push(rename(replaced, take.keepAs));
  }
  return all;
}

/** How far a joint, or a node that turns or shifts freely, may stray at a phase: radians or rig units. */
export type Tolerance = (joint: Pick<Joint, 'node' | 'kind'>) => (phase: number) => number;

/** Told how far a step of a bake has got, from 0 to 1. */
export type BakeProgress = (step: string, fraction: number) => void;

/** What the writers of a GLB are given beside the model and the takes. */
export interface GlbOptions {
  /** The writer adds to them. */
  notes: string[];
  /** What every length is multiplied by. */
  scale: number;
  onProgress?: BakeProgress;
}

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

export function roundTo(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}

/** Keeps about the digits that a 32-bit float has, so that files do not fill with rounding noise. */
export function tidy(value: number): number {
  return Number(Number(value.toFixed(9)).toPrecision(7)) + 0;
}
