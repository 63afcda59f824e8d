import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { newTransform, type RigidTransform } from '../math/rigid-transform.js';

/** What a solver must know of a leg. Positions are in model space at rest. */
export interface LegLayout {
  /** The segments from the hip down to the ankle, each an ancestor of the next. */
  chain: number[];
  /** The nodes that turn the whole foot, outermost first; none when the last segment stands on the ground. */
  ankle: number[];
  /** The middle of the patch that the foot stands on. */
  tread: Vec3;
  /** Where the knee should point if the leg is straight at rest. */
  knee: Vec3;
  /** Whether `knee` is the user's word, which outranks a slight bend and lopsided limits. */
  insists: boolean;
  /** Whether a straight free leg may ride up at the hip before it bends, as a foreleg does on its shoulder blade. */
  glides?: boolean;
  /** Whether a free one-piece leg is all foot, and so is carried along instead of swung. */
  isLoose?: boolean;
  /** Rig units: the farthest the tip may be from the hip. */
  reach?: number;
}

/** One animated value of a `Pose`, named as a track names it. */
export interface Channel {
  kind: 'joint' | 'rotation' | 'translation';
  target: number;
}

export type MissCause = 'reach' | 'joint-limit' | 'no-knee' | 'no-sideways-joint';

/** Poses one leg. The answer depends on nothing but the arguments, and no call makes objects or arrays. */
export interface LegSolver {
  /** The node that the leg hangs from, or -1. */
  readonly carrier: number;
  /** The node that the foot hangs from when that is no part of the leg, else -1. */
  readonly footHolder: number;
  /** In model space at rest. The tip is the ankle's pivot, or the tread of a leg with no ankle. */
  readonly hip: Vec3;
  readonly tip: Vec3;
  /** From hip to tip along the segments. */
  readonly length: number;
  /** The farthest that the tip is taken from the hip. */
  readonly longest: number;
  /** Whether the foot can be turned apart from the last segment. */
  readonly hasAnkle: boolean;
  /** Whether a knee or a lift joint can change its span. */
  readonly hasKnee: boolean;
  /** False for a rigid leg, whose foot can only swing on an arc. */
  readonly canShorten: boolean;
  /** Present when the tip can only move in the plane with this normal. */
  readonly planeNormal?: Vec3;
  /** What `write` changes. */
  readonly channels: Channel[];
  /** The outcome of the last `solve`. */
  readonly result: LegResult;
  /** Present when the leg can often hold a foot exactly as wanted by a quicker way than `solve`. */
  readonly shortCut?: ShortCut;
  /** Brings the tip to where `goal` takes it and turns the foot as `goal` does, as far as the leg can. */
  solve(carrier: RigidTransform, goal: RigidTransform): void;
  /** Writes the last answer as local values. It reads the `world` of `footHolder`. */
  write(pose: Pose): void;
}

export interface ShortCut {
  /** Does what `solve` would, but leaves `result` alone. Returns false if the foot would miss `goal`. */
  reach(carrier: RigidTransform, goal: RigidTransform): boolean;
  write(pose: Pose): void;
}

export interface LegResult {
  /** How the foot really moved. With no ankle, it is the same object as `shin`. */
  foot: RigidTransform;
  /** How the last segment moved. */
  shin: RigidTransform;
  /** Rig units from the tip to its target. */
  miss: number;
  /** The part of `miss` that is there because the target is too far from the hip. */
  overreach: number;
  /** The part of `miss` that lies along `planeNormal`. */
  sideways: number;
  /** Rig units that a leg with no knee was drawn up into the body to make up for it. */
  retraction: number;
  /** Radians by which limits kept the ankle from turning the foot. */
  ankleShortfall: number;
  cause: MissCause;
}

export function newLegResult(cause: MissCause, hasAnkle: boolean): LegResult {
  const shin = newTransform();
  return {
    foot: hasAnkle ? newTransform() : shin,
    shin,
    miss: 0,
    overreach: 0,
    sideways: 0,
    retraction: 0,
    ankleShortfall: 0,
    cause,
  };
}

/** Whether a leg reaches out from the body, as an insect's does, instead of standing under it. */
export function isSprawled(hip: Vec3, tip: Vec3): boolean {
  return Math.hypot(tip[0] - hip[0], tip[2] - hip[2]) > 0.8 * (hip[1] - tip[1]);
}
