import type { Measurement } from '../analysis/measurement.js';
import type { Leg } from '../anatomy/anatomy.js';
import type { Overlay, View } from '../options/table.js';
import type { PackedArrays } from '../rig/packed-arrays.js';
import type { Clip } from '../rig/clip.js';
import type { Vec3 } from '../math/core.js';
import type { Skeleton } from '../rig/pose.js';
import type { Binding, RigMesh } from '../rig/rig.js';
import type { Appearance } from '../rig/surface.js';

/*
 * What the solver and the element give the stage, all of it plain data. The stage draws in stage space: one unit is a leg length, the
 * origin is the middle of the belt, and a walker that aims ahead faces +z, so its right is -x.
 */

export interface StageModel {
  skeleton: Skeleton;
  bindings: Binding[];
  meshes: RigMesh[];
  /** For glTF. Other meshes carry their own paint. */
  appearance?: Appearance;
  /** For a large model, holds those two instead, so that the page's thread never copies them. */
  packed?: PackedArrays<Pick<StageModel, 'meshes' | 'appearance'>>;
}

export interface StageMotion {
  clip: Clip;
  measurement: Measurement;
  /** In model space. */
  forward: Vec3;
  legLength: number;
  /** Per leg, every node that belongs to it. */
  legNodes: number[][];
  /** Per leg: x, z of points on its sole, about its point in the measured path. */
  soles: ArrayLike<number>[];
  /** Pairs of nodes, the lines of the skeleton overlay. */
  bones: [from: number, to: number][];
  /** Points in in-place space that enclose the posed mesh over the whole clip. */
  hull: Vec3[];
  /** Rig units: the side of a grid square. */
  gridSquare: number;
}

/** What it takes to pose a walker's legs by IK. */
export interface StageLegs {
  /** The skeleton, at rest in the standing pose. */
  standing: Skeleton;
  legs: Leg[];
}

/** Where the grid stands. Lengths are in squares, wrapped to [0, 1) so that they never grow. */
export interface GridPlacement {
  /** The grid's own coordinates at the origin. */
  along: number;
  across: number;
  /** Degrees clockwise from +z to the grid's first axis. */
  angle: number;
  /** The path length travelled. */
  distance: number;
  /** Leg lengths: the side of a square. */
  square: number;
}

export interface CameraPlacement {
  view: View;
  /** Degrees clockwise from +z, and above the belt, at which the camera stands. */
  azimuth: number;
  elevation: number;
  /** 1 fits the walker. */
  zoom: number;
}

/** One motion's part in a pose. While one fades into the next there are several, oldest first. */
export interface Layer<Motion> {
  motion: Motion;
  phase: number;
  /** The weights of a frame sum to 1. */
  weight: number;
}

/** A pose between motions, in the in-place space of the newest. */
export interface Blend {
  /** A matrix per node. */
  world: Float32Array;
  morphWeights: number[][];
  /** Per leg: its point as in a measured path, and the degrees anticlockwise that the foot is twisted. */
  feet: { point: Vec3; yaw: number; isDown: boolean }[];
}

/** Everything that decides one picture on the treadmill. Across a worker boundary, models and motions go by id. */
export interface Frame<Model = StageModel, Motion = StageMotion> extends FrameBase<Model> {
  layers: Layer<Motion>[];
  /** The pose, during a change of motion. Otherwise there is one layer, which gives it. */
  blend?: Blend;
  /** Degrees clockwise that the whole walker is turned. */
  aim: number;
  grid: GridPlacement;
  /** A second version, drawn over the first at the first's scale. `isOriginal` when the first is this one, mended. */
  ghost?: { model: Model; motion: Motion; phase: number; isOriginal?: boolean };
  /** Present when the same picture will be wanted again in the next loop. */
  cacheKey?: FrameKey;
}

/** One of `count` even steps through a loop. */
export interface FrameKey {
  index: number;
  count: number;
  /** Where the grid stands at phase 0, rounded. */
  gridStart: number[];
  /** What the frame's size would be in full detail. */
  fullSize: DrawnSize;
}

/** Device pixels. */
export interface DrawnSize {
  width: number;
  height: number;
  pixelRatio: number;
}

/** What a moving picture gives up when the machine cannot keep pace. */
export interface Quality {
  /** Whether edges are antialiased. */
  isSmoothed: boolean;
  /** Otherwise a rig of rigid parts casts the shadow of a simple shell round each. */
  hasExactShadow: boolean;
}

/** What a frame on the treadmill shares with one on a course. */
export interface FrameBase<Model = StageModel> extends Quality, DrawnSize {
  model: Model;
  camera: CameraPlacement;
  theme: 'light' | 'dark';
  overlays: readonly Overlay[];
  /** Leaves out the belt or the terrain, with the shadow and the marks on it. */
  hidesFloor?: boolean;
  /** An index into the legs, or -1. */
  highlightedLeg: number;
}

/** The sample of a motion's measurement that is nearest to `phase`. */
export function sampleAt({ measurement: { samples } }: StageMotion, phase: number): number {
  return Math.min(Math.round(phase * samples), samples - 1);
}
