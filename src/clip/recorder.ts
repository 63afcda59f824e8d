import { quat } from 'gl-matrix';
import type { Channel } from '../ik/leg-solver.js';
import type { Clip } from '../rig/clip.js';
import type { Pose } from '../rig/pose.js';

/** Steps in a stride. The table's touch-downs fall on them, and even a short swing gets 18. */
export const KEYS = 120;

const WIDTHS = { joint: 1, translation: 3, rotation: 4 };

/** Collects poses into linear tracks. */
export class Recorder {
  private readonly tracks: (Channel & { values: Float64Array })[];

  constructor(channels: Channel[]) {
    const distinct = new Map(channels.map((channel) => [channel.kind + channel.target, channel]));
    this.tracks = Array.from(distinct.values(), ({ kind, target }) => ({
      kind,
      target,
      values: new Float64Array((KEYS + 1) * WIDTHS[kind]),
    }));
  }

  record(pose: Pose, key: number): void {
    for (const { kind, target, values } of this.tracks) {
      if (kind === 'joint') values[key] = pose.jointValues[target];
      else if (kind === 'translation') values.set(pose.translations[target], key * 3);
      else values.set(quat.normalize(pose.rotations[target], pose.rotations[target]), key * 4);
    }
  }

  /** The last key is a copy of the first, so the loop closes exactly. */
  toClip(name: string, duration: number): Clip {
    const times = new Float64Array(KEYS + 1).map((_, key) => duration * (key / KEYS));
    const tracks = this.tracks.map((track) => {
      track.values.copyWithin(KEYS * WIDTHS[track.kind], 0, WIDTHS[track.kind]);
      return { ...track, interpolation: 'linear' as const, times };
    });
    return { name, duration, looping: true, autoPlay: false, tracks };
  }
}
