// The joints that a rig offers to game code.
import { constantTrack } from '../clip/keys.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { toDegrees, toRadians } from '../math/core.js';
import type { Joint, Rig } from '../rig/rig.js';

/** A joint that the rig offers to game code. Values are degrees for a hinge, and rig units for a slider. */
export interface CallerJoint {
  name: string;
  isHinge: boolean;
  min: number;
  max: number;
  rest: number;
  /** True when the clip's own curve moves it, and so wins. */
  isKeyed: boolean;
}

const drives = (track: Track, joint: number): boolean =>
  (track.kind === 'curve' || track.kind === 'joint') && track.target === joint;

export function callerJointsOf({ joints }: Rig, { tracks }: Clip): CallerJoint[] {
  return joints.flatMap(({ name, kind, drive, ...range }, index) => {
    if (drive !== 'caller') return [];
    const isHinge = kind === 'rotation';
    const [min, max, rest] = [range.min, range.max, range.rest].map((value) =>
      isHinge ? toDegrees(value) : value,
    );
    return [
      {
        name,
        isHinge,
        min,
        max,
        rest,
        isKeyed: tracks.some((track) => track.kind === 'curve' && drives(track, index)),
      },
    ];
  });
}

/** The clip with joints held at `values`. A generated sway carries on about the value; a file's curve wins. */
export function withJointValues({ joints }: Rig, clip: Clip, values: Record<string, number>): Clip {
  let { tracks } = clip;
  joints.forEach((joint: Joint, target) => {
    if (!Object.hasOwn(values, joint.name)) return;
    const value = joint.kind === 'rotation' ? toRadians(values[joint.name]) : values[joint.name];
    const own = tracks.find((track) => drives(track, target));
    if (own?.kind === 'curve') return;
    const held: SampledTrack = own
      ? { ...own, values: own.values.map((key) => key + value - joint.rest) }
      : constantTrack('joint', target, [value]);
    tracks = [...tracks.filter((track) => track !== own), held];
  });
  return tracks === clip.tracks ? clip : { ...clip, tracks };
}
