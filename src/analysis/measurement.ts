import type { Contact } from '../clip/contacts.js';
import type { RootMotion } from '../math/belt.js';
import type { Vec3 } from '../math/core.js';

/** What a foot is doing at one sample. */
export const FootState = { swing: 0, planted: 1, sliding: 2, sinking: 3 } as const;

/**
 * What was measured of one clip, as plain data. Traces hold `samples` entries, entry i at phase
 * i / samples. Positions are in in-place space: model space less the root motion so far.
 */
export interface Measurement extends RootMotion {
  samples: number;
  /** Whether the clip is locomotion, however faulty, rather than an idle, an attack or a dance. */
  locomotion: boolean;
  /** Whether the feet take turns to stand and to step, so that slide and gait mean something. */
  hasStance: boolean;
  /** Whether they only swing to and fro. Each is then taken to be down while it goes back. */
  swings: boolean;
  /** How much higher the feet return than they push, as a fraction of their lift: 0 for a pendulum. */
  openness: number;
  rootMotion: boolean;
  /** Rig units per second, from the root's travel or else the planted feet; null when neither shows one. */
  speed: number | null;
  speedRange: [low: number, high: number] | null;
  /** What the planted feet alone show. It differs from `speed` only under root motion. */
  footSpeed: number | null;
  /** The worst `slide` that a belt at `footSpeed` would leave; null when the belt has that speed already. */
  slideAtFootSpeed: number | null;
  /** Degrees clockwise from forward; null when the feet do not show one. */
  heading: number | null;
  /** Rig units travelled in one stride. */
  stride: number | null;
  /** Whole strides in the clip, at least 1. */
  strides: number;
  gait: string | null;
  belt: Belt;
  /** In the order of `Character.legs`. */
  legs: LegMeasurement[];
  /** The centre of mass: x, y, z per sample. */
  massCentre: Float32Array;
  /** Set when the clip is padded: the same, of its cycle alone. It is what is judged. */
  cycle?: Measurement;
}

/** How the ground moves under the walker, given as the walker's own travel over it. */
export interface Belt {
  /** Rig units per second: the declared speed if there is one, else the measured one, else 0. */
  speed: number;
  /** Degrees clockwise from forward. */
  heading: number;
  /** Degrees per second, clockwise seen from above, about the upright through `centre`. */
  turn: number;
  /** The middle of the rest stance, at the height of the belt. */
  centre: Vec3;
}

export interface LegMeasurement {
  contacts: Contact[];
  /** The fraction of the clip spent in contact. */
  duty: number;
  /** The widest drift against the belt in one contact, as a fraction of the stride (of the leg length, on the spot). */
  slide: number | null;
  /** Rig units: the greatest height of the sole above its stance. */
  lift: number;
  /** Leg lengths below the ground from which the sole counts as sunk. */
  depthLimit: number;
  /** The middle of its stance, as a phase of one stride. */
  midStance: number;
  /** A `FootState` per sample. */
  states: Uint8Array;
  /** x, y, z per sample: a point fixed in the middle of the sole, at the height of the sole's lowest vertex. */
  path: Float32Array;
  /** x, z per sample: how far the foot has drifted over the belt since touch-down; 0 in swing. */
  drift: Float32Array;
  /** Rig units per second: how fast the touching part of the sole moves over the belt. */
  slip: Float32Array;
  /** x, z per corner: the convex outline of the sole at mid-stance, about its point in `path`. */
  outline: Float32Array;
}

/** What is known of a clip beforehand. Whatever is absent is measured. */
export interface DeclaredMotion {
  speed?: number;
  heading?: number;
  turn?: number;
}
