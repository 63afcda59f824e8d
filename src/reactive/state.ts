// What goes into a simulation, and what it reports.
import type { GaitSettings } from '../gait/settings.js';
import type { Vec3 } from '../math/core.js';

/** Seconds. The simulation knows no other time. */
export const STEP = 1 / 60;

/** Lengths are rig units and angles degrees. Whatever is absent is automatic; 0 means zero. */
export interface SteppingSettings extends Pick<
  GaitSettings,
  'speed' | 'clearance' | 'exaggerate' | 'knee' | 'legs'
> {
  /** How far from home a foot may be left. */
  stepThreshold?: number;
  /** With any of these three, the walker is steered and leaves the course. Clockwise from `Bearing.ahead`. */
  heading?: number;
  aim?: number;
  /** Degrees per second at which `Bearing.ahead` turns. */
  turn?: number;
}

/** Where the walker is, in terrain space. Directions are unit vectors. */
export interface Bearing {
  /** The middle of the whole body, however it is bent. */
  centre: Vec3;
  /** Away from the surface under the leading segment. */
  up: Vec3;
  /** Where the leading segment faces. */
  forward: Vec3;
  /** Heading 0: on the course, the way it leads; once steered, that direction carried along the surface. */
  ahead: Vec3;
}

/** One foot, in terrain space. */
export interface FootStatus {
  isPlanted: boolean;
  /** The middle of the sole. */
  position: Vec3;
  /** Of the surface that it stands on, or is making for. */
  normal: Vec3;
  home: Vec3;
  /** The ray that found its latest foothold, from its start to its hit. */
  rayStart: Vec3;
  rayEnd: Vec3;
}
