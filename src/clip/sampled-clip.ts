// A motion as evenly spaced poses: what recorders write and what the analysis reads.
import { compose, type RigidTransform } from '../math/rigid-transform.js';
import type { Mat4 } from '../math/core.js';
import type { SampledTrack } from '../rig/clip.js';
import { Pose, type Skeleton } from '../rig/pose.js';
import { withAncestors } from '../rig/rig.js';
import type { Contact } from './contacts.js';

/** One local value of a `Pose`, named as a track names it. */
export interface PoseChannel {
  kind: 'translation' | 'rotation' | 'scale' | 'joint';
  target: number;
}

export interface SampledClip {
  skeleton: Skeleton;
  /** Seconds. */
  duration: number;
  /** Frame i is at phase i / steps, so there are `steps + 1` frames. */
  steps: number;
  /** `values` holds every frame in turn. Whatever has no channel stays at rest. */
  channels: (PoseChannel & { values: Float64Array })[];
  /** Per frame, from model space to the ground's, for a motion that is known to travel. */
  rootPath?: RigidTransform[];
  /** Per leg, where they are known. */
  contacts?: Contact[][];
}

/** Every frame starts as the rest pose. A channel that is listed twice is kept once. */
export function newSampledClip(
  skeleton: Skeleton,
  channels: readonly PoseChannel[],
  steps: number,
  duration: number,
): SampledClip {
  const distinct = new Map(channels.map((channel) => [channel.kind + channel.target, channel]));
  const sampled: SampledClip = { skeleton, duration, steps, channels: [] };
  for (const channel of distinct.values()) addChannel(sampled, channel);
  return sampled;
}

/** Adds a channel that is at rest in every frame. */
export function addChannel({ skeleton, steps, channels }: SampledClip, { kind, target }: PoseChannel): void {
  const rest = restValueOf(skeleton, { kind, target });
  const values = new Float64Array((steps + 1) * rest.length);
  for (let index = 0; index < values.length; index++) values[index] = rest[index % rest.length];
  channels.push({ kind, target, values });
}

/** Whether `pose` has the value that `skeleton` rests at. */
export function isAtRest(skeleton: Skeleton, pose: Pose, channel: PoseChannel): boolean {
  const rest = restValueOf(skeleton, channel);
  return valueOf(pose, channel).every((component, index) => component === rest[index]);
}

export function writeFrame({ channels }: SampledClip, frame: number, pose: Pose): void {
  for (const { kind, target, values } of channels) {
    if (kind === 'joint') values[frame] = pose.jointValues[target];
    else values.set(pose[`${kind}s`][target], frame * (kind === 'rotation' ? 4 : 3));
  }
}

/** Sets the local values that have channels, and leaves the others as they are. */
export function readFrame(out: Pose, { channels }: SampledClip, frame: number): Pose {
  for (const { kind, target, values } of channels) {
    if (kind === 'joint') {
      out.jointValues[target] = values[frame];
      continue;
    }
    const value = out[`${kind}s`][target];
    for (let index = 0; index < value.length; index++) value[index] = values[frame * value.length + index];
  }
  return out;
}

/** Copies the first frame over the last, so that the loop closes exactly. */
export function closeLoop({ channels, steps }: SampledClip): void {
  for (const { values } of channels) {
    const width = values.length / (steps + 1);
    values.copyWithin(steps * width, 0, width);
  }
}

/** Gives, for a frame, the model-space matrices of `nodes` and their ancestors, by node. Each frame is posed once. */
export function worldMatricesOf(sampled: SampledClip, nodes: Iterable<number>): (frame: number) => Mat4[] {
  const { skeleton } = sampled;
  const needed = withAncestors(skeleton, nodes);
  const order = skeleton.order.filter((node) => needed.has(node));
  const pose = new Pose(skeleton);
  const frames: Mat4[][] = [];
  return (frame) => {
    if (frames[frame]) return frames[frame];
    const { world } = readFrame(pose, sampled, frame).updateWorld(order);
    frames[frame] = [];
    for (const node of needed) frames[frame][node] = world[node].slice();
    return frames[frame];
  };
}

/** Linear tracks with a key at every frame. The root nodes carry the root path. */
export function tracksOf(sampled: SampledClip): SampledTrack[] {
  const { steps, duration, channels } = sampled.rootPath
    ? withRootMotion(sampled, sampled.rootPath)
    : sampled;
  const times = Float64Array.from({ length: steps + 1 }, (_, frame) => duration * (frame / steps));
  return channels.map((channel) => ({ ...channel, interpolation: 'linear', times }));
}

function withRootMotion(sampled: SampledClip, rootPath: readonly RigidTransform[]): SampledClip {
  const { skeleton, steps, duration, channels } = sampled;
  const roots = skeleton.order.filter((node) => skeleton.nodes[node].parent < 0);
  const isOfRoot = ({ kind, target }: PoseChannel): boolean =>
    (kind === 'translation' || kind === 'rotation') && roots.includes(target);
  const rootChannels = roots.flatMap((target) =>
    (['translation', 'rotation'] as const).map((kind) => ({ kind, target })),
  );
  const inPlace = { ...sampled, channels: channels.filter(isOfRoot) };
  const moved = newSampledClip(skeleton, rootChannels, steps, duration);
  const pose = new Pose(skeleton);
  rootPath.forEach((placement, frame) => {
    readFrame(pose.reset(), inPlace, frame);
    for (const node of roots) {
      const local = { translation: pose.translations[node], rotation: pose.rotations[node] };
      compose(local, placement, local);
    }
    writeFrame(moved, frame, pose);
  });
  return { ...moved, channels: [...moved.channels, ...channels.filter((channel) => !isOfRoot(channel))] };
}

function valueOf(pose: Pose, { kind, target }: PoseChannel): number[] {
  return kind === 'joint' ? [pose.jointValues[target]] : pose[`${kind}s`][target];
}

function restValueOf({ nodes, joints }: Skeleton, { kind, target }: PoseChannel): number[] {
  return kind === 'joint' ? [joints[target].rest] : nodes[target][kind];
}
