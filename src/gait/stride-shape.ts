// What is worked out for one stride after it is planned.
import type { Wave } from './rhythm.js';

/** What fitting may change. Fractions run from 0 to 1. */
export interface GaitFit {
  /** Rig units. */
  lowering: number;
  /** The fraction of the stride that is kept. */
  stride: number;
  /** The fraction of bob and pitch that is kept. */
  bobScale: number;
  /** The fraction of the clearance that is kept. */
  clearance: number;
}

/** The path of a body that rides on its legs. Per key, in rig units and radians. */
export interface Vault {
  rise: Wave;
  roll: Wave;
  pitch: Wave;
}

/** Per key, in rig units: how far a foot is ahead of its plain path, and the height of its lowest point. */
export interface SwingPath {
  ahead: Wave;
  lift: Wave;
}

/** What the legs of a person, or stiff ones, decide before fitting. */
export interface StrideShape {
  vault?: Vault;
  /** For a person, by leg. */
  swings?: SwingPath[];
  /** Strides by which every stance is moved back. */
  setback?: number;
  /** Rig units. */
  clearance: number;
  /** The fraction of the planned toe roll that suits the legs. */
  rollScale: number;
}
