import type { Anatomy } from '../anatomy/anatomy.js';
import { generateGait } from '../gait/generate.js';
import type { GaitSettings, GeneratedGait } from '../gait/settings.js';
import type { SampledTrack, Track } from '../rig/clip.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { memoize } from './memo.js';

/** The rig with the pose that it stands in as its rest pose. Most rigs stand at rest, and come back as they are. */
export const standingRig = memoize(({ standingClip }: Anatomy, rig: Rig): Rig => {
  if (standingClip === undefined) return rig;
  const pose = new Pose(rig).sample(rig.clips[standingClip], 0);
  return {
    ...rig,
    nodes: rig.nodes.map((node, index) => ({
      ...node,
      translation: pose.translations[index],
      rotation: pose.rotations[index],
      scale: pose.scales[index],
    })),
    joints: rig.joints.map((joint, index) => ({ ...joint, rest: pose.jointValues[index] })),
  };
});

/** Adds a key for each channel that stands the rig up and that `tracks` leave alone. */
function withStandingKeys(rig: Rig, anatomy: Anatomy, tracks: Track[]): Track[] {
  const standing = standingRig(anatomy, rig);
  const kindOf = ({ kind }: Track): SampledTrack['kind'] => (kind === 'curve' ? 'joint' : kind);
  const keyed = new Set(tracks.map((track) => `${kindOf(track)} ${track.target}`));
  const held = (rig.clips[anatomy.standingClip ?? -1]?.tracks ?? []).flatMap((track): SampledTrack[] => {
    const [kind, { target }] = [kindOf(track), track];
    if (kind === 'weights' || keyed.has(`${kind} ${target}`)) return [];
    const value = kind === 'joint' ? [standing.joints[target].rest] : standing.nodes[target][kind];
    return [
      { kind, target, interpolation: 'linear', times: Float32Array.of(0), values: Float64Array.from(value) },
    ];
  });
  return [...tracks, ...held];
}

export function generateStanding(rig: Rig, anatomy: Anatomy, settings: GaitSettings): GeneratedGait {
  const generated = generateGait(standingRig(anatomy, rig), anatomy, settings);
  return {
    ...generated,
    clip: { ...generated.clip, tracks: withStandingKeys(rig, anatomy, generated.clip.tracks) },
  };
}
