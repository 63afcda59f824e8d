import type { Easing } from '../../rig/curve.js';
import type { Vec3 } from '../../math/core.js';

export const MS_PER_SECOND = 1000;

/** A `rig.json` file. Lengths are voxels in the one model space that all parts share; angles are radians. */
export interface RigDocument {
  parts: DocumentPart[];
  /** Of one part's joints, the last listed acts on its vertices first. */
  joints: DocumentJoint[];
  animations?: DocumentAnimation[];
}

export interface DocumentPart {
  name: string;
  parent?: string;
  /** Has no effect on posing, and is all zero where it was never set. */
  pivot: Vec3;
}

export interface DocumentJoint {
  name: string;
  part: string;
  kind: 'rotation' | 'translation';
  /** Rotation about x is mirrored: a positive angle swings a hanging leg towards +z. */
  axis: 'x' | 'y' | 'z';
  pivot: Vec3;
  min: number;
  max: number;
  rest: number;
  /** A fixed translation. */
  offset?: Vec3;
  /** A fixed rotation about `pivot`: x (mirrored) first, then y, then z. */
  orient?: Vec3;
  drive: 'caller' | 'auto';
}

export interface DocumentAnimation {
  name: string;
  periodMs: number;
  looping: boolean;
  autoPlay: boolean;
  /** The format requires it, but it means nothing: real files leave it empty. */
  joints?: string[];
  tracks?: DocumentTrack[];
  /** Not of the format, whose readers ignore it. */
  extras?: unknown;
}

export interface DocumentTrack {
  joint: string;
  keyframes: DocumentKey[];
}

export interface DocumentKey {
  tMs: number;
  /** The joint's value itself, not an offset from `rest`. */
  value: number;
  interp: Easing;
  outHandle?: [ms: number, value: number];
  inHandle?: [ms: number, value: number];
}
