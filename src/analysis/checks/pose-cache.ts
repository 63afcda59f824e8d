import { vec3 } from 'gl-matrix';
import type { Character } from '../../character/character.js';
import { resample } from '../../clip/resample.js';
import { worldMatricesOf, type SampledClip } from '../../clip/sampled-clip.js';
import { newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import type { Clip } from '../../rig/clip.js';

/** Twice the usual rate of keys, so that a kink stands out from a curve. */
const FRAMES_PER_STRIDE = 64;
/** A long take gets a quarter as many, up to a number that bounds the memory. */
const MANY_STRIDES = 32;
const MOST_FRAMES = 16_000;

/** Every node's place at evenly spaced phases, shared by all the checks. Frame `frames` is phase 1. */
export class PoseCache {
  readonly frames: number;
  private readonly sampled: SampledClip;
  /** The legs are looked at in every frame, but the rest of the rig mostly at the seam. */
  private readonly legsAt: (frame: number) => Mat4[];
  private readonly wholeAt: (frame: number) => Mat4[];

  constructor({ rig, legs }: Character, clip: Clip, strides: number) {
    this.frames = Math.min(MOST_FRAMES, (FRAMES_PER_STRIDE * strides) / (strides > MANY_STRIDES ? 4 : 1));
    this.sampled = resample(rig, clip, this.frames);
    this.legsAt = worldMatricesOf(
      this.sampled,
      legs.flatMap(({ chain, ankle, foot }) => [...chain, ankle, foot]),
    );
    this.wholeAt = worldMatricesOf(this.sampled, rig.nodes.keys());
  }

  /** Gives `read` each frame of one loop, and collects the results. */
  map<Value>(read: (frame: number) => Value): Value[] {
    return Array.from({ length: this.frames }, (_, frame) => read(frame));
  }

  matrix(node: number, frame: number): Mat4 {
    return this.legsAt(frame)[node] ?? this.wholeAt(frame)[node];
  }

  /** Where a point of a node's space lies in model space. */
  place(point: Vec3, node: number, frame: number): Vec3 {
    return vec3.transformMat4(newVec3(), point, this.matrix(node, frame));
  }

  /** Before clamping. */
  jointValue(joint: number, frame: number): number {
    const { channels, skeleton } = this.sampled;
    const channel = channels.find(({ kind, target }) => kind === 'joint' && target === joint);
    return channel?.values[frame] ?? skeleton.joints[joint].rest;
  }
}
