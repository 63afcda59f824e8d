// Turns the channels of a BVH file into tracks.
import { quat } from 'gl-matrix';
import { newQuat, toRadians } from '../../math/core.js';
import { keepHemisphere } from '../../math/rotation.js';
import { mean } from '../../math/series.js';
import type { SampledTrack } from '../../rig/clip.js';
import type { BvhJoint, Channel } from './hierarchy.js';
import type { Motion } from './motion.js';

export function tracksOf(joints: readonly BvhJoint[], motion: Motion): SampledTrack[] {
  const times = Float64Array.from({ length: motion.frames }, (_, frame) => frame * motion.frameTime);
  const addsOffsets = arePositionsRelative(joints, motion);
  return joints.flatMap(({ channels, offset, parent }, target) => {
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
    if (positions.length > 0)
      add('translation', vectorsOf(positions, offset, motion, addsOffsets && parent >= 0));
    if (rotations.length > 0) add('rotation', rotationsOf(rotations, motion));
    if (scales.length > 0) add('scale', vectorsOf(scales, [1, 1, 1], motion));
    return tracks;
  });
}

/** Position channels nearly always replace a joint's offset. Some exporters add them to it, and they then lie about 0. */
function arePositionsRelative(joints: readonly BvhJoint[], { values }: Motion): boolean {
  const votes = joints.flatMap(({ parent, offset, channels }) =>
    channels
      .filter(({ kind, axis }) => kind === 'position' && parent >= 0 && offset[axis] !== 0)
      .map(({ axis, column }) =>
        Math.sign(Math.abs(values[column] - offset[axis]) - Math.abs(values[column])),
      ),
  );
  return mean(votes) > 0.5;
}

/** A channel replaces its component of `rest`, unless it `adds` to it. */
function vectorsOf(
  channels: Channel[],
  rest: number[],
  { frames, columns, values }: Motion,
  adds = false,
): Float32Array {
  const vectors = new Float32Array(frames * 3);
  for (let frame = 0; frame < frames; frame++) {
    vectors.set(rest, frame * 3);
    for (const { axis, column } of channels)
      vectors[frame * 3 + axis] = values[frame * columns + column] + (adds ? rest[axis] : 0);
  }
  return vectors;
}

/** The channel listed last acts on the bone first. */
function rotationsOf(channels: Channel[], { frames, columns, values }: Motion): Float32Array {
  const rotations = new Float32Array(frames * 4);
  const rotation = newQuat();
  for (let frame = 0; frame < frames; frame++) {
    quat.identity(rotation);
    for (let index = 0; index < channels.length; index++) {
      const { axis, column } = channels[index];
      const radians = toRadians(values[frame * columns + column]);
      if (radians === 0) continue;
      if (axis === 0) quat.rotateX(rotation, rotation, radians);
      else if (axis === 1) quat.rotateY(rotation, rotation, radians);
      else quat.rotateZ(rotation, rotation, radians);
    }
    for (let at = 0; at < 4; at++) rotations[frame * 4 + at] = rotation[at];
  }
  keepHemisphere(rotations);
  return rotations;
}
