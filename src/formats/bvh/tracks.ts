// Turns the channels of a BVH file into tracks.
import { quat } from 'gl-matrix';
import { newQuat, toRadians } from '../../math/core.js';
import type { SampledTrack } from '../../rig/clip.js';
import type { BvhJoint, Channel } from './hierarchy.js';
import type { Motion } from './motion.js';

const ROTATE = [quat.rotateX, quat.rotateY, quat.rotateZ];

export function tracksOf(joints: readonly BvhJoint[], motion: Motion): SampledTrack[] {
  const times = Float64Array.from({ length: motion.frames }, (_, frame) => frame * motion.frameTime);
  return joints.flatMap(({ channels, offset }, target) => {
    const [positions, rotations, scales] = ['position', 'rotation', 'scale'].map((kind) =>
      channels.filter((channel) => channel.kind === kind),
    );
    const tracks: SampledTrack[] = [];
    const add = (kind: SampledTrack['kind'], values: Float32Array): void => {
      const width = values.length / times.length;
      const holds = values.every((value, at) => value === values[at % width]);
      const keys = holds ? { times: times.slice(0, 1), values: values.slice(0, width) } : { times, values };
      tracks.push({ kind, target, interpolation: 'linear', ...keys });
    };
    if (positions.length > 0) add('translation', vectorsOf(positions, offset, motion));
    if (rotations.length > 0) add('rotation', rotationsOf(rotations, motion));
    if (scales.length > 0) add('scale', vectorsOf(scales, [1, 1, 1], motion));
    return tracks;
  });
}

/** A channel replaces its component of `rest`. */
function vectorsOf(channels: Channel[], rest: number[], { frames, columns, values }: Motion): Float32Array {
  const vectors = new Float32Array(frames * 3);
  for (let frame = 0; frame < frames; frame++) {
    vectors.set(rest, frame * 3);
    for (const { axis, column } of channels) vectors[frame * 3 + axis] = values[frame * columns + column];
  }
  return vectors;
}

/** The channel listed last acts on the bone first. */
function rotationsOf(channels: Channel[], { frames, columns, values }: Motion): Float32Array {
  const rotations = new Float32Array(frames * 4);
  let [rotation, previous] = [newQuat(), newQuat()];
  for (let frame = 0; frame < frames; frame++) {
    quat.identity(rotation);
    for (const { axis, column } of channels)
      ROTATE[axis](rotation, rotation, toRadians(values[frame * columns + column]));
    // An angle that wraps at 180° negates the quaternion, which some engines would blend the long way round.
    if (quat.dot(rotation, previous) < 0) quat.scale(rotation, rotation, -1);
    rotations.set(rotation, frame * 4);
    [rotation, previous] = [previous, rotation];
  }
  return rotations;
}
