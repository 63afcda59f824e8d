import { newVec3, type Vec3 } from '../math/core.js';
import type { Binding, Skin } from '../rig/rig.js';

export type Axis = '+x' | '-x' | '+z' | '-z';
export type Side = 'left' | 'right';

/** How a rig stands and walks. Plain data; positions are in model space, in the rest pose. */
export interface Anatomy {
  /** Front pair first, left before right. Empty when the rig has none. */
  legs: Leg[];
  /** The node to bob and pitch: the lowest one that carries every hip, and the torso. -1 when they share none. */
  body: number;
  forward: Axis;
  /** The height of the soles. */
  ground: number;
  /** Typical hip height above the ground: the unit of every tolerance. Positive even with no legs. */
  legLength: number;
  /**
   * Present only when the rig does not stand in its rest pose (it lies down, or is z up, until a clip is
   * applied). An index into `Rig.clips`: positions here are then those of that clip at phase 0.
   */
  standingClip?: number;
  /** A sentence for the user, when the rig is in no state to be judged. It then has no `legs`. */
  doubt?: string;
}

export interface Leg {
  /** `L` and `R` for one pair; `LF`, `RF`, `LH` and `RH` for two; otherwise `L1`, `R1`, `L2` and so on. */
  name: string;
  /** The creature's own side, whatever the nodes are called. */
  side: Side;
  /** 0 for the front pair. */
  pair: number;
  /** The segments from the hip down to the ankle, each an ancestor of the next. Never empty. */
  chain: number[];
  /**
   * The node that carries the whole foot and can hold it level; it is not part of `chain`. It usually
   * hangs below the last segment, but in rigs exported with their IK controls it hangs off the root.
   * -1 when the last segment itself stands on the ground.
   */
  ankle: number;
  /** The last node of the leg that carries geometry; with no meshes, its last part. */
  foot: number;
  hip: Vec3;
  /** The middle of the patch that the foot stands on. */
  tread: Vec3;
  sole: Sole;
}

/** The vertices that can touch the ground. Place them with `bindingMatrices` and `placeVertex`. */
export interface Sole {
  positions: Float32Array;
  binding: Skin;
  /** The sole's own short list, which `binding` indexes. */
  bindings: Binding[];
}

/** The user's word on one leg. Only `foot`, a node name, is needed. */
export interface LegHint {
  foot: string;
  side?: Side;
  end?: 'front' | 'middle' | 'hind';
  /** The name of the node where the leg starts. */
  hip?: string;
  /** Rig units: the longest a gait may stretch the leg. */
  reach?: number;
  /** Rig units: how far ahead of its rest position a gait centres the stance. */
  bias?: number;
  /** Degrees of toe roll in a gait. */
  roll?: number;
}

/** Corrections to the detection; whatever is absent is found. */
export interface AnatomyHints {
  legs?: LegHint[];
  body?: string;
  forward?: Axis;
}

export const Z_UP_DOUBT =
  'The rig seems to be z up: it lies on the floor, so its walk cannot be judged. Export it with y up, as glTF asks.';

export const AXIS_VECTORS: Readonly<Record<Axis, Vec3>> = {
  '+x': [1, 0, 0],
  '-x': [-1, 0, 0],
  '+z': [0, 0, 1],
  '-z': [0, 0, -1],
};

/** The middle of the rest stance, on the ground: what a walker turns about. */
export function centreOf({ legs, ground }: Anatomy): Vec3 {
  const [x, z] = [0, 2].map(
    (axis) => legs.reduce((sum, { tread }) => sum + tread[axis], 0) / (legs.length || 1),
  );
  return newVec3(x, ground, z);
}
