// Makes the animation of a take, with new keys only for the tracks that the file does not hold already.
import type { GLTF } from '@gltf-transform/core';
import { highest } from '../../../math/series.js';
import type { Clip, Track } from '../../../rig/clip.js';
import type { Rig } from '../../../rig/rig.js';
import { targetOf } from '../../gltf/clips.js';
import { quote } from '../../problems.js';
import { storeAnimation } from '../glb/animation.js';
import { isOnce, type BakeProgress, type Take } from '../take.js';
import type { GltfAsset } from './asset.js';

interface Channel {
  channel: GLTF.IAnimationChannel;
  sampler: GLTF.IAnimationSampler;
  /** What it drives, as `slotOf` says it; undefined if that is no node. */
  slot?: string;
}

/** Seconds: what 32-bit key times lose. */
const SAME_TIME = 1e-5;

/** Clip i of the rig must be animation i of the file. */
export function rekey(
  asset: GltfAsset,
  rig: Rig,
  take: Take,
  notes: string[],
  onProgress?: BakeProgress,
): GLTF.IAnimation {
  const { clip } = take;
  const { animations = [] } = asset.json;
  const source: GLTF.IAnimation | undefined = animations[take.source ?? -1];
  if (source && take.isCopy) return source;

  const stored = isOnce(take) ? storedTracks(rig.clips, animations, clip) : new Map<Track, Channel>();
  const changed = { ...clip, tracks: clip.tracks.filter((track) => !stored.has(track)) };
  const fresh = channelsOf(storeAnimation(asset, rig, { ...take, clip: changed }, onProgress));
  const bySlot = new Map([...stored.values(), ...fresh].map((each) => [each.slot, each]));

  const old = source ? channelsOf(source) : [];
  const foreign = old.filter(({ slot }) => slot === undefined);
  // Keys of which nothing is known cannot be retimed, and would hold the loop open past its end.
  const carried = foreign.filter(
    ({ sampler }) =>
      isOnce(take) && highest(Array.from(asset.elements(sampler.input).values)) <= clip.duration + SAME_TIME,
  );
  const inPlace = old.flatMap((each) => (carried.includes(each) ? each : (bySlot.get(each.slot) ?? [])));
  const extensions = isOnce(take) ? source?.extensions : undefined;
  if (carried.length < foreign.length || extensions !== source?.extensions) {
    const lost = isOnce(take) ? 'channels' : 'extensions or channels';
    notes.push(`${quote(clip.name)} is keyed anew, without its ${lost} that move no node.`);
  }
  return { ...source, ...joined([...new Set([...inPlace, ...bySlot.values()])]), extensions };
}

/** The channel behind each track of `clip` that is the very track of one of the file's clips. */
function storedTracks(clips: Clip[], animations: GLTF.IAnimation[], clip: Clip): Map<Track, Channel> {
  const wanted = new Set(clip.tracks);
  return new Map(
    clips.flatMap(({ tracks }, index) => {
      const bySlot = new Map(channelsOf(animations[index]).map((each) => [each.slot, each]));
      return tracks.flatMap((track) => {
        const channel = wanted.has(track) && bySlot.get(slotOf(track));
        return channel ? [[track, channel] as const] : [];
      });
    }),
  );
}

function slotOf({ kind, target }: Pick<Track, 'kind' | 'target'>): string {
  return kind + target;
}

function channelsOf({ channels, samplers }: GLTF.IAnimation): Channel[] {
  return channels.map((channel) => {
    const target = targetOf(channel);
    return { channel, sampler: samplers[channel.sampler], slot: target && slotOf(target) };
  });
}

function joined(all: Channel[]): Pick<GLTF.IAnimation, 'channels' | 'samplers'> {
  const samplers = [...new Set(all.map(({ sampler }) => sampler))];
  return {
    channels: all.map(({ channel, sampler }) => ({ ...channel, sampler: samplers.indexOf(sampler) })),
    samplers,
  };
}
