// What is known of a rig's body: its legs, soles and upper body, and the user's hints about them.
import { newVec3, type Vec3 } from '../math/core.js';
import { centroidOf } from '../math/vector.js';
import type { Axis } from '../rig/conventions.js';
import type { Binding, Rig, RigMesh, Skin } from '../rig/rig.js';

export type Side = 'left' | 'right';

/** What detection finds in a rig. Plain data; positions are in model space, in the standing pose. */
export interface Anatomy {
  /** Front pair first, left before right. Empty when the rig has none. */
  legs: DetectedLeg[];
  /** The node to bob and pitch: the lowest one that carries every hip, and the torso. -1 when they share none. */
  body: number;
  forward: Axis;
  /** The height of the soles. */
  ground: number;
  /** Typical hip height above the ground: the unit of every tolerance. Positive even with no legs. */
  legLength: number;
  /** Present only when the standing pose is not the rest pose: the rig's nodes and joints, at rest in it. */
  standing?: Pick<Rig, 'nodes' | 'joints'>;
  /** The nodes whose geometry is not the walker's own visible body: hidden parts, scenery, other characters. */
  foreign: ReadonlySet<number>;
  /** The meshes that are left out of the picture: a floor, a hitbox. */
  scenery: RigMesh[];
  /** Nodes of the walker's skeleton, each with its like in a second one, such as an outfit's. */
  copies: [own: number, copy: number][];
  /** True when the soles are estimated from the bones, there being no mesh to measure them on. */
  hasGuessedSoles: boolean;
  /** What the user should know of how the rig was understood, a plain sentence each. */
  notes: string[];
}

/** A leg as it is found in the hierarchy. */
export interface DetectedLeg {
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

/** A leg as the judge, the gaits and the reactive feet all see it. A stub at its end counts as its ankle. */
export interface Leg extends DetectedLeg {
  /** The nodes of `chain` that IK rotates: all but girdle, helper and twist bones. */
  bones: number[];
  /** From the hip down to the ankle, or to the ground where there is none. */
  segments: LegSegment[];
  /** The segments on either side of the main joint; absent from a leg of one piece. */
  knee?: [thigh: LegSegment, shin: LegSegment];
  /** Radians: the sum of the bends between its long segments; undefined with fewer than two. */
  restBend?: number;
  /** The unit direction in which the knee should point, if the leg is straight at rest. */
  poleVector: Vec3;
  /** The nodes that rotate the whole foot, outermost first; empty with no ankle. */
  ankleNodes: number[];
  /** The node that bends the front of the foot, or -1. */
  toe: number;
  /** The vertices of `sole`, placed; the tread alone if it has none. */
  solePoints: SolePoint[];
  /** Whether it reaches out from the body, as an insect's does, instead of standing under it. */
  isSprawled: boolean;
  /** Whether it is one free piece and all foot, and so is carried along instead of swung. */
  isAllFoot: boolean;
}

/** One part of a leg, as a line from the point it rotates about to the next. */
export interface LegSegment {
  node: number;
  /** From start to end, in model space. */
  span: Vec3;
  /** The same in the node's space, so that it follows the node even where the next part hangs elsewhere. */
  localSpan: Vec3;
}

/** The weights are the fractions of its skin that belong to the leg above the ankle, and to the toe. */
export type SolePoint = Vec3 & { shinWeight: number; toeWeight: number };

/** The parts that carry no leg. Each chain of nodes runs outward from the hips, and may be empty. */
export interface UpperBodyChains {
  /** A biped's spine, up to where the arms leave it. */
  back: number[];
  neck: number[];
  tail: number[];
  /** A biped's left and right arm, or none. */
  arms: ArmChain[];
}

export interface ArmChain {
  /** 1 for the left, -1 for the right. */
  side: number;
  shoulder: number;
  /** -1 for an arm of one piece. */
  elbow: number;
  /** The unit direction of the upper arm. */
  direction: Vec3;
  /** For an arm in a T- or A-pose: the unit direction in which it would hang clear of the body. */
  hanging?: Vec3;
  /** Radians at the elbow. */
  restBend: number;
  /** Whether the forearm is raised at rest. */
  isCarrying: boolean;
  /** Rig units from the shoulder to the farthest point of the arm, or of what it holds. */
  extent: number;
  /** Whether the hand holds something long. */
  isHolding: boolean;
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

export const AXIS_VECTORS: Readonly<Record<Axis, Vec3>> = {
  '+x': [1, 0, 0],
  '-x': [-1, 0, 0],
  '+z': [0, 0, 1],
  '-z': [0, 0, -1],
};

/** The middle of the rest stance, on the ground: what a walker turns about. */
export function centreOf({ legs, ground }: Anatomy): Vec3 {
  const [x, , z] = centroidOf(legs.map(({ tread }) => tread));
  return newVec3(x, ground, z);
}

/** Whether the line from `hip` to `end` reaches out from the body instead of down. */
export function isSprawled(hip: Vec3, end: Vec3): boolean {
  return Math.hypot(end[0] - hip[0], end[2] - hip[2]) > 0.8 * (hip[1] - end[1]);
}
