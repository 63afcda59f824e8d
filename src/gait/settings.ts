import type { LegHint } from '../anatomy/anatomy.js';
import type { MissCause } from '../ik/leg-solver.js';
import type { Clip } from '../rig/clip.js';
import type { Profile } from '../rig/conventions.js';
import type { BaseClip } from './carriage.js';

/** Lengths are rig units and angles degrees. Whatever is absent is automatic; 0 means zero. */
export interface GaitSettings {
  /** A row of the gait table, or `walk`, `run` or `auto`, which resolve by leg count. */
  gait: string;
  /** Units per second. */
  speed?: number;
  /** Strides per second. */
  frequency?: number;
  /** Rig units covered in one cycle. */
  stride?: number;
  duty?: number;
  clearance?: number;
  bob?: number;
  pitch?: number;
  toeRoll?: number;
  exaggerate?: number;
  legLength?: number;
  /** From 0, smooth, to 1, a thump into the plant. */
  weight?: number;
  /** Which way to bend legs that are straight at rest. */
  knee?: 'forward' | 'reverse';
  /** Direction of travel, clockwise from where the body looks. */
  heading?: number;
  /** Degrees per second, clockwise seen from above, about the middle of the rest stance. */
  turn?: number;
  /** Matched to legs by the name of a node of the foot. */
  legs?: LegHint[];
  /** The clip whose carriage the upper body keeps. */
  base?: BaseClip;
  /** A machine's defaults keep the feet level and the body supported. */
  profile: Profile;
}

type Tunable =
  'speed' | 'frequency' | 'stride' | 'duty' | 'clearance' | 'bob' | 'pitch' | 'toeRoll' | 'legLength';

/** The value that each setting has after defaults and fitting, before `exaggerate`. Absent where the rig cannot obey it. */
export type UsedSettings = Pick<GaitSettings, Tunable>;

/** One stride in place, with what was intended beside it. Plain data. */
export interface GeneratedGait {
  clip: Clip;
  /** The row of the gait table that was used. */
  gait: string;
  /** Units per second at which planted feet stand still on the belt. */
  speed: number;
  heading: number;
  turn: number;
  /** Per leg, in the order of `Character.legs`: the phase of touch-down. */
  touchDowns: number[];
  duty: number;
  used: UsedSettings;
  adjustments: GaitAdjustment[];
  /** Per leg that fell short of its target: the worst miss. */
  misses: TargetMiss[];
}

/** A change made so that the stride fits the rig. */
export interface GaitAdjustment {
  kind: 'body-height' | 'frequency' | 'speed' | 'bob' | 'pitch' | 'clearance';
  from: number;
  to: number;
  /** One plain sentence with both values. */
  message: string;
  /** Where the usual cure, a lower speed or more bent legs, would not help. */
  hint?: string;
}

export interface TargetMiss {
  /** An index into `Character.legs`. */
  leg: number;
  phase: number;
  /** Rig units. */
  distance: number;
  /** Why, as far as the solver knows. */
  cause: MissCause;
}
