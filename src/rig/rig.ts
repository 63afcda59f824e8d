import type { Clip, Track } from './clip.js';
import type { Mat4, Quat, Vec3 } from '../math/core.js';
import type { Conventions } from './conventions.js';

export type RigFormat = 'rig-json' | 'glb' | 'gltf' | 'bbmodel' | 'bedrock' | 'vox' | 'fbx' | 'bvh';

/**
 * What every file becomes: plain data that can cross a worker boundary, and that nothing changes once
 * it is read. Right-handed, y up, in the file's own units. "Model space" is the space of the root nodes.
 */
export interface Rig {
  /** For reports, and for choosing a writer. Anything else goes by `conventions`. */
  format: RigFormat;
  conventions: Conventions;
  /** For glTF, index i is the file's node i, so a parent may come after its child. */
  nodes: RigNode[];
  /** Nodes that are posed, parents first. Nodes outside the file's scene are left out. */
  order: number[];
  /** Empty where nodes turn freely, as in glTF. */
  joints: Joint[];
  bindings: Binding[];
  /** Empty for a bare skeleton or a `rig.json` that came without its geometry. */
  meshes: RigMesh[];
  clips: Clip[];
  /** Where the file says which node is which: by VRM 1.0's names for the bones of a person, such as `leftUpperLeg`. */
  humanoid?: Record<string, number>;
}

export interface RigNode {
  name: string;
  /** -1 for a root. */
  parent: number;
  /** The rest transform in the parent's space. The node's origin is the point it turns about. */
  translation: Vec3;
  rotation: Quat;
  scale: Vec3;
  /** Rest weights of the morph targets of the node's mesh. */
  morphWeights?: number[];
}

/**
 * One limited degree of freedom. A node's local matrix is T·R·S·J₁·…·Jₙ over its joints in list order,
 * so the last one listed acts on the vertices first. Each J is the mount times the motion.
 */
export interface Joint {
  name: string;
  node: number;
  kind: 'rotation' | 'translation';
  /** Unit vector in the node's space. Rotation about it is right-handed. */
  axis: Vec3;
  /** In the node's space. */
  pivot: Vec3;
  /** Radians or rig units. Every value is clamped to this range, `rest` too. */
  min: number;
  max: number;
  rest: number;
  /** A fixed rigid transform in the node's space. */
  mount?: Mat4;
  /** `caller` joints are offered to game code; it makes no difference to posing. */
  drive: 'caller' | 'auto';
}

/** Ties vertices to a node: a stored vertex v lands at world(node)·inverseBind·v. */
export interface Binding {
  node: number;
  inverseBind: Mat4;
}

/** Triangles, counter-clockwise from outside. */
export interface RigMesh {
  /** The node that holds the mesh in the file. A skinned mesh does not move with it. */
  node: number;
  /** For glTF: its index among the primitives of that node's mesh. */
  primitive?: number;
  positions: Float32Array;
  indices: Uint32Array;
  /** An index into `Rig.bindings` for a rigid mesh. */
  binding: number | Skin;
  /** Present on voxel and Blockbench meshes, which the stage draws from these buffers alone. */
  paint?: Paint;
}

/** Four influences per vertex; weights sum to 1. */
export interface Skin {
  bindings: Uint16Array;
  weights: Float32Array;
}

export interface Paint {
  normals: Float32Array;
  /** Per vertex: sRGB red, green and blue, then ambient light from 0 (a closed corner) to 255 (open). */
  colors: Uint8Array;
  /** Multiplies the colours. It is drawn unfiltered, on both sides, and cut out below `ALPHA_CUTOFF`. */
  texture?: {
    /** Per vertex: across and down the image, from 0 to 1. */
    uvs: Float32Array;
    /** Meshes that share an image hold the same object. */
    image: PaintImage;
  };
}

export interface PaintImage {
  name: string;
  type: 'image/png' | 'image/jpeg';
  bytes: Uint8Array;
  /** Whether it tiles. Otherwise its edge goes on. */
  repeats?: boolean;
}

/** A texel less opaque than this is a hole. It is low, so that a glassy wing is drawn rather than lost. */
export const ALPHA_CUTOFF = 0.1;

/** Orders nodes parents first, starting from `roots`. Nodes that no root reaches are left out. */
export function orderFromRoots(nodes: readonly RigNode[], roots: readonly number[]): number[] {
  const children = childrenOf(nodes);
  const order = [...roots];
  for (let next = 0; next < order.length; next++) {
    for (const child of children[order[next]]) order.push(child);
  }
  return order;
}

export function childrenOf(nodes: readonly RigNode[]): number[][] {
  const children = nodes.map((): number[] => []);
  nodes.forEach((node, index) => children[node.parent]?.push(index));
  return children;
}

/** True when `node` is `ancestor` or lies below it. */
export function isWithin(nodes: readonly RigNode[], node: number, ancestor: number): boolean {
  for (let step = node; step >= 0; step = nodes[step].parent) {
    if (step === ancestor) return true;
  }
  return false;
}

export function withAncestors(rig: Pick<Rig, 'nodes'>, nodes: Iterable<number>): Set<number> {
  const found = new Set<number>();
  for (const node of nodes) {
    for (let step = node; step >= 0 && !found.has(step); step = rig.nodes[step].parent) found.add(step);
  }
  return found;
}

/** The node that a track moves, itself or by one of its joints. */
export function nodeOf({ joints }: Pick<Rig, 'joints'>, { kind, target }: Track): number {
  return kind === 'curve' || kind === 'joint' ? joints[target].node : target;
}

/** For each node, the indices of its joints in list order. */
export function jointsByNode(rig: Pick<Rig, 'nodes' | 'joints'>): number[][] {
  const byNode = rig.nodes.map((): number[] => []);
  rig.joints.forEach((joint, index) => byNode[joint.node].push(index));
  return byNode;
}
