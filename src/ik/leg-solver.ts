// The interface of the leg solvers. A transform here takes a part from its rest pose to where it is now.
import type { PoseChannel } from '../clip/sampled-clip.js';
import type { Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { newTransform, type RigidTransform } from '../math/rigid-transform.js';

/** What a solver must know of a leg. Positions are in model space at rest. */
export interface LegLayout {
  /** The segments from the hip down to the ankle, each an ancestor of the next. */
  chain: number[];
  /** The nodes that rotate the whole foot, outermost first; none when the last segment stands on the ground. */
  ankle: number[];
  /** For a free leg of one piece: the point that it swings about, if that is not its origin. */
  hip?: Vec3;
  /** The centre of the patch that the foot stands on. */
  tread: Vec3;
  /** The direction in which the knee bends if the leg is straight at rest. */
  poleVector: Vec3;
  /** Whether the user chose that direction, which then overrides a slight bend and asymmetric limits. */
  forcePole: boolean;
  /** Whether a straight ball-joint leg may slide up at the hip before it bends, as a foreleg does. */
  hipSlides?: boolean;
  /** Whether a one-piece leg is all foot, and so is translated instead of swung from the hip. */
  isFloating?: boolean;
  /** Rig units: the farthest that the end effector may be from the hip. */
  reach?: number;
  /** Whether the knee may come nearly straight. It snaps there, unless the caller moves the hip to suit. */
  straightens?: boolean;
}

export type MissCause = 'reach' | 'joint-limit' | 'no-knee' | 'no-sideways-joint';

export interface IkOptions {
  /**
   * The pose to correct, with `world` up to date. A goal that it already meets changes nothing, even where
   * the leg is straighter or more folded than a solver would make it.
   */
  start: Pose;
  /**
   * Pole vector: a direction, in the goal's space, for the knee to point. Without one the knee keeps its
   * direction, and yaws with the foot. A hinge leg follows it only with a yaw hinge that the foot does not need.
   */
  pole?: Vec3;
  /**
   * For a ball-joint leg of two bones: the knee's hinge, in the rest pose, about which it bends one way only. A knee
   * that is past straight at the start is bent as far the right way, so that it cannot pop from side to side.
   */
  hinge?: Vec3;
  /** From 0 to 1, by default 1: how far to go from the start pose towards the goal and the pole. */
  weight?: number;
}

/** Poses one leg. The answer depends on nothing but the arguments. */
export interface LegSolver {
  /** The node that the leg hangs from, or -1. */
  readonly parentNode: number;
  /** The node that the foot hangs from when that is no part of the leg, else -1. */
  readonly footParent: number;
  /** In model space at rest. */
  readonly hip: Vec3;
  /** The end effector: the ankle's pivot, or the centre of the sole on a leg with no ankle. */
  readonly effector: Vec3;
  /** From the hip to the end effector, along the segments. */
  readonly length: number;
  /** The farthest that the end effector is taken from the hip. */
  readonly maxReach: number;
  /** Whether the foot can rotate apart from the last segment. */
  readonly hasAnkle: boolean;
  /** Whether a knee or a lift joint can change its span. */
  readonly hasKnee: boolean;
  /** False for a rigid leg, whose foot can only swing on an arc. */
  readonly canShorten: boolean;
  /** Present when the end effector can only move in the plane with this normal. */
  readonly planeNormal?: Vec3;
  /** What `write` changes. */
  readonly channels: PoseChannel[];
  /** The outcome of the last `solve`. */
  readonly result: LegResult;
  /**
   * Moves the foot to `goal`, as far as the leg can, when the node that it hangs from is at `parent`. With no
   * options it starts from the rest pose, and bends a knee that is straight there. A ball-joint leg that
   * `hipSlides` may be given the `span` to hold from hip to end effector, and then only slides.
   */
  solve(parent: RigidTransform, goal: RigidTransform, options?: IkOptions, span?: number): void;
  /** Writes the last answer's `channels` into the start pose or a copy. It reads the foot's parent's `world`. */
  write(pose: Pose): void;
}

export interface LegResult {
  /** Where the foot ended up. With no ankle, it is the same object as `shin`. */
  foot: RigidTransform;
  /** Where the last segment ended up. */
  shin: RigidTransform;
  /** Rig units from the end effector to its target, after the weight is applied. */
  miss: number;
  /** The part of `miss` that is there because the target is too far from the hip. */
  overreach: number;
  /** The part of `miss` that lies along `planeNormal`. */
  sideways: number;
  /** Rig units that a leg with no knee, or with a held one, was drawn up into the body, instead of bending. */
  retraction: number;
  /** Radians by which limits kept the ankle from rotating the foot. */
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
