import type { Clip } from '../../rig/clip.js';
import type { Vec3 } from '../../rig/math.js';
import type { Rig } from '../../rig/rig.js';
import { createPoser } from '../poser.js';

/** Twice the usual rate of keys, so that a kink stands out from a curve. */
const FRAMES_PER_STRIDE = 64;
const MOST_FRAMES = 8 * FRAMES_PER_STRIDE;

/** Every node's place at evenly spaced phases, posed once for all the checks. Frame `frames` is phase 1. */
export class Film {
  readonly frames: number;
  private readonly matrices: Float64Array;
  private readonly jointValues: Float64Array[] = [];

  constructor(
    private readonly rig: Rig,
    clip: Clip,
    strides: number,
  ) {
    this.frames = Math.min(MOST_FRAMES, FRAMES_PER_STRIDE * strides);
    this.matrices = new Float64Array(16 * rig.nodes.length * (this.frames + 1));
    const poseAt = createPoser(rig, clip, rig.order);
    for (let frame = 0; frame <= this.frames; frame++) {
      const pose = poseAt(frame / this.frames);
      pose.world.forEach((matrix, node) => this.matrices.set(matrix, 16 * (frame * rig.nodes.length + node)));
      this.jointValues.push(pose.jointValues.slice());
    }
  }

  /** Gives `read` each frame of one loop, and collects the results. */
  map<Value>(read: (frame: number) => Value): Value[] {
    return Array.from({ length: this.frames }, (_, frame) => read(frame));
  }

  matrix(node: number, frame: number): Float64Array {
    const offset = 16 * (frame * this.rig.nodes.length + node);
    return this.matrices.subarray(offset, offset + 16);
  }

  /** Where a point of a node's space lies in model space. */
  place([x, y, z]: Vec3, node: number, frame: number): Vec3 {
    const { matrices } = this;
    const at = 16 * (frame * this.rig.nodes.length + node);
    return [
      matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z + matrices[at + 12],
      matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z + matrices[at + 13],
      matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z + matrices[at + 14],
    ];
  }

  /** Before clamping. */
  jointValue(joint: number, frame: number): number {
    return this.jointValues[frame][joint];
  }
}
