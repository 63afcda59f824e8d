import type { Leg } from '../../anatomy/anatomy.js';
import type { Clip } from '../../rig/clip.js';
import type { Vec3 } from '../../math/core.js';
import { withAncestors, type Rig } from '../../rig/rig.js';
import { createPoser, type Poser } from '../../clip/poser.js';

/** Twice the usual rate of keys, so that a kink stands out from a curve. */
const FRAMES_PER_STRIDE = 64;
const MOST_FRAMES = 8 * FRAMES_PER_STRIDE;

interface Frame {
  /** 16 numbers per node. */
  matrices: Float64Array;
  jointValues: Float64Array;
}

/** The frames of some of the nodes, each posed when it is first asked for. */
interface Reel {
  nodes: Set<number>;
  poseAt: Poser;
  frames: (Frame | undefined)[];
}

/** Every node's place at evenly spaced phases, shared by all the checks. Frame `frames` is phase 1. */
export class PoseCache {
  readonly frames: number;
  /** The legs are looked at in every frame, but the rest of the rig mostly at the seam. */
  private readonly legs: Reel;
  private readonly whole: Reel;

  constructor(
    private readonly rig: Rig,
    legs: readonly Leg[],
    clip: Clip,
    strides: number,
  ) {
    this.frames = Math.min(MOST_FRAMES, FRAMES_PER_STRIDE * strides);
    const ofLegs = legs.flatMap(({ chain, ankle, foot }) => [...chain, ankle, foot]);
    [this.legs, this.whole] = [ofLegs, rig.order].map((nodes) => ({
      nodes: withAncestors(rig, nodes),
      poseAt: createPoser(rig, clip, nodes),
      frames: [],
    }));
  }

  /** Gives `read` each frame of one loop, and collects the results. */
  map<Value>(read: (frame: number) => Value): Value[] {
    return Array.from({ length: this.frames }, (_, frame) => read(frame));
  }

  matrix(node: number, frame: number): number[] {
    return [...this.frameWith(node, frame).matrices.subarray(16 * node, 16 * node + 16)];
  }

  /** Where a point of a node's space lies in model space. */
  place([x, y, z]: Vec3, node: number, frame: number): Vec3 {
    const { matrices } = this.frameWith(node, frame);
    const at = 16 * node;
    return [
      matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z + matrices[at + 12],
      matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z + matrices[at + 13],
      matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z + matrices[at + 14],
    ];
  }

  /** Before clamping. */
  jointValue(joint: number, frame: number): number {
    return this.frameWith(this.rig.joints[joint].node, frame).jointValues[joint];
  }

  private frameWith(node: number, frame: number): Frame {
    const reel = this.legs.nodes.has(node) ? this.legs : this.whole;
    return (reel.frames[frame] ??= this.shoot(reel, frame));
  }

  private shoot({ nodes, poseAt }: Reel, frame: number): Frame {
    const { world, jointValues } = poseAt(frame / this.frames);
    const matrices = new Float64Array(16 * world.length);
    for (const node of nodes) matrices.set(world[node], 16 * node);
    return { matrices, jointValues: jointValues.slice() };
  }
}
